"""Follows docs/reference/kubernetes.md on a real control plane, and stands in for the kubelet."""

import base64
import json
import os
import secrets
import subprocess

import pytest
from containers import Container
from forwarder import Forwarder
from lab import GATEWAY, Machine
from support import ROOT, attempt, blocks, run, until
from sweeps import LONG_BUDGET, Client

PAGE = blocks("reference/kubernetes.md")
API = f"https://{GATEWAY}:6443"


class Cluster:
    def __init__(self, lab):
        self.lab = lab
        self.folder = lab.folder / "checkout"
        self.folder.mkdir()
        run("cp", "-r", ROOT / "deploy", self.folder)
        self.start_control_plane()

    def daemon(self, *command):
        with (self.folder / f"{command[0]}.log").open("w") as log:
            subprocess.Popen(command, cwd=self.folder, stdout=log, stderr=log)

    def start_control_plane(self):
        token = secrets.token_hex()
        (self.folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
        run("openssl", "genrsa", "-out", self.folder / "accounts.key")
        self.daemon("etcd")
        self.daemon(
            *("kube-apiserver", "--etcd-servers=http://127.0.0.1:2379", "--cert-dir=."),
            *(f"--bind-address={GATEWAY}", f"--advertise-address={GATEWAY}"),
            *("--token-auth-file=tokens.csv", "--authorization-mode=RBAC"),
            "--service-cluster-ip-range=10.96.0.0/24",
            "--service-account-issuer=https://kubernetes.default.svc",
            "--service-account-key-file=accounts.key",
            "--service-account-signing-key-file=accounts.key",
        )
        os.environ["KUBECONFIG"] = str(self.folder / "kubeconfig")
        authority = f"--certificate-authority={self.folder}/apiserver.crt"
        until("the API server has a certificate", (self.folder / "apiserver.key").exists)
        run("kubectl", "config", "set-cluster", "lab", f"--server={API}", authority)
        run("kubectl", "config", "set-credentials", "admin", f"--token={token}")
        run("kubectl", "config", "set-context", "lab", "--cluster=lab", "--user=admin")
        run("kubectl", "config", "use-context", "lab")
        until("it is ready", lambda: attempt("kubectl", "get", "--raw=/readyz").stdout == "ok", 2)
        self.daemon(
            *("kube-controller-manager", "--kubeconfig=kubeconfig", "--leader-elect=false"),
            *("--secure-port=0", "--controllers=deployment,replicaset,disruption,serviceaccount"),
        )

    def shell(self, script, folder="cluster", **environment):
        environment |= {"PATH": f"{self.lab.programs}:{os.environ['PATH']}", "USER": "alice"}
        command = ("bash", "-euo", "pipefail", "-c", script)
        return run(*command, cwd=self.folder / folder, env=os.environ | environment)

    def kubectl(self, *arguments, **options):
        return run("kubectl", "--namespace=fairsweep", *arguments, **options)

    def get(self, *arguments):
        return json.loads(self.kubectl("get", "--output=json", *arguments))

    def pods(self, component):
        def both():
            pods = self.get("pods", f"--selector=app.kubernetes.io/component={component}")["items"]
            return len(pods) == 2 and pods

        return until(f"both {component} pods are admitted", both, pause=1)

    def secret(self, name):
        data = self.get("secret", name)["data"]
        return {key: base64.b64decode(value).decode() for key, value in data.items()}

    def make_volume(self, volume, folder, group):
        folder.mkdir(parents=True)
        os.chown(folder, 0, group)
        if "emptyDir" in volume:
            folder.chmod(0o2777)
            return
        source = volume["secret"]
        data = self.secret(source["secretName"])
        for item in source.get("items") or [{"key": key, "path": key} for key in data]:
            (folder / item["path"]).write_text(data[item["key"]])
            (folder / item["path"]).chmod(source["defaultMode"])
            os.chown(folder / item["path"], 0, group)

    def run_pod(self, pod):
        """Starts it, and waits for its probes to pass."""
        (spec,), identity = pod["spec"]["containers"], pod["spec"]["securityContext"]
        assert spec["image"].startswith("registry.example.org/fairsweep:")
        container = Container(self.lab, pod["metadata"]["name"], "cpu")
        container.user = f"{identity['runAsUser']}:{identity['runAsGroup']}"
        for variable in spec.get("env", []):
            source = variable["valueFrom"]["secretKeyRef"]
            container.environment[variable["name"]] = self.secret(source["name"])[source["key"]]
        volumes = container.folder / "volumes"
        for volume in pod["spec"]["volumes"]:
            self.make_volume(volume, volumes / volume["name"], identity["fsGroup"])
        writable = {}
        for mount in spec["volumeMounts"]:
            mounts = container.mounts if mount.get("readOnly") else writable
            mounts[mount["mountPath"]] = volumes / mount["name"]
        read_only = spec["securityContext"]["readOnlyRootFilesystem"]
        container.launch(spec["command"] + spec["args"], writable=writable, read_only=read_only)
        for key in spec:
            if key.endswith("Probe"):
                until(f"{key} passes", lambda probe=spec[key]: self.probe(container, probe))
        ready = {
            "status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
        }
        self.kubectl(
            "patch", "pod", container.name, "--subresource=status", "-p", json.dumps(ready)
        )
        return container

    def serve(self, name):
        """Serves the Service under its name, and on loopback as a forwarded port."""
        spec = self.get("service", name)["spec"]
        (port,) = spec["ports"]
        selector = ",".join(f"{key}={value}" for key, value in spec["selector"].items())
        endpoints = [
            (self.lab.names[pod["metadata"]["name"]], named["containerPort"])
            for pod in self.get("pods", f"--selector={selector}")["items"]
            for named in pod["spec"]["containers"][0]["ports"]
            if named["name"] == port["targetPort"]
        ]
        self.lab.name(name, GATEWAY)
        return Forwarder(port["port"], endpoints)

    def probe(self, container, probe):
        assert container.process.poll() is None, container.log()
        if "exec" in probe:
            return container.attempt(*probe["exec"]["command"]).returncode == 0
        address = f"{container.address}:{probe['grpc']['port']}"
        return '"SERVING"' in self.call(address, "grpc.health.v1.Health/Check").stdout

    def call(self, address, method, *options):
        """In plain text and without reflection, as the kubelet calls."""
        protos = [
            f"-import-path={folder}" for folder in (ROOT / "proto", ROOT / "tests/deploy")
        ] + ["-proto=health.proto", "-proto=fairsweep/v1/sweep_service.proto"]
        return attempt("grpcurl", "-plaintext", *protos, *options, address, method)

    def evict(self, name):
        eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": name}}
        path = f"/api/v1/namespaces/fairsweep/pods/{name}/eviction"
        return attempt("kubectl", "create", f"--raw={path}", "-f-", input=json.dumps(eviction))


@pytest.fixture(scope="module")
def cluster(lab):
    return Cluster(lab)


@pytest.fixture(scope="module")
def database(lab):
    machine, password = Machine(lab, "database"), secrets.token_hex()
    machine.prepare("""
        cd /etc/postgresql/*/main
        echo "listen_addresses = '*'" >> postgresql.conf
        echo 'host all all all scram-sha-256' >> pg_hba.conf
    """)
    machine.boot("postgresql")
    machine.shell(f"""
        cd / && sudo --user postgres psql -c "CREATE USER fairsweep PASSWORD '{password}'"
        sudo --user postgres createdb --owner fairsweep -E UTF8 --template template0 fairsweep
    """)
    return f"postgresql://fairsweep:{password}@database/fairsweep"


def test_the_manifests_pass_strict_validation(cluster):
    base = cluster.folder / "deploy/kubernetes"
    strict = ("apply", "--validate=strict", "--warnings-as-errors")
    cluster.kubectl(*strict, "--filename", base / "namespace.yaml")
    assert cluster.kubectl(*strict, "--dry-run=server", "--kustomize", base).count("created") == 4

    # The same check does refuse what is wrong.
    manifests = run("kubectl", "kustomize", base)
    for old, new, cause in (
        ("startupProbe", "startProbe", "unknown field"),
        ("runAsNonRoot: true", "runAsNonRoot: false", "PodSecurity"),
    ):
        wrong = manifests.replace(old, new)
        result = attempt("kubectl", *strict, "--dry-run=server", "--filename=-", input=wrong)
        assert result.returncode != 0 and cause in result.stderr


def test_the_pods_train_a_sweep_through_evictions(lab, cluster, database):
    assert list(PAGE) == ["Secrets", "Start", "Tokens"]
    cluster.shell(PAGE["Secrets"], folder=".", FAIRSWEEP_DATABASE=database)
    cpu_patch = blocks("reference/kubernetes.md", "yaml")["How it behaves"]
    cluster.shell(PAGE["Start"].replace("\nEND\n", f"\n{cpu_patch}END\n"))
    servers = [cluster.run_pod(pod) for pod in cluster.pods("server")]
    service = cluster.serve("server")
    cluster.shell(PAGE["Tokens"])

    admin = (cluster.folder / "cluster/admin.token").read_text().strip()
    header = ("-H", f"authorization: Bearer {admin}")
    call = cluster.call(
        f"{servers[0].address}:7467", "fairsweep.v1.SweepService/ListSweeps", *header
    )
    assert "PermissionDenied" in call.stderr

    files = cluster.folder / "cluster"
    client = Client(lab, "server:7466", files / "tls.crt", files / "submit.token")
    first, second = cluster.pods("worker")
    worker = cluster.run_pod(first)
    sweep = client.submit(LONG_BUDGET, seeds=1)
    client.await_training(sweep)
    assert worker.stop() == 0
    grace = next(a for a in first["spec"]["containers"][0]["args"] if a.startswith("--grace="))
    assert int(grace[len("--grace=") : -1]) + 3 < first["spec"]["terminationGracePeriodSeconds"]

    until(
        "the budget counts both servers",
        lambda: cluster.get("poddisruptionbudget", "server")["status"]["currentHealthy"] == 2,
        pause=1,
    )
    cluster.run_pod(second)
    assert cluster.evict(servers[0].name).returncode == 0
    del service.endpoints[0]
    assert servers[0].stop() == 0
    assert "disruption budget" in cluster.evict(servers[1].name).stderr
    (finished,) = client.await_success(sweep)
    assert "resumed from the checkpoint" in client.log(finished["id"], 2)
