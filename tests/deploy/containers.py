"""Stands in for a container engine, and for the images."""

import re
import shlex
from pathlib import Path

from lab import SYSTEM_PATH, Machine
from support import ROOT, run

# What the official image does, from its Dockerfile and its entry point.
POSTGRES = """
export PGDATA=/var/lib/postgresql/18/docker
if [ ! -s $PGDATA/PG_VERSION ]; then
  initdb --no-sync --username=postgres --pwfile="$POSTGRES_PASSWORD_FILE"
  echo 'host all all all scram-sha-256' >> $PGDATA/pg_hba.conf
  pg_ctl --options="-c listen_addresses=''" --wait start
  for file in /docker-entrypoint-initdb.d/*.sql; do psql -v ON_ERROR_STOP=1 --file="$file"; done
  pg_ctl --wait stop
fi
exec postgres -c 'listen_addresses=*'
"""
PROMETHEUS = (
    "prometheus --config.file=/etc/prometheus/prometheus.yml --storage.tsdb.path=/prometheus"
)


def dockerfile_stages():
    """Each stage's name, with its parent and its instructions."""
    text = (ROOT / "deploy/docker/Dockerfile").read_text().replace("\\\n", " ")
    stages = {}
    for word, rest in re.findall(r"^([A-Z]+) (.*)$", text, re.MULTILINE):
        if word == "FROM":
            parent, name = rest.split(" AS ")
            stages[name] = (parent, [])
        else:
            stages[name][1].append((word, rest))
    return stages


class Container(Machine):
    def __init__(self, lab, name, image):
        """`image` is a target of the Dockerfile, or the name of another's image."""
        super().__init__(lab, name)
        self.mounts = {}
        self.command = []
        self.workdir = "/"
        if image in dockerfile_stages():
            self._build(image)
        else:
            self._imitate(image)

    def _build(self, stage):
        parent, instructions = dockerfile_stages()[stage]
        if parent != "base":
            self._build(parent)
        for word, rest in instructions:
            if word == "RUN":
                self.prepare(rest)
            elif word == "ENV":
                self.environment |= dict(pair.split("=", 1) for pair in shlex.split(rest))
            elif word == "USER":
                self.user = rest
            elif word == "WORKDIR":
                self.workdir = self.environment["HOME"] = rest
            else:
                assert word == "CMD" or rest.endswith(" /opt/fairsweep /opt/fairsweep"), rest

    def _imitate(self, image):
        for folder in self.lab.tools:
            self.mounts[str(folder)] = folder
            self.path(folder).mkdir(parents=True)
            for parent in folder.parents:
                self.path(parent).chmod(self.path(parent).stat().st_mode | 0o111)
        self.environment["PATH"] = "".join(f"{f}/bin:" for f in self.lab.tools) + SYSTEM_PATH
        if image.startswith("postgres:18"):
            self.prepare("""
                sed -i '/^postgres:/d; /^[^:]*:x:999:/d' /etc/passwd
                echo postgres:x:999:999::/var/lib/postgresql:/bin/bash >> /etc/passwd
                rm -r /var/lib/postgresql && install -d -o 999 -g 999 -m 1777 /var/lib/postgresql
            """)
            self.command = ["sh", "-ec", POSTGRES]
        elif image.startswith("prom/prometheus:"):
            self.prepare("install -d -o 65534 -g 65534 /prometheus")
            self.user, self.command = "65534:65534", PROMETHEUS.split()
        else:
            assert image.startswith("grafana/grafana:"), image
            self.prepare("install -d -o 472 -m 777 /var/lib/grafana")
            self.user, self.command = "472:0", ["sleep", "infinity"]

    def fill_volume(self, volume, target):
        """A new volume takes the owner and mode of the image's folder."""
        if not volume.exists():
            volume.mkdir(parents=True)
            if self.path(target).exists():
                for program in ("chown", "chmod"):
                    run(program, f"--reference={self.path(target)}", volume)

    def launch(self, command, *, writable=None, tmpfs=(), read_only=False, capabilities=()):
        """Runs it as the first process. `self.mounts` are read-only, and `writable` are not."""
        # systemd-nspawn has a /run of its own, and always a /tmp.
        sealed = ["/"] * read_only + ["/tmp"] * (read_only and "/tmp" not in [*tmpfs, *writable])
        seal = "".join(f"mount -o remount,bind,ro {path} && " for path in sealed)
        allowed = "".join(f",+{name.lower()}" for name in capabilities)
        setpriv, *who = self.as_user(self.user, self.environment)
        self.start(
            f"--chdir={self.workdir}",
            *(f"--bind={source}:{target}" for target, source in (writable or {}).items()),
            *(f"--tmpfs={path}:mode=1777" for path in tmpfs if Path(path) != Path("/tmp")),
            *("sh", "-c", seal + 'exec "$@"', "sh"),
            *(setpriv, "--no-new-privs", f"--bounding-set=-all{allowed}", *who, *command),
            mounts=self.mounts,
        )
