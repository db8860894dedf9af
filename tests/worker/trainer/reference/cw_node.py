import torch
from torch import Tensor, nn
from torch.nn import functional

from .dropout import Noise
from .model import Json, Model, Shape, causal_scores, gelu, matrix


class External(nn.Module):
    def __init__(self, width: int, hidden: int, depth: int) -> None:
        super().__init__()
        self.input = nn.Linear(width, hidden)
        self.hidden = nn.ModuleList(nn.Linear(hidden, hidden) for _ in range(depth - 1))
        self.norms = nn.ModuleList(nn.LayerNorm(hidden) for _ in range(depth - 1))
        self.output = nn.Linear(hidden, width)

    def forward(self, x: Tensor) -> Tensor:
        h = gelu(self.input(x))
        for layer, norm in zip(self.hidden, self.norms, strict=True):
            h = h + gelu(norm(layer(h).float()))
        return self.output(h)


class PerChannel(nn.Module):
    """A weight and a bias for each channel."""

    def __init__(self, channels: int, *shape: int) -> None:
        super().__init__()
        self.weight = matrix(channels, *shape)
        self.bias = matrix(channels, shape[0])

    def linear(self, channel: int, x: Tensor) -> Tensor:
        return functional.linear(x, self.weight[channel], self.bias[channel])

    def norm(self, channel: int, x: Tensor) -> Tensor:
        weight, bias = self.weight[channel], self.bias[channel]
        return functional.layer_norm(x.float(), weight.shape, weight, bias)


class Internal(nn.Module):
    def __init__(self, width: int, hidden: int, depth: int) -> None:
        super().__init__()
        self.input = PerChannel(width, hidden, 1)
        self.hidden = nn.ModuleList(PerChannel(width, hidden, hidden) for _ in range(depth - 1))
        self.norms = nn.ModuleList(PerChannel(width, hidden) for _ in range(depth - 1))
        self.output = PerChannel(width, 1, hidden)

    def forward(self, x: Tensor) -> Tensor:
        outputs = []
        for channel, scalar in enumerate(x.split(1, -1)):
            h = gelu(self.input.linear(channel, scalar))
            for layer, norm in zip(self.hidden, self.norms, strict=True):
                h = h + gelu(norm.norm(channel, layer.linear(channel, h)))
            outputs.append(self.output.linear(channel, h))
        return torch.cat(outputs, -1)


class Block(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width = options["width"]
        external, internal = options.get("external_width", 4 * width), options.get("internal_width")
        self.norm = nn.LayerNorm(width)
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        self.external = External(width, external, options.get("external_depth", 2))
        depth = options.get("internal_depth", 2)
        self.internal = Internal(width, internal, depth) if internal else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        query, key, value = self.qkv(self.norm(x.float())).chunk(3, -1)
        x = x + self.out(causal_scores(query, key).softmax(-1) @ value)
        return self.internal(self.external(x))


class CwNode(Model):
    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__()
        self.tokens = matrix(shape.vocabulary, options["width"])
        self.positions = matrix(shape.context, options["width"])
        self.blocks = nn.Sequential(*(Block(options) for _ in range(options["layers"])))
        self.head = matrix(shape.vocabulary, options["width"])

    def forward(self, rows: list[Tensor], noise: Noise | None) -> Tensor:
        return self.blocks(self.tokens[torch.stack(rows)] + self.positions) @ self.head.T
