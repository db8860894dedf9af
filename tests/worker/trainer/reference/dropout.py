"""The trainer's dropout, from its definition in docs/internals/trainer.md."""

import math
from dataclasses import dataclass
from functools import reduce

import torch
from torch import Tensor

MASK = 2**64 - 1


def splitmix(key: int, index: int) -> int:
    bits = (key + (index + 1) * 0x9E3779B97F4A7C15) & MASK
    bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & MASK
    return bits ^ (bits >> 31)


@dataclass(frozen=True)
class Noise:
    seed: int
    step: int

    def factors(self, row: int, call: int, shape: tuple[int, ...], rate: float) -> Tensor:
        label = b"dropout"
        key = reduce(splitmix, [len(label), *label, self.step, row, call], self.seed)
        draws = [(splitmix(key, i) >> 11) / 2**53 for i in range(math.prod(shape))]
        return torch.tensor([(draw >= rate) / (1 - rate) for draw in draws]).view(shape)


class Dropout:
    """For one pass of one row."""

    def __init__(self, noise: Noise | None, row: int, rate: float) -> None:
        self.noise, self.row, self.rate = noise, row, rate
        self.calls = 0

    def __call__(self, x: Tensor) -> Tensor:
        if self.noise is None:
            return x
        self.calls += 1
        return x * self.noise.factors(self.row, self.calls - 1, x.shape, self.rate)
