"""Initial weights."""

import math

import torch
from torch import nn


def normal(deviation: float, *shape: int) -> nn.Parameter:
    return nn.Parameter(torch.randn(shape) * deviation)


def fan_in(*shape: int) -> nn.Parameter:
    return normal(1 / math.sqrt(shape[-1]), *shape)
