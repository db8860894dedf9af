"""`bert` and `fourier`, with the trainer's names for their parameters. The token 0 is padding."""

import torch
from cases import Json
from torch import Tensor, nn
from torch.nn import functional

from .parts import normal

EPSILON = 1e-12
DROPOUT = 0.1
KNOTS = 8


class Block(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width, hidden = options["width"], options["ffn"]
        self.dropout = nn.Dropout(DROPOUT)
        self.norm = nn.LayerNorm(width, EPSILON)
        self.ffn = nn.ModuleDict(
            {
                "up": nn.Linear(width, hidden),
                "down": nn.Linear(hidden, width),
                "norm": nn.LayerNorm(width, EPSILON),
            }
        )

    def mix(self, x: Tensor, present: Tensor) -> Tensor:
        raise NotImplementedError

    def forward(self, x: Tensor, present: Tensor) -> Tensor:
        x = self.norm(x + self.dropout(self.mix(x, present)))
        change = self.ffn["down"](functional.gelu(self.ffn["up"](x)))
        y: Tensor = self.ffn["norm"](x + self.dropout(change))
        return y


class AttentionBlock(Block):
    def __init__(self, options: Json, context: int) -> None:
        super().__init__(options)
        self.heads = options["heads"]
        self.qkv = nn.Linear(options["width"], 3 * options["width"])
        self.out = nn.Linear(options["width"], options["width"])

    def mix(self, x: Tensor, present: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        seen = functional.scaled_dot_product_attention(
            query, key, value, present[:, None, None], DROPOUT if self.training else 0.0
        )
        y: Tensor = self.out(seen.transpose(1, 2).flatten(2))
        return y


class FourierBlock(Block):
    """The filter is a circular convolution. For short examples that is faster as a product."""

    def __init__(self, options: Json, context: int) -> None:
        super().__init__(options)
        self.filter = normal(0.02, 2, options["width"], KNOTS)
        knots = torch.eye(KNOTS, dtype=torch.float64)[None]
        gains = functional.interpolate(knots, context // 2 + 1, mode="linear", align_corners=True)
        responses = torch.fft.irfft(torch.cat([gains + 0j, gains * 1j]), context)
        self.responses = nn.Buffer(responses.float(), persistent=False)
        places = torch.arange(context)
        self.lags = nn.Buffer((places - places[:, None]) % context, persistent=False)

    def mix(self, x: Tensor, present: Tensor) -> Tensor:
        time = x.shape[1]
        matrices = (self.filter @ self.responses).sum(0)[:, self.lags[:time, :time]]
        signals = (x * present[..., None]).permute(2, 0, 1).contiguous()
        return torch.bmm(signals, matrices).permute(1, 2, 0)


class Classifier(nn.Module):
    def __init__(self, family: str, options: Json, vocabulary: int, context: int, classes: int):
        super().__init__()
        width = options["width"]
        self.pools_first = family == "bert"
        block = AttentionBlock if family == "bert" else FourierBlock
        self.tokens, self.positions, self.types = (
            normal(0.02, rows, width) for rows in (vocabulary, context, 2)
        )
        self.embedding_norm = nn.LayerNorm(width, EPSILON)
        self.dropout = nn.Dropout(DROPOUT)
        self.blocks = nn.ModuleList(block(options, context) for _ in range(options["layers"]))
        self.pooler, self.classifier = nn.Linear(width, width), nn.Linear(width, classes)

    def forward(self, tokens: Tensor) -> Tensor:
        """[batch, 1, classes]."""
        present = tokens != 0
        x = functional.embedding(tokens, self.tokens)
        x = x + (self.positions[: tokens.shape[1]] + self.types[0])
        x = self.dropout(self.embedding_norm(x))
        for block in self.blocks:
            x = block(x, present)
        if self.pools_first:
            x = x[:, :1]
        else:
            x = (x * (present / present.sum(1, keepdim=True))[..., None]).sum(1, keepdim=True)
        logits: Tensor = self.classifier(self.dropout(self.pooler(x).tanh()))
        return logits
