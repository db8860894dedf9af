# Two servers, and workers with a GPU each. See docs/reference/kubernetes.md for the secrets and the
# images.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fairsweep
labels:
  - pairs: {app.kubernetes.io/name: fairsweep}
    includeSelectors: true
resources:
  - namespace.yaml
  - server.yaml
  - worker.yaml
