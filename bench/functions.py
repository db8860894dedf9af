"""Times runs of a trivial function whose module imports PyTorch, beside the same as commands.

usage: functions.py FAIRSWEEP
"""

import csv
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 100
TARGET = 0.1
MODULE = """import json, sys, torch

def loss(seed):
    torch.manual_seed(seed)
    return {"val_loss": torch.rand(1).item()}

def main(trial):
    return loss(trial.seed)

if __name__ == "__main__":
    print(json.dumps(loss(int(sys.argv[1]))))
"""
WAYS = {"function": "'train.py:main'", "command": "[python3, train.py, '{seed}']"}


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it cleans up.
    with tempfile.TemporaryDirectory() as folder:
        variables = os.environ | {"FAIRSWEEP_HOME": f"{folder}/home"}
        variables.pop("FAIRSWEEP_SERVER", None)

        def fairsweep(*arguments: str) -> str:
            command = [sys.argv[1], *arguments]
            return subprocess.run(
                command, cwd=folder, env=variables, check=True, capture_output=True, text=True
            ).stdout

        Path(folder, "train.py").write_text(MODULE)
        seconds, values = {}, {}
        fairsweep("up", "--slots", "1", "--device", "cpu")
        try:
            for way, how in WAYS.items():
                sweep = f"architectures: {{a: {{{way}: {how}}}}}\nseeds: {RUNS}\n"
                Path(folder, f"{way}.yaml").write_text(sweep)
                start = time.monotonic()
                fairsweep("run", f"{way}.yaml")
                seconds[way] = time.monotonic() - start
                rows = csv.DictReader(fairsweep("export", way).splitlines())
                values[way] = [row["value"] for row in rows]
                print(f"{RUNS} runs as a {way}: {seconds[way]:.1f} s")
        finally:
            fairsweep("down")
    ratio = seconds["function"] / seconds["command"]
    agree = values["function"] == values["command"]
    print(f"Ratio {ratio:.3f}, target {TARGET}. The results {'agree' if agree else 'DIFFER'}.")
    sys.exit(0 if ratio <= TARGET and agree else 1)


if __name__ == "__main__":
    main()
