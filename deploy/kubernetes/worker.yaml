apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  replicas: 2
  strategy:
    # With every GPU taken, a new pod can start only once an old one has gone.
    rollingUpdate: {maxUnavailable: 50%, maxSurge: 0}
  selector:
    matchLabels: {app.kubernetes.io/component: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/component: worker}
    spec:
      # The worker exits within --grace and 3 seconds.
      terminationGracePeriodSeconds: 130
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: worker
          image: fairsweep-cuda
          command: [fairsweep-worker]
          args:
            - --device=cuda
            - --server=server:7466
            - --tls-ca=/etc/fairsweep/tls/ca.crt
            - --token-file=/etc/fairsweep/token/token
            - --grace=120s
            - --metrics-listen=0.0.0.0:9467
            - --ready-file=/tmp/ready
          ports:
            - {name: metrics, containerPort: 9467}
          # No liveness probe: a worker that has lost its servers trains on, and must not be killed.
          readinessProbe: {exec: {command: [test, -e, /tmp/ready]}, timeoutSeconds: 5}
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {nvidia.com/gpu: 1}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/fairsweep/tls, readOnly: true}
            - {name: token, mountPath: /etc/fairsweep/token, readOnly: true}
            - {name: cache, mountPath: /var/cache/fairsweep}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tls
          secret:
            secretName: server-tls
            items: [{key: ca.crt, path: ca.crt}]
        - name: token
          secret: {secretName: worker-token, defaultMode: 0440}
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
