"""`transformer`, `gated_ssm` and `routed`, with the trainer's names for their parameters."""

import math

import torch
from cases import Json
from torch import Tensor, nn
from torch.nn import functional

from .parts import fan_in
from .scan import scan


class FeedForward(nn.Module):
    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.up = fan_in(hidden, width)
        self.down = fan_in(width, hidden)

    def forward(self, x: Tensor) -> Tensor:
        hidden = functional.gelu(functional.linear(self.norm(x), self.up))
        return x + functional.linear(hidden, self.down)


class Rotation(nn.Module):
    """Rotary positions, for [batch, time, heads, channels]."""

    def __init__(self, context: int, size: int) -> None:
        super().__init__()
        angles = torch.outer(torch.arange(context), 1e4 ** (-torch.arange(0, size, 2) / size))
        self.cosines = nn.Buffer(angles.cos().repeat(1, 2).unsqueeze(1), persistent=False)
        sines = torch.cat([-angles.sin(), angles.sin()], -1)
        self.sines = nn.Buffer(sines.unsqueeze(1), persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return torch.addcmul(x * self.cosines, x.roll(x.shape[-1] // 2, -1), self.sines)


def attend(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    """Each is [batch, time, heads, channels]."""
    size = query.shape[-1]
    query, key, value = (part.transpose(1, 2) for part in (query, key, value))
    if query.is_cuda and size % 4:  # CUDA's fused attention takes only aligned heads.
        query, key, value = (functional.pad(part, (0, -size % 4)) for part in (query, key, value))
    seen = functional.scaled_dot_product_attention(
        query, key, value, is_causal=True, scale=1 / math.sqrt(size)
    )
    return seen[..., :size].transpose(1, 2)


class TransformerBlock(nn.Module):
    def __init__(self, options: Json, context: int) -> None:
        super().__init__()
        width = options["width"]
        self.heads = options.get("heads", 4)
        self.norm = nn.LayerNorm(width)
        self.qkv = fan_in(3 * width, width)
        self.out = fan_in(width, width)
        rope = options.get("positions") == "rope"
        self.rotate = Rotation(context, width // self.heads) if rope else nn.Identity()
        self.ffn = FeedForward(width, options.get("ffn", 4 * width))

    def forward(self, x: Tensor) -> Tensor:
        parts = functional.linear(self.norm(x), self.qkv).view(*x.shape[:2], 3, self.heads, -1)
        query, key, value = parts.unbind(2)
        seen = attend(self.rotate(query), self.rotate(key), value)
        y: Tensor = self.ffn(x + functional.linear(seen.reshape(x.shape), self.out))
        return y


class Recurrence(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.a = nn.Parameter(torch.full((width,), 1.5))
        self.b = fan_in(width)
        self.c = fan_in(width)

    def forward(self, x: Tensor) -> Tensor:
        states: Tensor = scan(x, self.a.tanh(), False)
        return states * (self.b * self.c)


class GatedSsmBlock(nn.Module):
    def __init__(self, options: Json, context: int) -> None:
        super().__init__()
        width = options["width"]
        self.norm = nn.LayerNorm(width)
        self.input, self.gate, self.out = (fan_in(width, width) for _ in range(3))
        self.recurrence = Recurrence(width)
        self.ffn = FeedForward(width, options.get("ffn", 2 * width))

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm(x)
        gate = functional.silu(functional.linear(n, self.gate))
        mixed = gate * self.recurrence(functional.linear(n, self.input))
        y: Tensor = self.ffn(x + functional.linear(mixed, self.out))
        return y


class SparseAttention(nn.Module):
    def __init__(self, options: Json, context: int) -> None:
        super().__init__()
        width, head_width = options["width"], options.get("head_width", 16)
        self.top_k = options.get("top_k", 4)
        self.query = fan_in(head_width, width)
        self.key = fan_in(head_width, width)
        self.value = fan_in(width, width)
        seen = torch.ones(context, context).tril()
        self.mask = nn.Buffer(seen.log(), persistent=False)

    def forward(self, x: Tensor, share: Tensor) -> Tensor:
        """Times `share`, which is cheaper to apply to the few weights than to the result."""
        batch, time, width = x.shape
        query = functional.linear(x, self.query / math.sqrt(len(self.query)))
        scores = torch.baddbmm(self.mask, query, functional.linear(x, self.key).mT)
        kept, places = scores.topk(self.top_k, sorted=False)
        starts = torch.arange(0, batch * time, time, device=x.device)
        return functional.embedding_bag(
            (places + starts.view(-1, 1, 1)).flatten(0, 1),
            functional.linear(x, self.value).view(-1, width),
            per_sample_weights=(kept.softmax(-1) * share).flatten(0, 1),
            mode="sum",
        ).view(x.shape)


class RoutedBlock(nn.Module):
    """With all three pathways."""

    def __init__(self, options: Json, context: int) -> None:
        super().__init__()
        width = options["width"]
        self.norm = nn.LayerNorm(width)
        self.router = fan_in(3, width)
        self.conv = fan_in(width, options.get("kernel", 5))
        self.recurrence = Recurrence(width)
        self.sparse = SparseAttention(options, context)

    def convolve(self, x: Tensor) -> Tensor:
        """As an image one row high with its channels last, which needs no transposing."""
        width, kernel = self.conv.shape
        image = functional.pad(x, (0, 0, kernel - 1, 0)).unsqueeze(1).permute(0, 3, 1, 2)
        y = functional.conv2d(image, self.conv.view(width, 1, 1, kernel), groups=width)
        return y.permute(0, 2, 3, 1).squeeze(1)

    def forward(self, x: Tensor) -> Tensor:
        n = self.norm(x)
        # A softmax over three is vectorised only if they are not the last dimension.
        shares = (self.router @ n.flatten(0, 1).T).softmax(0).view(3, *x.shape[:2], 1)
        of_conv, of_recurrence, of_sparse = shares.unbind()
        x = torch.addcmul(x, of_conv, self.convolve(n))
        x = torch.addcmul(x, of_recurrence, self.recurrence(n))
        y: Tensor = x + self.sparse(n, of_sparse)
        return y


BLOCKS = {"transformer": TransformerBlock, "gated_ssm": GatedSsmBlock, "routed": RoutedBlock}


class ByteLevel(nn.Module):
    def __init__(self, family: str, options: Json, vocabulary: int, context: int) -> None:
        super().__init__()
        width = options["width"]
        learned = family == "transformer" and options.get("positions", "learned") == "learned"
        self.tokens = fan_in(vocabulary, width)
        self.positions = fan_in(context, width) if learned else None
        blocks = (BLOCKS[family](options, context) for _ in range(options["layers"]))
        self.blocks = nn.Sequential(*blocks)
        self.final_norm = nn.LayerNorm(width)
        self.head = fan_in(vocabulary, width)

    def forward(self, tokens: Tensor) -> Tensor:
        x = functional.embedding(tokens, self.tokens)
        if self.positions is not None:
            x = x + self.positions
        return functional.linear(self.final_norm(self.blocks(x)), self.head)
