"""Runs deploy/slurm/worker.sh on a real Slurm, with the server on another machine."""

import re

import pytest
from lab import Machine
from support import ROOT, blocks, run, until
from sweeps import Client

# The nodes are larger than this machine may be, and their GPUs are files that stand for them.
SLURM_CONF = """
ClusterName=check
SlurmctldHost=node1
SlurmUser=slurm
StateSaveLocation=/var/lib/slurm/slurmctld
SlurmdSpoolDir=/var/lib/slurm/slurmd
SlurmctldPidFile=/run/slurmctld.pid
SlurmdPidFile=/run/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
AuthInfo=cred_expire=10
MinJobAge=3600
MessageTimeout=60
GresTypes=gpu
NodeName=node[1-2] CPUs=16 Gres=gpu:2
PartitionName=all Nodes=ALL Default=YES
"""
GRES_CONF = "Name=gpu File=/dev/full\nName=gpu File=/dev/zero\n"


class Cluster:
    def __init__(self, lab):
        server = Machine(lab, "sweeps.example.org")
        server.boot(mounts={"/checkout/deploy": ROOT / "deploy"})
        server.shell("scp() { :; }\n" + blocks("guides/lab-server.md")["The server"], "/checkout")
        certificate, home = server.path("/etc/fairsweep/server.crt"), server.path("/home/alice")
        self.client = Client(lab, "sweeps.example.org:7466", certificate, home / "submit.token")

        self.nodes = [Machine(lab, name) for name in ("node1", "node2")]
        self.head = self.nodes[0]
        for node in self.nodes:
            node.write("/etc/slurm/slurm.conf", SLURM_CONF)
            node.write("/etc/slurm/gres.conf", GRES_CONF)
            # Nothing here uses cgroups, and the plugin for version 2 would want D-Bus at once.
            node.write("/etc/slurm/cgroup.conf", "CgroupPlugin=cgroup/v1\n")
            node.environment["PATH"] += ":/opt/fairsweep/bin"
            node.boot("munge", mounts={"/home/alice/deploy": ROOT / "deploy"})
            run("cp", "-a", certificate, home / "worker.token", node.path("/home/alice"))
        self.head.run("systemctl", "start", "slurmctld")
        for node in self.nodes:
            node.run("systemctl", "start", "slurmd")
        until(
            "the nodes are idle",
            lambda: self.head.attempt("sinfo", "--noheader", "--format=%D %t").stdout == "2 idle\n",
            pause=1,
        )

    def submit(self, before="", after=""):
        """Types the docs' command, with more options on both sides of the script."""
        command = blocks("reference/slurm.md")["Submitting jobs"].strip()
        command = command.replace(" deploy/", f" --parsable --nodelist=node1 {before} deploy/")
        if "--cpus-per-task" in before:
            command = command.replace(" --gpus-per-node=2", "")
        return self.head.shell(f"{command} {after}").strip()

    def submit_for_cpu(self, before="", after=""):
        return self.submit(f"--cpus-per-task=1 {before}", after)

    def log(self, job):
        return self.head.path(f"/home/alice/slurm-{job}.out").read_text()

    def await_state(self, job, state):
        def reached():
            now = re.search(r"JobState=(\w+)", self.head.run("scontrol", "show", "job", job))[1]
            assert now in (state, "PENDING", "RUNNING", "COMPLETING"), self.log(job)
            return now == state

        until(f"job {job} is {state}", reached, pause=1)

    def worker_of(self, job):
        return self.head.run("pgrep", "--full", f"^fairsweep-worker .*--name=node1/{job} ").strip()

    def catch_run(self, sweep, job):
        """Freezes the job's trainer once it has made headway, so that the run outlasts the job.

        Slurm sends SIGCONT before each SIGTERM.
        """

        def training():
            for found in self.client("runs", sweep, "--state=running")["runs"]:
                if found["worker"] == f"node1/{job}" and int(found["step"]) > 0:
                    log = self.client.log(found["id"], found["attempt"])
                    start = re.search(r"resumed from the checkpoint of step (\d+)", log)
                    if found["attempt"] == 1 or (start and int(found["step"]) > int(start[1])):
                        return found
            return None

        found = until(f"job {job} is training", training)
        trainer = self.head.run("pgrep", "--parent", self.worker_of(job)).strip()
        self.head.run("kill", "-STOP", trainer)
        return found


