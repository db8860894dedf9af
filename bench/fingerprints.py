"""Times what fingerprinting adds to a submission and to a run, on a local stack of its own.

A command that starts no Python is still charged for the one on its PATH. So the same command is
timed with that Python on PATH, and with an empty PATH.
"""

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 5
RUNS = 20
DATA_BYTES = 10**10


class Stack:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.variables = os.environ | {"FAIRSWEEP_HOME": str(folder / "home")}
        self.variables.pop("FAIRSWEEP_SERVER", None)

    def time(self, *arguments: str, path: str = os.environ["PATH"]) -> float:
        start = time.monotonic()
        subprocess.run(
            [self.program, *arguments],
            env=self.variables | {"PATH": path},
            cwd=self.folder,
            check=True,
            capture_output=True,
        )
        return time.monotonic() - start

    def time_sweep(self, path: str, *named: str) -> tuple[float, float]:
        """Seconds to submit, and for each run."""
        command = ["/bin/sh", "-c", """echo '{"val_loss": 1}'""", *named]
        spec = {"seeds": RUNS, "architectures": {"empty": {"command": command}}}
        (self.folder / "sweep.json").write_text(json.dumps(spec))
        submitting = self.time("submit", "sweep.json", "--fresh", path=path)
        return submitting, self.time("watch", "sweep") / RUNS


def measure(stack: Stack, python: Path) -> bool:
    data = stack.folder / "data"
    with data.open("wb") as sparse:
        sparse.truncate(DATA_BYTES)
    nowhere = str(stack.folder / "nowhere")
    cases = {"the Python": [str(python.parent)], "10 GB of data": [nowhere, str(data)]}
    met = True
    for name, case in cases.items():
        first = stack.time_sweep(*case)[0]
        rounds = [(stack.time_sweep(*case), stack.time_sweep(nowhere)) for _ in range(ROUNDS)]
        submit, run = (
            statistics.median(loaded[i] - bare[i] for loaded, bare in rounds) for i in (0, 1)
        )
        print(
            f"{name}: the first submission takes {first:.2f} s; then it adds {submit:.3f} s to a "
            f"submission and {run:.3f} s to a run, or {run / 10:.2%} of ten seconds"
        )
        met &= submit <= 1 and run < 0.2
    return met


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it cleans up.
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fairsweep", type=Path)
    parser.add_argument("python", type=Path, help="of an environment with large packages")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        stack = Stack(arguments.fairsweep.absolute(), Path(folder))
        try:
            stack.time("up", "--device", "cpu", "--slots", "1")
            met = measure(stack, arguments.python.absolute())
        finally:
            stack.time("down")
    sys.exit(0 if met else "a target was missed")


if __name__ == "__main__":
    main()
