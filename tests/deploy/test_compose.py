"""Validates the Compose files, and runs their services with no engine."""

import graphlib
import json
import re
import shutil
import signal
import urllib.request

import pytest
import yaml
from containers import Container, dockerfile_stages
from support import ROOT, attempt, blocks, run, until
from sweeps import LONG_BUDGET, Client, write_sweep

FOLDER = ROOT / "deploy/compose"


def configuration(*more_files):
    files = [f"--file={FOLDER / name}" for name in ("compose.yaml", *more_files)]
    options = ["--env-file=/dev/null", "--profile=client", "config", "--format=json"]
    result = attempt("docker-compose", *files, *options)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


class Stack:
    def __init__(self, lab):
        self.lab = lab
        self.volumes = lab.folder / "volumes"
        self.services = configuration()["services"]
        self.containers = {}
        for name, service in self.services.items():
            image = service["build"]["target"] if "build" in service else service["image"]
            self.containers[name] = Container(lab, name, image)
        lab.serve_names()

    def launch(self, name, command=None):
        service, container = self.services[name], self.containers[name]
        assert service["cap_drop"] == ["ALL"]
        container.user = service.get("user", container.user)
        container.environment |= service.get("environment", {})
        writable = {}
        for mount in service["volumes"]:
            source = mount["source"]
            if mount["type"] == "volume":
                source = self.volumes / source
                container.fill_volume(source, mount["target"])
            (container.mounts if mount.get("read_only") else writable)[mount["target"]] = source
        command = command or service.get("command") or container.command
        container.launch(
            (service.get("entrypoint") or []) + command,
            writable=writable,
            tmpfs=service.get("tmpfs", []),
            read_only=service.get("read_only", False),
            capabilities=service.get("cap_add", []),
        )
        return container

    def up(self, only=None):
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        for name in graphlib.TopologicalSorter(needs).static_order():
            service = self.services[name]
            if "profiles" in service or (only and name not in only):
                continue
            container = self.launch(name)
            if "restart" not in service:
                assert container.wait() == 0, container.log()
            elif name != "grafana":
                self.await_health(container, service["healthcheck"]["test"][1:])

    def await_health(self, container, test):
        def is_healthy():
            assert container.process.poll() is None, container.log()
            return container.attempt(*test).returncode == 0

        until(f"{container.name} is healthy", is_healthy)

    def down(self):
        for name in ("worker", "server", "prometheus"):
            assert self.containers[name].stop() == 0
        assert self.containers["postgres"].stop(signal.SIGINT) == 0
        self.containers["grafana"].stop(signal.SIGKILL)

    def client(self, server="server:7466"):
        secrets = self.volumes / "server-secrets"
        return Client(self.lab, server, secrets / "server.crt", secrets / "admin.token")

    def secrets(self):
        return {str(p.relative_to(self.volumes)): p for p in self.volumes.glob("*-secrets/*")}


@pytest.fixture(scope="module")
def stack(lab):
    stack = Stack(lab)
    stack.up()
    return stack


def test_ports_are_on_loopback():
    services = configuration()["services"].values()
    ports = [(p["host_ip"], p["target"]) for service in services for p in service.get("ports", [])]
    assert sorted(ports) == [("127.0.0.1", port) for port in (3000, 7466, 9090)]


def test_the_cuda_file_gives_the_worker_gpus():
    worker = configuration("compose.cuda.yaml")["services"]["worker"]
    assert worker["build"]["target"] == "cuda" and "cuda" in dockerfile_stages()
    assert worker["command"] == ["--device=cuda"]
    assert worker["deploy"]["resources"]["reservations"]["devices"][0]["capabilities"] == ["gpu"]


def test_the_docs_override_is_valid(tmp_path):
    (tmp_path / "override.yaml").write_text(blocks("reference/compose.md", "yaml")["Settings"])
    assert "--slots=4" in configuration(tmp_path / "override.yaml")["services"]["worker"]["command"]


def test_the_client_runs_a_sweep_that_prometheus_sees(stack):
    client = stack.containers["client"]
    write_sweep(client.path("/study"))
    assert stack.launch("client", ["run", "/study/sweep.yaml"]).wait() == 0, client.log()
    assert "2 succeeded" in client.log()
    assert "http://localhost:3000/d/" in client.log()

    def scraped():
        with urllib.request.urlopen("http://prometheus:9090/api/v1/targets") as reply:
            targets = json.load(reply)["data"]["activeTargets"]
        return {t["scrapeUrl"].rpartition(":")[2] for t in targets if t["health"] == "up"}

    until("both are scraped", lambda: scraped() >= {"9466/metrics", "9467/metrics"}, pause=1)


