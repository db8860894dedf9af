"""trial.py SIDE LR SEED: 900 steps of a made-up loss. The file $HERE/habits says how it acts.

saves     checkpoints after each report
waits     stays at the rung that it is headed for until it is stopped
deaf      ignores SIGTERM
quiet     reports only at its end
fragile   diverges after step 300 where the rate is above 0.003
broken    fails where the rate is above 0.003
unseeded  ignores its seed
seldom    side a reports every 300 steps
cut       side b ends at step 200, with status 0, where the rate is above 0.003
"""

import json
import math
import os
import random
import signal
import sys
import time

HERE = "$HERE"
side, rate, seed = sys.argv[1], float(sys.argv[2]), int(sys.argv[3])
with open(f"{HERE}/habits") as file:
    habits = file.read().split()
if "unseeded" in habits:
    seed = 0
if "deaf" in habits:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
if "broken" in habits and rate > 0.003:
    sys.exit("too fast")

with open(f"{HERE}/starts {side} {rate} {seed}", "a") as starts:
    earlier = starts.tell()
    starts.write(".")
with open(os.environ["FAIRSWEEP_RUN"]) as file:
    rungs = json.load(file).get("rungs", {}).get("steps", [])

done = 0
if folder := os.environ.get("FAIRSWEEP_RESUME_FROM"):
    with open(f"{folder}/step") as file:
        done = int(file.read())

last = 200 if "cut" in habits and side == "b" and rate > 0.003 else 900
for step in range(done + 100, last + 1, 100):
    noise = random.Random(f"{side} {rate} {seed} {step}").gauss(0, 0.01)
    loss = 100 / step + math.log10(rate / 0.01) ** 2 + (side == "b") + noise
    if "fragile" in habits and rate > 0.003 and step > 300:
        loss = math.nan
    every = 900 if "quiet" in habits else 300 if "seldom" in habits and side == "a" else 100
    if step % every == 0:
        print(json.dumps({"step": step, "val_loss": loss}))
    if "saves" in habits:
        folder = f"{os.environ['FAIRSWEEP_CHECKPOINT_DIR']}/{step}"
        os.mkdir(folder)
        with open(f"{folder}/step", "w") as file:
            file.write(str(step))
        print(json.dumps({"step": step, "checkpoint": str(step)}))
    if "waits" in habits and [step] == rungs[earlier : earlier + 1]:
        time.sleep(600)

with open(f"{os.environ['FAIRSWEEP_CHECKPOINT_DIR']}/model", "w") as file:
    file.write(f"{side} {rate} {seed}")
print(json.dumps({"weights": "model"}))
print(json.dumps({"step": last, "test_loss": loss + 1}))
