"""Families as a careful PyTorch user would write them for speed, with the trainer's initialisation.

They use the fused attention and norms that PyTorch has, and batch what can be batched.
"""

from cases import Case
from torch import nn

from .byte_level import ByteLevel
from .cw_node import CwNode


def build_model(case: Case) -> nn.Module:
    """From tokens to logits."""
    shape = (case.options, case.workload.vocabulary, case.workload.context)
    return CwNode(*shape) if case.family == "cw_node" else ByteLevel(case.family, *shape)
