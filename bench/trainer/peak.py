"""What the core can do at best, and how much of that a model's arithmetic needs."""

import os
import subprocess
from pathlib import Path

import torch
from cases import Case
from torch import nn


def measure_peak(cache: Path) -> float:
    """In fp32 operations a second, with the vectors that PyTorch is using."""
    lanes = {"AVX512": 16, "AVX2": 8}.get(torch.backends.cpu.get_cpu_capability(), 4)
    cache.mkdir(parents=True, exist_ok=True)
    program = cache / f"peak-{lanes}"
    flags = ["-O2", "-march=native", "-ffp-contract=fast", f"-DLANES={lanes}"]
    source = Path(__file__).with_suffix(".cc")
    subprocess.run([os.environ.get("CXX", "g++"), *flags, source, "-o", program], check=True)
    return float(subprocess.check_output([program]))


def flops_per_token(case: Case, model: nn.Module, length: float) -> float:
    """Of products alone, forwards and backwards. Masked scores do not count, nor does padding."""
    options, width = case.options, case.options["width"]
    blocks = model.get_submodule("blocks")
    matrices = sum(weight.numel() for weight in blocks.parameters() if weight.dim() > 1)
    # `routed` has gradients only for the few keys that it keeps.
    per_key = {"gated_ssm": 0, "routed": 16 / 6, "bert": 2 * width}.get(case.family, width)
    head = 0 if case.workload.classes else case.workload.vocabulary * width
    body = options.get("loops", 1) * (matrices + options["layers"] * length * per_key)
    return float(6 * (body + head))