@pytest.fixture(scope="module")
def cluster(lab):
    return Cluster(lab)


def test_a_job_that_cannot_use_its_gpus_fails(cluster):
    job = cluster.submit()
    cluster.await_state(job, "FAILED")
    assert re.search(r"the trainer has no device .cuda.", cluster.log(job))


def test_each_node_has_a_worker_with_the_jobs_share(cluster):
    gpus = cluster.submit("--gpus-per-node=1", "--device cpu --slots=1")
    cores = cluster.submit("--nodes=2 --cpus-per-task=3")
    expected = {f"node1/{gpus}": 1, f"node1/{cores}": 3, f"node2/{cores}": 3}
    until(
        "the workers have joined",
        lambda: {w["name"]: len(w["slots"]) for w in cluster.client.workers()} == expected,
    )
    environment = cluster.head.run("cat", f"/proc/{cluster.worker_of(gpus)}/environ").split("\0")
    assert "CUDA_VISIBLE_DEVICES=0" in environment
    cluster.head.shell(f"scancel {gpus} {cores}")
    for job in (gpus, cores):
        cluster.await_state(job, "CANCELLED")
    assert cluster.client.workers() == []


def test_a_sweep_outlasts_its_jobs(cluster):
    client = cluster.client
    # A run is caught up to three times, and trains for about a second before each.
    sweep = client.submit("8M", seeds=2)
    caught = []

    def start(before=""):
        job = cluster.submit_for_cpu(before)
        caught.append(cluster.catch_run(sweep, job))
        return job

    cancelled = start()
    cluster.head.shell(f"scancel {cancelled}")
    cluster.await_state(cancelled, "CANCELLED")

    requeued = start()
    cluster.head.run("scontrol", "requeuehold", requeued)
    cluster.await_state(requeued, "PENDING")

    # Both are given their limits only once they hold a run. SIGCONT is a warning that does nothing.
    warned, unwarned = start(), start("--signal=CONT@0")
    cluster.head.run("scontrol", "update", f"JobId={warned}", "EndTime=now+80")
    cluster.head.run("scontrol", "update", f"JobId={unwarned}", "EndTime=now+2")
    cluster.await_state(unwarned, "TIMEOUT")
    cluster.await_state(warned, "COMPLETED")
    assert {run["state"] for run in client.runs(sweep)} == {"RUN_STATE_QUEUED"}

    def finish():
        job = cluster.submit_for_cpu(after="--exit-when-idle 2s")
        cluster.await_state(job, "COMPLETED")
        runs = client.runs(sweep)
        assert {run["state"] for run in runs} == {"RUN_STATE_SUCCEEDED"}
        weights = cluster.head.folder / "weights"
        results = {}
        for found in runs:
            client("download", found["id"], "--force", "--output", weights)
            results[found["id"]] = (found["value"], weights.read_bytes())
        return results

    stormy = finish()
    # Periodic checkpoints are five minutes apart, so each of these was written as a job ended.
    for found in caught:
        log = client.log(found["id"], found["attempt"] + 1)
        steps = re.findall(r"resumed from the checkpoint of step (\d+)", log)
        assert int(steps[-1]) >= int(found["step"])
    assert sum(run["attempt_count"] for run in client.runs(sweep)) == len(caught) + 2

    client("rerun", sweep, "--state=succeeded", "--replace")
    assert finish() == stormy
    for found in client.runs(sweep):
        assert "resumed" not in client.log(found["id"], found["attempt"])
