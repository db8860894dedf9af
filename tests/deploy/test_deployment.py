"""Follows docs/guides/lab-server.md on three machines."""

import shutil
from types import SimpleNamespace

import pytest
from lab import Machine
from support import ROOT, blocks, run, until
from sweeps import LONG_BUDGET, Client, write_sweep


@pytest.fixture(scope="module")
def site(lab):
    names = ("sweeps.example.org", "gpu1.example.org", "laptop")
    server, worker, laptop = machines = [Machine(lab, name) for name in names]
    for machine in machines:
        machine.boot("ssh")
        checkout = machine.path("/home/alice/checkout")
        shutil.copytree(ROOT / "deploy/systemd", checkout / "deploy/systemd")
        write_sweep(checkout / "examples/quickstart")
    # Alice can log in to each of her machines.
    server.shell("""
        mkdir .ssh && ssh-keygen -q -t ed25519 -N '' -f .ssh/id_ed25519
        cp .ssh/id_ed25519.pub .ssh/authorized_keys
        echo "* $(cat /etc/ssh/ssh_host_ed25519_key.pub)" > .ssh/known_hosts
    """)
    for machine in (worker, laptop):
        run("cp", "-a", server.path("/home/alice/.ssh"), machine.path("/home/alice"))

    page = blocks("guides/lab-server.md")
    assert page.pop("The programs").endswith("\n./dev install /opt/fairsweep\n")
    server.shell(page.pop("The server"), "~/checkout")
    worker.shell(page.pop("Each worker"), "~/checkout")
    report = laptop.shell(page.pop("Your own machine"), "~/checkout")
    assert page == {}, "the page has commands that were not run"

    home = laptop.path("/home/alice")
    client = Client(lab, "sweeps.example.org:7466", home / "server.crt", home / "submit.token")
    return SimpleNamespace(server=server, worker=worker, report=report, client=client)


def test_a_worker_elsewhere_joins_and_trains(site):
    assert "2 succeeded" in site.report
    assert {run["worker"] for run in site.client.runs("check-10K")} == {"gpu1.example.org"}
    (worker,) = site.client.workers()
    assert not worker["has_shared_folder"]


def test_the_port_wants_tls_and_a_token(site):
    call = "/opt/fairsweep/bin/fairsweep --server sweeps.example.org:7466 list"
    good = "--token-file /etc/fairsweep/worker.token"
    for command, cause in {
        f"{call} {good} --insecure": "cannot reach",
        f"{call} {good}": "certificate",
        f"FAIRSWEEP_TOKEN=wrong {call} --tls-ca /etc/fairsweep/server.crt": "not valid",
    }.items():
        result = site.worker.attempt("sh", "-c", command)
        assert result.returncode == 1 and cause in result.stderr.lower(), result


def test_secrets_are_roots_and_programs_are_not(site):
    for machine, secrets, program, user in (
        (site.server, ["admin.token", "server.key"], "fairsweep-server", "fairsweep"),
        (site.worker, ["worker.token"], "fairsweep-worker", "fairsweep-worker"),
    ):
        for secret in secrets:
            assert machine.run("stat", "--format=%U %a", f"/etc/fairsweep/{secret}") == "root 600\n"
        pid = machine.run("systemctl", "show", "--value", "--property=MainPID", program).strip()
        assert machine.run("stat", "--format=%U", f"/proc/{pid}").strip() == user


def test_a_run_outlasts_a_stopped_worker_and_a_killed_server(site):
    sweep = site.client.submit(LONG_BUDGET, seeds=1)
    site.client.await_training(sweep)
    site.worker.run("systemctl", "stop", "fairsweep-worker")
    assert [run["state"] for run in site.client.runs(sweep)] == ["RUN_STATE_QUEUED"]

    site.server.run("systemctl", "kill", "--signal=KILL", "fairsweep-server")
    site.worker.run("systemctl", "start", "fairsweep-worker")
    show = ("systemctl", "show", "--property=NRestarts,SubState", "fairsweep-server")
    until(
        "the server is back",
        lambda: set(site.server.run(*show).split()) == {"NRestarts=1", "SubState=running"},
    )
    (finished,) = site.client.await_success(sweep)
    assert "resumed from the checkpoint" in site.client.log(finished["id"], 2)


def test_a_server_that_cannot_start_fails_the_command(site):
    site.server.write("/etc/fairsweep/server.env", "OPTIONS=--lease never\n")
    assert site.server.attempt("systemctl", "restart", "fairsweep-server").returncode != 0
    assert "--lease" in site.server.run("journalctl", "--unit=fairsweep-server")
    site.server.path("/etc/fairsweep/server.env").unlink()
    site.server.run("systemctl", "restart", "fairsweep-server")