def test_only_its_service_can_read_a_secret(stack):
    for name, path in stack.secrets().items():
        user = stack.containers[name.partition("-")[0]].user.partition(":")[0]
        assert (path.stat().st_uid, path.stat().st_mode & 0o777) == (int(user), 0o600), name
    assert stack.containers["worker"].run("ls", "/run/secrets") == "server.crt\nworker.token\n"
    assert [name for name, c in stack.containers.items() if c.user[:2] == "0:"] == ["secrets"]


def test_a_worker_is_confined(stack):
    worker = stack.containers["worker"]
    status = worker.run("cat", "/proc/1/status")
    assert "Uid:\t10001\t" in status and "CapBnd:\t0000000000000000" in status
    assert "Read-only" in worker.attempt("touch", "/home/fairsweep/file").stderr


def test_grafana_has_what_it_reads(stack):
    grafana = stack.containers["grafana"]
    for name, value in grafana.environment.items():
        if name.endswith("__FILE"):
            assert len(grafana.run("cat", value)) > 32
    sources = yaml.safe_load(grafana.run("sh", "-c", "cat /etc/grafana/provisioning/datasources/*"))
    (source,) = (s for s in sources["datasources"] if "postgres" in s["type"])
    file = source["secureJsonData"]["password"].removeprefix("$__file{").removesuffix("}")
    url = f"postgresql://{source['user']}@{source['url']}/{source['jsonData']['database']}"
    psql = f'PGPASSWORD=$(cat {file}) psql {url} --no-align --tuples-only --command "$0"'
    assert grafana.run("sh", "-c", psql, "SELECT current_user") == "fairsweep_grafana\n"
    assert ".json" in grafana.run("ls", "/etc/grafana/dashboards")


def test_a_second_start_keeps_runs_and_secrets(stack):
    before = {name: path.read_text() for name, path in stack.secrets().items()}
    client = stack.client()
    sweep = client.submit(LONG_BUDGET, seeds=1)
    client.await_training(sweep)
    stack.down()
    stack.up()
    assert {name: path.read_text() for name, path in stack.secrets().items()} == before
    (finished,) = client.await_success(sweep)
    assert "resumed from the checkpoint" in client.log(finished["id"], 2)


def test_a_start_follows_a_new_host_name_and_a_revoked_token(stack):
    stack.client()("token", "revoke", "compose-workers")
    assert stack.containers["worker"].wait() == 1
    stack.services["secrets"]["command"][-1] = "sweeps.example.org"
    stack.lab.name("sweeps.example.org", stack.containers["server"].address)
    assert stack.containers["server"].stop() == 0
    assert stack.launch("secrets").wait() == 0
    stack.await_health(stack.launch("server"), stack.services["server"]["healthcheck"]["test"][1:])
    assert stack.launch("worker-token").wait() == 0
    stack.launch("worker")
    until("the worker has joined", lambda: "WORKER_STATE_ONLINE" in str(stack.client().workers()))
    assert stack.client("sweeps.example.org:7466")("list")["sweeps"]


def test_the_docs_dump_restores_into_a_new_stack(stack):
    commands = blocks("reference/compose.md")["Backups and upgrades"]
    dump, restore = re.findall(r"exec -T postgres (.* fairsweep\.dump)", commands)
    postgres, inside = stack.containers["postgres"], "cd /var/lib/postgresql && "
    file, kept = stack.volumes / "postgres-data/fairsweep.dump", stack.lab.folder / "kept.dump"
    runs = stack.client().runs("check-10K")
    postgres.run("sh", "-c", inside + dump)
    file.rename(kept)
    stack.down()
    shutil.rmtree(stack.volumes)

    stack.up(only=["secrets", "postgres"])
    kept.rename(file)
    postgres.run("sh", "-c", inside + restore)
    assert postgres.stop(signal.SIGINT) == 0
    stack.up()
    client = stack.client()
    assert runs and client.runs("check-10K") == runs
    client.await_success(client.submit("20K", seeds=1))


def test_a_bad_host_name_is_refused(tmp_path):
    result = attempt(FOLDER / "make-secrets.sh", tmp_path, "sweeps:7466")
    assert result.returncode == 2 and "FAIRSWEEP_HOST" in result.stderr
    assert run("ls", tmp_path) == ""
