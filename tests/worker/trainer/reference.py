"""The families and their training in ordinary PyTorch, written to be obviously right.

Everything takes its slowest and plainest form, so that it shares no trick with the trainer: the
recurrence is a loop, attention is a dense masked matrix, and a batch is never split.
"""

import math
from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

type Json = dict[str, Any]

VOCABULARY = 256


class Ternarize(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, weight: Tensor) -> Tensor:
        scale = max(weight.abs().mean().item(), 1e-5)
        return scale * torch.clamp(torch.round(weight / scale), -1, 1)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> Tensor:
        return gradient


def matrix(rows: int, columns: int) -> nn.Parameter:
    return nn.Parameter(torch.empty(rows, columns))


def causal_scores(query: Tensor, key: Tensor) -> Tensor:
    scores = query @ key.transpose(-1, -2) / math.sqrt(query.shape[-1])
    time = torch.arange(query.shape[-2])
    return scores.masked_fill(time[None, :] > time[:, None], -math.inf)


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
        h = self.norm(x) @ self.up.T
        return (h * (1 + torch.erf(h / math.sqrt(2))) / 2) @ self.down.T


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


class LanguageModel(nn.Module):
    """Starts out uninitialised: load a state into it."""

    def __init__(self, family: str, options: Json, context: int) -> None:
        super().__init__()
        width = options["width"]
        learned = family == "transformer" and options.get("positions", "learned") == "learned"
        self.quantize_positions = options.get("quantize_positions", False)
        self.tokens = matrix(VOCABULARY, width)
        self.positions = matrix(context, width) if learned else None
        self.blocks = nn.Sequential(*(BLOCKS[family](options) for _ in range(options["layers"])))
        self.final_norm = nn.LayerNorm(width)
        self.head = matrix(VOCABULARY, width)

    def forward(self, tokens: Tensor) -> Tensor:
        x = self.tokens[tokens]
        if self.positions is not None:
            x = x + self.positions
        return self.final_norm(self.blocks(x)) @ self.head.T

    def logits(self, windows: Tensor, precision: str) -> Tensor:
        quantized = {
            name: Ternarize.apply(weight)
            for name, weight in self.named_parameters()
            if precision == "ternary"
            and weight.dim() == 2
            and (name != "positions" or self.quantize_positions)
        }
        with torch.autocast("cpu", torch.bfloat16, enabled=precision == "bf16"):
            return torch.func.functional_call(self, quantized, windows[:, :-1]).float()

    def loss(self, windows: Tensor, precision: str) -> Tensor:
        logits = self.logits(windows, precision)
        return functional.cross_entropy(logits.transpose(1, 2), windows[:, 1:])


def learning_rates(recipe: Json, peak: float, steps: int) -> list[float]:
    warmup = math.floor(recipe["warmup"] * steps + 0.5)
    floor = peak * recipe["final_lr_ratio"]
    height = {
        "cosine": lambda progress: math.cos(progress * math.pi / 2) ** 2,
        "linear": lambda progress: 1 - progress,
        "constant": lambda progress: 1,
    }[recipe["lr_curve"]]
    rising = [peak * n / warmup for n in range(1, warmup + 1)]
    falling = [floor + (peak - floor) * height(n / (steps - warmup)) for n in range(steps - warmup)]
    return rising + falling


def train(model: LanguageModel, recipe: Json, batches: list[Tensor]) -> Iterator[dict[str, float]]:
    """Yields each step's metrics, under the trainer's names."""
    if cut := recipe.get("stage1_steps"):
        stages = [
            ("fp32", recipe["lr"], batches[:cut]),
            ("ternary", recipe["stage2_lr"], batches[cut:]),
        ]
    else:
        stages = [(recipe["precision"], recipe["lr"], batches)]

    for precision, peak, stage in stages:
        optimizer = torch.optim.AdamW(
            model.parameters(), betas=tuple(recipe["betas"]), weight_decay=recipe["weight_decay"]
        )
        for windows, lr in zip(stage, learning_rates(recipe, peak, len(stage)), strict=True):
            optimizer.zero_grad()
            loss = model.loss(windows, precision)
            loss.backward()
            norm = nn.utils.clip_grad_norm_(model.parameters(), recipe["clip"] or math.inf)
            optimizer.param_groups[0]["lr"] = lr
            optimizer.step()
            yield {"train_loss": loss.item(), "lr": lr, "grad_norm": norm.item()}
