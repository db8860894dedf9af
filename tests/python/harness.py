"""The real programs, and pip, for the tests."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "client/python"
# Only a hang takes this long, however loaded the machine is.
PATIENCE = 240


def run(*arguments, **options):
    done = subprocess.run(
        list(map(str, arguments)), capture_output=True, text=True, timeout=PATIENCE, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def pip(command, *arguments):
    """Offline: the test environment has the package's dependencies, and those of its build."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    run(sys.executable, "-m", "pip", "--isolated", command, *offline, *arguments)


def install(source, folder):
    pip("install", "--no-compile", "--target", folder, source)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


class Stack:
    """A local stack, and the `fairsweep` command that goes with it."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.home = programs, folder, folder / "data/fairsweep"
        self.environment = os.environ | {
            "FAIRSWEEP_HOME": str(self.home),
            "XDG_CACHE_HOME": str(folder / "cache"),
        }
        self.token_file = self.home / "token"

    def cli(self, *arguments):
        output = run(self.programs / "fairsweep", "--json", *arguments, env=self.environment)
        return json.loads(output)

    def up(self):
        self.cli("up", "--slots", 2, "--device", "cpu")

    @property
    def address(self):
        return self.cli("status")["server_address"]

    def submit(self, **spec):
        file = self.folder / "sweep.json"
        file.write_text(json.dumps(spec))
        return int(self.cli("submit", file)["sweep"]["id"])

    def submit_script(self, name, script, **spec):
        """A sweep of a shell script, which gets the seed as $0. Tests steer it through files."""
        architectures = {"script": {"command": ["sh", "-c", script, "{seed}"]}}
        spec = {"seeds": 1, "ignore": [tempfile.gettempdir()], **spec}
        return self.submit(name=name, architectures=architectures, **spec)

    @contextmanager
    def another_server(self, folder, *flags):
        """Yields the process and the address of one more server of this database."""
        ready = folder / "ready"
        ready.unlink(missing_ok=True)
        command = [self.programs / "fairsweep-server", "--listen", "127.0.0.1:0", *flags]
        command += ["--database", self.cli("status")["database"]]
        command += ["--token-file", self.token_file, "--ready-file", ready]
        with subprocess.Popen(command, env=self.environment) as process:
            try:
                until(lambda: ready.exists() or process.poll() is not None)
                yield process, json.loads(ready.read_text())["address"]
            finally:
                process.kill()


def held_until(gate):
    """A script that reports a result once the file `gate` exists."""
    return f"""until [ -e '{gate}' ]; do sleep 0.1; done; echo '{{"val_loss": 1}}'"""
