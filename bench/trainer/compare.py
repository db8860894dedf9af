"""Times the trainer beside eager and compiled PyTorch, and exits 1 if a target is missed."""

import argparse
import os
import re
import sys
from pathlib import Path

import torch
from cases import DEFAULT_GROUPS, GROUPS, NAMES, select
from micro_batches import Tuner
from peer_training import configure_pytorch
from rounds import GPU_RUN_STEPS, Contest
from table import Table
from trainer_process import start_trainer

CACHE = Path(__file__).resolve().parents[2] / "build" / "trainer-bench"
ROUNDS = 5
QUICK_ROUNDS = 2


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trainer", type=Path, help="the fairsweep-trainer program")
    parser.add_argument(
        "names",
        nargs="*",
        default=DEFAULT_GROUPS,
        help=f"groups or models (default: {' '.join(DEFAULT_GROUPS)}), of {', '.join(NAMES)}",
    )
    parser.add_argument(
        "--device",
        default="cpu",
        help="cpu (default), cuda or cuda:N; a GPU is compared with eager PyTorch, with no target",
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help=f"{QUICK_ROUNDS} rounds beside eager PyTorch alone, with no target",
    )
    arguments = parser.parse_intermixed_args()
    if not (arguments.trainer.is_file() and os.access(arguments.trainer, os.X_OK)):
        parser.error(f"{arguments.trainer} is not a program")
    for name in arguments.names:
        if name not in NAMES:
            parser.error(f"there is no group or model '{name}'; there are {', '.join(NAMES)}")
    if arguments.device != "cpu":
        gpu = re.fullmatch(r"cuda(?::(\d+))?", arguments.device)
        if not gpu or int(gpu[1] or 0) >= torch.cuda.device_count():
            parser.error(f"this PyTorch has no device '{arguments.device}'")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    on_cpu = arguments.device == "cpu"
    judged = on_cpu and not arguments.quick
    modes = ["eager", "compiled"] if judged else ["eager"]
    rounds = QUICK_ROUNDS if arguments.quick else ROUNDS
    unit = "tokens a second" if on_cpu else f"runs of {GPU_RUN_STEPS} steps an hour"
    if on_cpu:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # The trainer inherits it.
    configure_pytorch(CACHE)
    tuner = Tuner(arguments.device, CACHE)
    print(f"PyTorch {torch.__version__} on {tuner.hardware()}; medians of {rounds} rounds")

    met = True
    with start_trainer(arguments.trainer, arguments.device) as trainer:
        contest = Contest(trainer, tuner, modes, rounds)
        for name, cases in select(arguments.names).items():
            table = Table(f"{name}: {unit}", modes)
            for case in cases:
                table.add(case.name, contest.measure(case))
            table.add_mean()
            if judged:
                met &= table.judge(GROUPS[name])
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
