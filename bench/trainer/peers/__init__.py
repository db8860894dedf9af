"""Families as a careful PyTorch user would write them for speed, with the trainer's initialisation.

They use the fused attention and norms that PyTorch has, and batch what can be batched.
"""

from cases import Case
from torch import nn

from .byte_level import ByteLevel
from .classifiers import Classifier
from .cw_node import CwNode
from .looped import Looped


def build_model(case: Case) -> nn.Module:
    """From tokens to logits."""
    shape = (case.options, case.workload.vocabulary, case.workload.context)
    match case.family:
        case "cw_node":
            return CwNode(*shape)
        case "decoder" | "hypersurface":
            return Looped(case.family, *shape[:2])
        case "bert" | "fourier":
            return Classifier(case.family, *shape, case.workload.classes)
    return ByteLevel(case.family, *shape)
