"""`cw_node`, with the internal pool as batched matrix products."""

import math

import torch
from cases import Json
from torch import Tensor, nn
from torch.nn import functional

from .parts import normal


def linear(inputs: int, outputs: int, deviation: float = 0.02) -> nn.Linear:
    layer = nn.Linear(inputs, outputs)
    nn.init.normal_(layer.weight, std=deviation)
    nn.init.zeros_(layer.bias)
    return layer


class InternalPool(nn.Module):
    """At the default depth of two."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.input = normal(1, width, 1, hidden)
        self.hidden = normal(1 / math.sqrt(4 * hidden), width, hidden, hidden)
        self.output = normal(1 / math.sqrt(hidden), width, 1, hidden)
        self.gain = nn.Parameter(torch.ones(width, 1, hidden))
        self.input_bias, self.hidden_bias, self.shift, self.output_bias = (
            nn.Parameter(torch.zeros(width, 1, size)) for size in (hidden, hidden, hidden, 1)
        )

    def forward(self, x: Tensor) -> Tensor:
        scalars = x.flatten(0, 1).T.contiguous().unsqueeze(-1)
        h = functional.gelu(torch.baddbmm(self.input_bias, scalars, self.input))
        n = functional.layer_norm(torch.baddbmm(self.hidden_bias, h, self.hidden), h.shape[-1:])
        h = h + functional.gelu(torch.addcmul(self.shift, n, self.gain))
        y = torch.baddbmm(self.output_bias, self.output, h.mT)  # Faster than a column.
        return y.squeeze(1).T.contiguous().view(x.shape)


class CwNodeBlock(nn.Module):
    def __init__(self, width: int, external: int, internal: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.qkv = linear(width, 3 * width)
        self.out = linear(width, width, deviation=0)
        self.input = linear(width, external)
        self.hidden = linear(external, external)
        self.hidden_norm = nn.LayerNorm(external)
        self.output = linear(external, width)
        self.internal = InternalPool(width, internal) if internal else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.qkv(self.norm(x)).unsqueeze(1).chunk(3, -1)
        seen = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        h = functional.gelu(self.input(x + self.out(seen.squeeze(1))))
        h = h + functional.gelu(self.hidden_norm(self.hidden(h)))
        y: Tensor = self.internal(self.output(h))
        return y


class CwNode(nn.Module):
    def __init__(self, options: Json, vocabulary: int, context: int) -> None:
        super().__init__()
        widths = [options[key] for key in ("width", "external_width", "internal_width")]
        self.tokens = normal(0.02, vocabulary, widths[0])
        self.positions = normal(0.02, context, widths[0])
        self.blocks = nn.Sequential(*(CwNodeBlock(*widths) for _ in range(options["layers"])))
        self.head = normal(0.02, vocabulary, widths[0])

    def forward(self, tokens: Tensor) -> Tensor:
        x = functional.embedding(tokens, self.tokens) + self.positions
        return functional.linear(self.blocks(x), self.head)
