"""Times the trainer beside eager and compiled PyTorch, and exits 1 if a target is missed."""

import argparse
import os
import re
import signal
import sys
from contextlib import nullcontext
from pathlib import Path

import torch
from cases import DEFAULT_GROUPS, GROUPS, NAMES, select
from micro_batches import Tuner
from peak import measure_peak
from peer_training import configure_pytorch
from rounds import GPU_RUN_STEPS, MODES, Contest
from table import Table
from trainer_process import start_trainer

CACHE = Path(__file__).resolve().parents[2] / "build" / "trainer-bench"
ROUNDS = 5
QUICK_ROUNDS = 2
# Libraries read these as they load.
AVX2_ONLY = {
    "FAIRSWEEP_KERNELS": "avx2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
}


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
    parser.add_argument("--avx2", action="store_true", help="hold the trainer and PyTorch to AVX2")
    parser.add_argument("--other", type=Path, help="another build of the trainer, to time as well")
    arguments = parser.parse_intermixed_args()
    for program in filter(None, [arguments.trainer, arguments.other]):
        if not (program.is_file() and os.access(program, os.X_OK)):
            parser.error(f"{program} is not a program")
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
    if arguments.avx2 and not AVX2_ONLY.items() <= os.environ.items():
        os.execve(sys.executable, sys.orig_argv, os.environ | AVX2_ONLY)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it cleans up.
    device = arguments.device
    on_cpu = device == "cpu"
    judged = on_cpu and not arguments.quick
    rounds = QUICK_ROUNDS if arguments.quick else ROUNDS
    unit = "tokens a second" if on_cpu else f"runs of {GPU_RUN_STEPS} steps an hour"
    if on_cpu:
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})  # The trainer inherits it.
    configure_pytorch(CACHE)
    tuner = Tuner(device, CACHE)
    print(f"PyTorch {torch.__version__} on {tuner.hardware()}; medians of {rounds} rounds")
    peak = measure_peak(CACHE) if judged else None
    if peak:
        print(f"The core's peak is {peak / 1e9:.0f} GFLOP/s in fp32")

    met = True
    with (
        start_trainer(arguments.trainer, device) as trainer,
        start_trainer(arguments.other, device) if arguments.other else nullcontext() as other,
    ):
        contest = Contest(trainer, other, tuner, rounds)
        for name, cases in select(arguments.names).items():
            group = GROUPS[name]
            rivals = [group.rival] if group.rival != "PyTorch" else MODES[: 2 if judged else 1]
            rivals += ["other"] if other else []
            table = Table(f"{name}: {unit}", rivals, peak)
            for case in cases:
                table.add(case.name, contest.measure(case, rivals))
            table.add_mean()
            if judged:
                is_wide = tuner.hardware() == "AVX512"
                is_wide &= name != "bf16" or torch.cpu._is_avx512_bf16_supported()
                target = group.avx512 if is_wide else group.other
                is_whole = len(cases) == len(group.cases)
                met &= table.judge(group.rival, target.mean if is_whole else None, target.lowest)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
