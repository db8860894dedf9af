"""What all families share. A batch is a list of {"tokens": [...], "targets": [...]}."""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from .dropout import Noise

type Json = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    context: int
    classes: int = 0


class Ternarize(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, weight: Tensor) -> Tensor:
        scale = max(weight.abs().mean().item(), 1e-5)
        return scale * torch.clamp(torch.round(weight / scale), -1, 1)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return gradient


def matrix(*shape: int) -> nn.Parameter:
    return nn.Parameter(torch.empty(shape))


def gelu(x: Tensor) -> Tensor:
    return x * (1 + torch.erf(x / math.sqrt(2))) / 2


def causal_scores(query: Tensor, key: Tensor) -> Tensor:
    scores = query @ key.transpose(-1, -2) / math.sqrt(query.shape[-1])
    time = torch.arange(query.shape[-2])
    return scores.masked_fill(time[None, :] > time[:, None], -math.inf)


class Model(nn.Module):
    """A subclass's forward() takes each row's tokens, and the step's noise or None."""

    def is_ternary(self, name: str, weight: Tensor) -> bool:
        exempt = name in {"positions", "types"} or "norm" in name or name.endswith("bias")
        return weight.dim() > 1 and not exempt

    def logits(self, batch: list[Json], precision: str, noise: Noise | None = None) -> Tensor:
        quantized = {
            name: Ternarize.apply(weight)
            for name, weight in self.named_parameters()
            if precision == "ternary" and self.is_ternary(name, weight)
        }
        rows = [torch.tensor(sequence["tokens"]) for sequence in batch]
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
            return torch.func.functional_call(self, quantized, (rows, noise)).float()

    def loss(self, batch: list[Json], precision: str, noise: Noise | None = None) -> Tensor:
        logits = self.logits(batch, precision, noise)
        targets = torch.tensor([sequence["targets"] for sequence in batch])
        return functional.cross_entropy(logits.flatten(0, -2), targets.flatten())
