"""Each example goes through alone, so there is no padding to mask."""

import math

import torch
from torch import Tensor, nn

from .dropout import Dropout, Noise
from .model import Json, Model, Shape, gelu, matrix

EPSILON = 1e-12


class Block(nn.Module):
    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__()
        width = options["width"]
        hidden = options.get("ffn", 4 * width)
        self.norm = nn.LayerNorm(width, EPSILON)
        self.ffn = nn.ModuleDict(
            {
                "up": nn.Linear(width, hidden),
                "down": nn.Linear(hidden, width),
                "norm": nn.LayerNorm(width, EPSILON),
            }
        )

    def forward(self, x: Tensor, dropout: Dropout) -> Tensor:
        x = self.norm(x + dropout(self.mix(x, dropout)))
        return self.ffn.norm(x + dropout(self.ffn.down(gelu(self.ffn.up(x)))))


class AttentionBlock(Block):
    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__(options, shape)
        self.heads = options.get("heads", 2)
        self.qkv = nn.Linear(options["width"], 3 * options["width"])
        self.out = nn.Linear(options["width"], options["width"])

    def mix(self, x: Tensor, dropout: Dropout) -> Tensor:
        query, key, value = (torch.stack(p.chunk(self.heads, -1)) for p in self.qkv(x).chunk(3, -1))
        shares = (query @ key.mT / math.sqrt(query.shape[-1])).float().softmax(-1)
        return self.out(torch.cat(list(dropout(shares) @ value), -1))


class FourierBlock(Block):
    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__(options, shape)
        self.context = shape.context
        self.filter = matrix(2, options["width"], options.get("knots", 8))

    def mix(self, x: Tensor, dropout: Dropout) -> Tensor:
        """The transform and its inverse as sums. A bin stands for its mirror image too."""
        bins = torch.arange(self.context // 2 + 1, dtype=torch.float64)
        gains = nn.functional.interpolate(
            self.filter.double(), len(bins), mode="linear", align_corners=True
        )
        turns = torch.exp(-2j * math.pi * torch.outer(bins, torch.arange(len(x))) / self.context)
        spectrum = (turns @ x.cdouble()) * torch.complex(*gains).T
        copies = torch.where((bins == 0) | (2 * bins == self.context), 1, 2)
        return ((turns.conj().T * copies) @ spectrum).real.float() / self.context


class Encoder(Model):
    block: type[Block]

    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__()
        width = options["width"]
        self.rate = options.get("dropout_percent", 10) / 100
        self.tokens = matrix(shape.vocabulary, width)
        self.positions = matrix(shape.context, width)
        self.types = matrix(2, width)
        self.embedding_norm = nn.LayerNorm(width, EPSILON)
        self.blocks = nn.ModuleList(self.block(options, shape) for _ in range(options["layers"]))
        self.pooler = nn.Linear(width, width)
        self.classifier = nn.Linear(width, shape.classes)

    def forward(self, rows: list[Tensor], noise: Noise | None) -> Tensor:
        return torch.stack(
            [self.classify(row, Dropout(noise, i, self.rate)) for i, row in enumerate(rows)]
        )

    def classify(self, tokens: Tensor, dropout: Dropout) -> Tensor:
        x = self.tokens[tokens] + self.positions[: len(tokens)] + self.types[0]
        x = dropout(self.embedding_norm(x))
        for block in self.blocks:
            x = block(x, dropout)
        return self.classifier(dropout(torch.tanh(self.pooler(self.pool(x)))))


class Bert(Encoder):
    block = AttentionBlock

    def pool(self, x: Tensor) -> Tensor:
        return x[0]


class Fourier(Encoder):
    block = FourierBlock

    def pool(self, x: Tensor) -> Tensor:
        return x.mean(0)
