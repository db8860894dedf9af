"""`decoder` and `hypersurface`, with the trainer's names for their parameters."""

import torch
from cases import Json
from torch import Tensor, nn
from torch.nn import functional

from .byte_level import attend
from .parts import fan_in, normal

EPSILON = 1e-6


class Block(nn.Module):
    def __init__(self, options: Json) -> None:
        super().__init__()
        width, hidden = options["width"], options["ffn"]
        self.heads, self.loops = options["heads"], options.get("loops", 1)
        self.norm = nn.RMSNorm(width, EPSILON)
        self.qkv, self.out = fan_in(3 * width, width), fan_in(width, width)
        self.ffn = nn.ParameterDict(
            {
                "norm": nn.RMSNorm(width, EPSILON),
                "up": fan_in(2 * hidden, width),
                "down": fan_in(width, hidden),
            }
        )

    def prepare(self, embeddings: Tensor) -> list[tuple[Tensor, ...]]:
        """For qkv, out, up and down, what `product` needs in all loops."""
        return [(self.qkv,), (self.out,), (self.ffn["up"],), (self.ffn["down"],)]

    def product(self, x: Tensor, matrix: tuple[Tensor, ...], loop: int) -> Tensor:
        return functional.linear(x, matrix[0])

    def forward(self, x: Tensor, embeddings: Tensor) -> Tensor:
        qkv, out, up, down = self.prepare(embeddings)
        for loop in range(self.loops):
            parts = self.product(self.norm(x), qkv, loop).view(*x.shape[:2], 3, self.heads, -1)
            query, key, value = parts.unbind(2)
            query, key = (functional.rms_norm(p, p.shape[-1:], eps=EPSILON) for p in (query, key))
            x = x + self.product(attend(query, key, value).reshape(x.shape), out, loop)
            gate, value = self.product(self.ffn["norm"](x), up, loop).chunk(2, -1)
            x = x + self.product(functional.silu(gate) * value, down, loop)
        return x


class Axis(nn.Module):
    """Of triangle waves."""

    def __init__(self, points: int, waves: int) -> None:
        super().__init__()
        self.frequency, self.phase = normal(1, waves), normal(1, waves)
        self.places = nn.Buffer(torch.linspace(-1, 1, points).unsqueeze(1), persistent=False)

    def forward(self) -> Tensor:
        return 1 - 4 * (torch.addcmul(self.phase, self.places, self.frequency) % 1 - 0.5).abs()


class Surface(nn.Module):
    def __init__(self, rows: int, columns: int, loops: int, waves: int) -> None:
        super().__init__()
        self.amplitude = normal(0.02, waves)
        self.row, self.column, self.loop = (Axis(n, waves) for n in (rows, columns, loops))

    def forward(self) -> tuple[Tensor, Tensor]:
        """[rows, waves], and [loops, waves, columns]."""
        return self.row(), (self.loop() * self.amplitude).unsqueeze(-1) * self.column().T


class Modulation(nn.Module):
    def __init__(self, width: int, waves: int) -> None:
        super().__init__()
        self.forget, self.input = nn.Linear(width, width), nn.Linear(width, width)
        self.value, self.out = fan_in(width, width), fan_in(waves, width)
        self.state_norm, self.out_norm = nn.RMSNorm(width, EPSILON), nn.RMSNorm(waves, EPSILON)

    def forward(self, x: Tensor) -> Tensor:
        """Scans by doubling, which takes few calls at a short context."""
        keep = self.forget(x).sigmoid()
        states = self.input(x).sigmoid() * functional.linear(x, self.value)
        span = 1
        while span < x.shape[1]:
            states = torch.addcmul(states, keep, functional.pad(states, (0, 0, span, -span)))
            keep = keep * functional.pad(keep, (0, 0, span, -span))
            span *= 2
        scale: Tensor = 1 + self.out_norm(functional.linear(self.state_norm(states), self.out))
        return scale


class SurfaceBlock(Block):
    def __init__(self, options: Json) -> None:
        super().__init__(options)
        width, hidden, waves = options["width"], options["ffn"], options["waves"]
        shapes = {"attention": (width, width), "up": (2 * hidden, width), "down": (width, hidden)}
        self.surface = nn.ModuleDict({n: Surface(*s, self.loops, waves) for n, s in shapes.items()})
        self.surface["attention"].matrix = Axis(4, waves)
        self.modulation = Modulation(width, waves) if options.get("modulation") else None

    def prepare(self, embeddings: Tensor) -> list[tuple[Tensor, ...]]:
        """Without modulation, each loop's change is added to the matrix, which is far cheaper."""
        rows, columns = self.surface["attention"]()
        qkv, out = (self.surface["attention"].get_submodule("matrix")()[:, None] * rows).split(3)
        factors = [(qkv.flatten(0, 1), columns), (out[0], columns)]
        factors += [self.surface["up"](), self.surface["down"]()]
        pairs = zip(super().prepare(embeddings), factors, strict=True)
        if self.modulation is None:
            return [(base, *(base + rows @ columns[1:])) for (base,), (rows, columns) in pairs]
        scale = self.modulation(embeddings)
        return [(base, scale, rows, *columns[1:]) for (base,), (rows, columns) in pairs]

    def product(self, x: Tensor, matrix: tuple[Tensor, ...], loop: int) -> Tensor:
        if self.modulation is None or loop == 0:
            return functional.linear(x, matrix[loop])
        base, scale, rows = matrix[:3]
        waves = functional.linear(x, matrix[2 + loop]) * scale
        return functional.linear(x, base) + functional.linear(waves, rows)


class Looped(nn.Module):
    def __init__(self, family: str, options: Json, vocabulary: int) -> None:
        super().__init__()
        block = Block if family == "decoder" else SurfaceBlock
        self.tokens = fan_in(vocabulary, options["width"])
        self.blocks = nn.ModuleList(block(options) for _ in range(options["layers"]))
        self.final_norm = nn.RMSNorm(options["width"], EPSILON)

    def forward(self, tokens: Tensor) -> Tensor:
        x = embeddings = functional.embedding(tokens, self.tokens)
        for block in self.blocks:
            x = block(x, embeddings)
        return functional.linear(self.final_norm(x), self.tokens)
