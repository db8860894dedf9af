"""Machines on a private network. Each is Debian under systemd-nspawn, with a disk of its own."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from support import PATIENCE_SECONDS, attempt, run, until

GATEWAY = "10.66.0.1"
SYSTEM_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"


class Lab:
    def __init__(self, folder, debian, programs, environment):
        self.folder = folder
        self.debian = debian
        self.programs = programs
        # The folders of PostgreSQL 18 and of Prometheus, for a machine that asks for them.
        self.tools = [environment, Path(sys.prefix)]
        self.machines = []
        self.names = {}
        self.hosts = folder / "hosts"
        self.name("localhost", "127.0.0.1")
        run("mount", "--bind", self.hosts, "/etc/hosts")
        run("mount", "--types", "tmpfs", "--options", "mode=755", "none", "/run")
        run("mount", "--types", "cgroup2", "none", "/sys/fs/cgroup")
        bridge = f"link add lab type bridge\naddress add {GATEWAY}/24 dev lab\n"
        run("ip", "-batch", "-", input=bridge + "link set lab up\nlink set lo up\n")
        self.installed = self._install()

    def _install(self):
        """The mounts that put the programs in /opt/fairsweep."""
        search_path = run("patchelf", "--print-rpath", self.programs / "fairsweep").strip()
        if search_path.startswith("$ORIGIN"):
            return {"/opt/fairsweep": self.programs.parent}
        # Those of a build folder look for their libraries where a machine's users cannot go.
        copies = self.folder / "bin"
        copies.mkdir()
        for name in ("fairsweep", "fairsweep-server", "fairsweep-trainer", "fairsweep-worker"):
            shutil.copy(self.programs / name, copies)
            run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", copies / name)
        return {"/opt/fairsweep/bin": copies, "/opt/fairsweep/lib": self.tools[0] / "lib"}

    def name(self, name, address):
        self.names[name] = address
        with self.hosts.open("a") as hosts:
            hosts.write(f"{address} {name}\n")

    def serve_names(self):
        """Answers DNS queries for the names so far, for a program that reads no hosts file."""
        options = ["--no-resolv", "--no-hosts", "--pid-file=", f"--listen-address={GATEWAY}"]
        records = [f"--host-record={name},{address}" for name, address in self.names.items()]
        run("chroot", self.debian, "dnsmasq", *options, *records)

    def print_logs(self):
        for machine in self.machines:
            print(f"\n---- {machine.name}\n{machine.log()[-4000:]}")


class Machine:
    def __init__(self, lab, name):
        self.lab = lab
        self.name = name
        self.process = self.pid = self.cgroup = None
        self.is_booted = False
        self.user = "0:0"
        self.environment = {"PATH": SYSTEM_PATH}
        lab.machines.append(self)
        self.id = f"m{len(lab.machines)}"
        self.address = f"10.66.0.{len(lab.machines) + 1}"
        lab.name(name, self.address)

        self.folder = lab.folder / self.id
        self.disk = self.folder / "disk"
        for part in ("disk", "upper", "work"):
            (self.folder / part).mkdir(parents=True)
        layers = f"lowerdir={lab.debian},upperdir={self.folder}/upper,workdir={self.folder}/work"
        run("mount", "--types", "overlay", "--options", layers, "none", self.disk)
        self.write("/etc/hostname", name)
        self.write("/etc/resolv.conf", f"nameserver {GATEWAY}\n")

        self.network = f"/run/netns/{self.id}"
        outside = f"netns add {self.id}\nlink add {self.id} type veth peer eth0 netns {self.id}\n"
        run("ip", "-batch", "-", input=outside + f"link set {self.id} master lab up\n")
        inside = f"address add {self.address}/24 dev eth0\nlink set eth0 up\nlink set lo up\n"
        run("ip", "-netns", self.id, "-batch", "-", input=inside)

    def path(self, inside):
        return self.disk / str(inside).lstrip("/")

    def write(self, inside, text, mode=0o644):
        self.path(inside).parent.mkdir(parents=True, exist_ok=True)
        self.path(inside).write_text(text)
        self.path(inside).chmod(mode)

    def prepare(self, script):
        """Changes the disk of a machine that has not started."""
        run("chroot", self.disk, "sh", "-ec", script, env={"PATH": SYSTEM_PATH, "LANG": "C.UTF-8"})

    def start(self, *arguments, mounts=None):
        """Calls systemd-nspawn. `mounts` maps more paths to what is mounted there, read-only."""
        mounts = {"/etc/hosts": self.lab.hosts, **self.lab.installed, **(mounts or {})}
        self.cgroup = Path(f"/sys/fs/cgroup/{os.urandom(4).hex()}")
        self.cgroup.mkdir()
        self.pid = None
        command = [
            *("sh", "-c", 'echo $$ > "$0/cgroup.procs" && exec "$@"', self.cgroup),
            *("systemd-nspawn", "--quiet", "--register=no", "--keep-unit", "--console=pipe"),
            *("--link-journal=no", "--resolv-conf=off", "--timezone=off", "--settings=no"),
            *(f"--directory={self.disk}", f"--machine={self.id}", f"--hostname={self.name}"),
            f"--network-namespace-path={self.network}",
            *(f"--bind-ro={source}:{target}" for target, source in mounts.items()),
            *arguments,
        ]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
            )

    def boot(self, *services, mounts=None):
        """Starts systemd, and an account `alice` who has sudo."""
        self.prepare("useradd --create-home --uid 1000 --shell /bin/bash --password '*' alice")
        self.write("/etc/sudoers.d/alice", "alice ALL=(ALL) NOPASSWD: ALL\n", 0o440)
        self.start("--boot", mounts=mounts)
        self.is_booted = True
        until(
            f"{self.name} has booted",
            lambda: self.attempt("systemctl", "is-active", "multi-user.target").returncode == 0,
        )
        if services:
            self.run("systemctl", "start", *services)

    def first_process(self):
        def find():
            assert self.process.poll() is None, f"{self.name} has stopped:\n{self.log()}"
            for members in self.cgroup.glob("payload/**/cgroup.procs"):
                for pid in members.read_text().split():
                    status = attempt("cat", f"/proc/{pid}/status").stdout
                    if f"NSpid:\t{pid}\t1\n" in status and "nspawn" not in status:
                        return int(pid)
            return None

        self.pid = self.pid or until(f"{self.name} has started", find)
        return self.pid

    def as_user(self, user, environment):
        uid, gid = user.split(":")
        return [
            *("setpriv", f"--reuid={uid}", f"--regid={gid}", "--clear-groups"),
            *("env", "--ignore-environment", *(f"{k}={v}" for k, v in environment.items())),
        ]

    def _enter(self, user=None, environment=None):
        enter = ["nsenter", "--all", f"--target={self.first_process()}", "/usr/bin/env"]
        who = self.as_user(user or self.user, self.environment | (environment or {}))
        return [*enter, f"PATH={SYSTEM_PATH}", *who]

    def attempt(self, *command):
        return attempt(*self._enter(), *command)

    def run(self, *command):
        return run(*self._enter(), *command)

    def shell(self, script, folder="~"):
        """Runs the lines as alice would type them."""
        alice = self._enter("1000:1000", {"HOME": "/home/alice", "USER": "alice"})
        return run(*alice, "bash", "-euo", "pipefail", "-c", f"cd {folder}\n{script}")

    def wait(self):
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self, how=signal.SIGTERM):
        """Signals the first process, and returns its exit status."""
        os.kill(self.first_process(), how)
        return self.wait()

    def log(self):
        log = self.folder / "log"
        text = log.read_text(errors="replace") if log.exists() else ""
        if self.is_booted and self.process.poll() is None:
            text += self.attempt("sh", "-c", "journalctl | grep -E 'fairsweep|slurm'").stdout
        return text
