"""`transformer`, `routed` and `gated_ssm`."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from .dropout import Noise
from .model import Json, Model, Shape, causal_scores, gelu, matrix


def rotate(x: Tensor) -> Tensor:
    """Rotary positions, as a product with unit complex numbers."""
    time, size = x.shape[-2:]
    angles = torch.tensor(
        [[t * 10000 ** (-2 * i / size) for i in range(size // 2)] for t in range(time)],
        dtype=torch.float64,
    )
    turned = torch.complex(*x.double().chunk(2, -1)) * torch.exp(1j * angles)
    return torch.cat([turned.real, turned.imag], -1).float()


class Recurrence(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.a, self.b, self.c = (nn.Parameter(torch.empty(width)) for _ in range(3))

    def forward(self, x: Tensor) -> Tensor:
        state = torch.zeros(x.shape[0], x.shape[2])
        outputs = []
        for now in x.unbind(1):
            state = torch.tanh(self.a) * state + self.b * now
            outputs.append(self.c * state)
        return torch.stack(outputs, 1)


class FeedForward(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.up = matrix(hidden, width)
        self.down = matrix(width, hidden)

    def forward(self, x: Tensor) -> Tensor:
        return gelu(self.norm(x) @ self.up.T) @ self.down.T


class SparseAttention(nn.Module):
    def __init__(self, width: int, head_width: int, top_k: int) -> None:
        super().__init__()
        self.top_k = top_k
        self.query = matrix(head_width, width)
        self.key = matrix(head_width, width)
        self.value = matrix(width, width)

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = ((x @ w.T).float() for w in (self.query, self.key, self.value))
        with torch.autocast("cpu", enabled=False):
            scores = causal_scores(query, key)
            rank = scores.argsort(dim=-1, descending=True).argsort(dim=-1)
            return scores.masked_fill(rank >= self.top_k, -math.inf).softmax(-1) @ value


class TransformerBlock(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width = options["width"]
        self.heads = options.get("heads", 4)
        self.rope = options.get("positions") == "rope"
        self.norm = nn.LayerNorm(width)
        self.qkv = matrix(3 * width, width)
        self.out = matrix(width, width)
        self.ffn = FeedForward(width, options.get("ffn", 4 * width))

    def forward(self, x: Tensor) -> Tensor:
        parts = (self.norm(x) @ self.qkv.T).chunk(3, -1)
        heads = []
        for query, key, value in zip(*(part.chunk(self.heads, -1) for part in parts), strict=True):
            if self.rope:
                query, key = rotate(query), rotate(key)
            heads.append(causal_scores(query, key).softmax(-1) @ value)
        x = x + torch.cat(heads, -1) @ self.out.T
        return x + self.ffn(x)


class RoutedBlock(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width = options["width"]
        everything = ["conv", "recurrence", "sparse"]
        self.pathways = [name for name in everything if name in options.get("pathways", everything)]
        self.mean_shares: dict[str, float] = {}
        self.norm = nn.LayerNorm(width)
        self.router = matrix(len(self.pathways), width) if len(self.pathways) > 1 else None
        if "conv" in self.pathways:
            self.conv = matrix(width, options.get("kernel", 5))
        if "recurrence" in self.pathways:
            self.recurrence = Recurrence(width)
        if "sparse" in self.pathways:
            head_width, top_k = options.get("head_width", 16), options.get("top_k", 4)
            self.sparse = SparseAttention(width, head_width, top_k)

    @torch.autocast("cpu", enabled=False)
    def convolve(self, x: Tensor) -> Tensor:
        width, kernel = self.conv.shape
        y = functional.conv1d(
            x.transpose(1, 2), self.conv.unsqueeze(1), padding=kernel - 1, groups=width
        )
        return y[:, :, : x.shape[1]].transpose(1, 2)

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm(x)
        shares = torch.ones(1) if self.router is None else (n @ self.router.T).float().softmax(-1)
        for name, share in zip(self.pathways, shares.unbind(-1), strict=True):
            pathway = self.convolve if name == "conv" else self.get_submodule(name)
            x = x + share.unsqueeze(-1) * pathway(n)
            self.mean_shares[name] = share.mean().item()
        return x


class GatedSsmBlock(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width = options["width"]
        self.norm = nn.LayerNorm(width)
        self.input, self.gate, self.out = (matrix(width, width) for _ in range(3))
        self.recurrence = Recurrence(width)
        self.ffn = FeedForward(width, options.get("ffn", 2 * width))

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm(x)
        gate = n @ self.gate.T
        x = x + (self.recurrence(n @ self.input.T) * gate * torch.sigmoid(gate)) @ self.out.T
        return x + self.ffn(x)


BLOCKS = {"transformer": TransformerBlock, "routed": RoutedBlock, "gated_ssm": GatedSsmBlock}


class ByteLevel(Model):
    def __init__(self, family: str, options: Json, shape: Shape) -> None:
        super().__init__()
        width = options["width"]
        learned = family == "transformer" and options.get("positions", "learned") == "learned"
        self.quantize_positions = options.get("quantize_positions", False)
        self.tokens = matrix(shape.vocabulary, width)
        self.positions = matrix(shape.context, width) if learned else None
        self.blocks = nn.Sequential(*(BLOCKS[family](options) for _ in range(options["layers"])))
        self.final_norm = nn.LayerNorm(width)
        self.head = matrix(shape.vocabulary, width)

    def forward(self, rows: list[Tensor], noise: Noise | None) -> Tensor:
        x = self.tokens[torch.stack(rows)]
        if self.positions is not None:
            x = x + self.positions
        return self.final_norm(self.blocks(x)) @ self.head.T

    def is_ternary(self, name: str, weight: Tensor) -> bool:
        return self.quantize_positions if name == "positions" else super().is_ternary(name, weight)
