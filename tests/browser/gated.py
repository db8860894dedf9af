"""Trains a step for each file that the test makes, and fails once until the test has mended it."""

import json
import sys
import time
from pathlib import Path

gates, level, seed = Path(sys.argv[1][1:]), float(sys.argv[2]), int(sys.argv[3])
print("<img src=x onerror=alert(1)></div></script>\tprinted")
for step in range(1, 6):
    while not (gates / f"step-{step}").exists():
        time.sleep(0.01)
    print(f"at \x1b[1;31mstep\x1b[0m {step}")
    loss = level + 1 / step + seed / 100
    print(json.dumps({"step": 100 * step, "val_loss": loss, '"><b>loss': loss}), flush=True)
if level == 2 and seed == 2 and not (gates / "mended").exists():
    raise RuntimeError("<svg onload=alert(1)> the disk is on fire")
Path("kept.html").write_text("<script>alert(1)</script>")
