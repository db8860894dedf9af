"""`hypersurface` builds each ΔW in full here: under modulation, one for every position."""

import math

import torch
from torch import Tensor, nn

from .dropout import Noise
from .model import Json, Model, Shape, causal_scores, matrix


def normalize(x: Tensor) -> Tensor:
    return x.float() / torch.sqrt(x.float().square().mean(-1, keepdim=True) + 1e-6)


class RmsNorm(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.weight = matrix(width)

    def forward(self, x: Tensor) -> Tensor:
        return normalize(x) * self.weight


class Block(nn.Module):
    default_loops = 1

    def __init__(self, options: Json) -> None:
        super().__init__()
        width = options["width"]
        hidden = options.get("ffn", 3 * width)
        self.heads = options.get("heads", 4)
        self.loops = options.get("loops", self.default_loops)
        self.norm = RmsNorm(width)
        self.qkv = matrix(3 * width, width)
        self.out = matrix(width, width)
        self.ffn = nn.Module()
        self.ffn.norm = RmsNorm(width)
        self.ffn.up = matrix(2 * hidden, width)
        self.ffn.down = matrix(width, hidden)

    def matrices(self, loop: int, embeddings: Tensor) -> list[Tensor]:
        """Q, K, V, O, up and down."""
        return [*self.qkv.chunk(3), self.out, self.ffn.up, self.ffn.down]

    def forward(self, x: Tensor, embeddings: Tensor) -> Tensor:
        def times(weight: Tensor, x: Tensor) -> Tensor:
            return torch.einsum("...rc,...c->...r", weight, x)

        for loop in range(self.loops):
            *qkv, out, up, down = self.matrices(loop, embeddings)
            parts = (times(weight, self.norm(x)).chunk(self.heads, -1) for weight in qkv)
            heads = [
                causal_scores(normalize(query), normalize(key)).softmax(-1) @ value
                for query, key, value in zip(*parts, strict=True)
            ]
            x = x + times(out, torch.cat(heads, -1))
            gate, value = times(up, self.ffn.norm(x)).chunk(2, -1)
            x = x + times(down, gate * torch.sigmoid(gate) * value)
        return x


class Axis(nn.Module):
    def __init__(self, waves: int, sine: bool) -> None:
        super().__init__()
        self.sine = sine
        self.frequency, self.phase = matrix(waves), matrix(waves)

    def forward(self, points: int) -> Tensor:
        u = torch.tensor([2 * i / max(points - 1, 1) - 1 for i in range(points)])
        z = self.frequency[:, None] * u + self.phase[:, None]
        return torch.sin(2 * math.pi * z) if self.sine else 1 - 4 * (z % 1 - 0.5).abs()


class Surface(nn.Module):
    def __init__(self, waves: int, sine: bool) -> None:
        super().__init__()
        self.amplitude = matrix(waves)
        self.row, self.column, self.loop = (Axis(waves, sine) for _ in range(3))

    def forward(self, base: Tensor, loop: int, loops: int, scale: Tensor) -> Tensor:
        """W + ΔW, with each wave times `scale`, which is [..., waves]."""
        terms = self.row(base.shape[0])[:, :, None] * self.column(base.shape[1])[:, None, :]
        heights = self.amplitude * self.loop(loops)[:, loop] * scale
        with torch.autocast("cpu", enabled=False):
            return base + torch.tensordot(heights, terms, 1)


class Recurrence(nn.Module):
    def __init__(self, width: int, outputs: int) -> None:
        super().__init__()
        self.forget, self.input = nn.Linear(width, width), nn.Linear(width, width)
        self.value, self.out = matrix(width, width), matrix(outputs, width)
        self.state_norm = RmsNorm(width)

    def forward(self, x: Tensor) -> Tensor:
        keep, admit = (torch.sigmoid(gate(x).float()) for gate in (self.forget, self.input))
        fresh = admit * (x @ self.value.T)
        states = [fresh[:, 0]]
        for t in range(1, x.shape[1]):
            states.append(keep[:, t] * states[-1] + fresh[:, t])
        return self.state_norm(torch.stack(states, 1)) @ self.out.T


class Modulation(Recurrence):
    def __init__(self, width: int, waves: int) -> None:
        super().__init__(width, waves)
        self.out_norm = RmsNorm(waves)

    def forward(self, x: Tensor) -> Tensor:
        return self.out_norm(super().forward(x))


class BlockWithoutSurface(Block):
    default_loops = 8

    def __init__(self, options: Json) -> None:
        super().__init__(options)
        width = options["width"]
        self.modulation = Recurrence(width, width) if options.get("modulation") else None

    def forward(self, x: Tensor, embeddings: Tensor) -> Tensor:
        if self.modulation:
            x = x + self.modulation(embeddings)
        return super().forward(x, embeddings)


class SurfaceBlock(Block):
    default_loops = 8

    def __init__(self, options: Json) -> None:
        super().__init__(options)
        waves, sine = options.get("waves", 256), options.get("surface") == "sine"
        self.surface = nn.ModuleDict({n: Surface(waves, sine) for n in ["attention", "up", "down"]})
        self.surface.attention.matrix = Axis(waves, sine)
        self.modulation = Modulation(options["width"], waves) if options.get("modulation") else None

    def matrices(self, loop: int, embeddings: Tensor) -> list[Tensor]:
        bases = super().matrices(loop, embeddings)
        if loop == 0:
            return bases
        scale = 1 + self.modulation(embeddings) if self.modulation else 1
        surfaces = [self.surface.attention] * 4 + [self.surface.up, self.surface.down]
        selectors = [*self.surface.attention.matrix(4).T, 1, 1]
        return [
            surface(base, loop, self.loops, selector * scale)
            for base, surface, selector in zip(bases, surfaces, selectors, strict=True)
        ]


class Decoder(Model):
    def block(self, options: Json) -> Block:
        return Block(options)

    def __init__(self, options: Json, shape: Shape) -> None:
        super().__init__()
        if options.get("embedding") == "frozen":
            self.register_buffer("tokens", torch.empty(shape.vocabulary, options["width"]))
        else:
            self.tokens = matrix(shape.vocabulary, options["width"])
        self.blocks = nn.ModuleList(self.block(options) for _ in range(options["layers"]))
        self.final_norm = RmsNorm(options["width"])

    def forward(self, rows: list[Tensor], noise: Noise | None) -> Tensor:
        x = embeddings = self.tokens[torch.stack(rows)]
        for block in self.blocks:
            x = block(x, embeddings)
        return self.final_norm(x) @ self.tokens.T


class Hypersurface(Decoder):
    def block(self, options: Json) -> Block:
        return (BlockWithoutSurface if options.get("surface") == "none" else SurfaceBlock)(options)
