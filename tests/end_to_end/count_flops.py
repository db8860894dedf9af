"""Prints PyTorch's count of the FLOPs of a token, for each cell of the plan in the file given.

The reference is written to be plain, and in three places does far more than a model must. There
this takes the cheap form, and checks that the loss is the same.
"""

import json
import math
import sys
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import torch
from torch.utils.flop_counter import FlopCounterMode

sys.path.append(str(Path(__file__).parents[1] / "worker" / "trainer"))

import reference
from reference import byte_level, classifiers, looped
from reference.model import causal_scores


def top_k_without_zeros(self, x):
    scores = causal_scores(x @ self.query.T, x @ self.key.T)
    kept, places = scores.topk(self.top_k)
    values = (x @ self.value.T)[torch.arange(len(x))[:, None, None], places]
    return (kept.softmax(-1).unsqueeze(-2) @ values).squeeze(-2)


def surface_in_factors(self, base, loop, loops, scale):
    heights = self.amplitude * self.loop(loops)[:, loop] * scale
    return base, self.column(base.shape[1]), heights, self.row(base.shape[0])


def einsum_of_factors(einsum):
    """Q, K and V have the same columns, and so share that product."""
    known = {}

    def times(pattern, weight, x):
        if not isinstance(weight, tuple):
            return einsum(pattern, weight, x)
        base, columns, heights, rows = weight
        key = (x.detach().sum().item(), columns.detach().sum().item())
        if key not in known:
            known[key] = x @ columns.T
        return x @ base.T + (known[key] * heights) @ rows

    return times


def depthwise_backward(gradient, _x, weight, *_, **__):
    """PyTorch's own formula forgets the groups."""
    return 4 * math.prod(gradient) * weight[-1]


def real_product(a, b, *_, **__):
    """The counter has no formula for an FFT, which the reference spells out as complex products."""
    return 0 if a.is_complex() else 2 * a.numel() * b.shape[-1]


real_product._get_raw = True


def count(cell, shape, length):
    options = {
        name: int(value) if type(value) is float else value
        for name, value in cell["options"].items()
    }
    model = reference.MODELS[cell["family"]](options, shape)
    for weight in model.parameters():
        weight.data.normal_(0, 0.1)
    classifies = isinstance(model, (classifiers.Bert, classifiers.Fourier))
    tokens = torch.randint(shape.vocabulary, (length,)).tolist()
    batch = [{"tokens": tokens, "targets": [0] if classifies else tokens}]
    plain = model.loss(batch, "fp32")
    formulas = {
        torch.ops.aten.convolution_backward: depthwise_backward,
        torch.ops.aten.mm: real_product,
    }
    with ExitStack() as stack:
        stack.enter_context(
            patch.object(byte_level.SparseAttention, "forward", top_k_without_zeros)
        )
        stack.enter_context(patch.object(looped.Surface, "forward", surface_in_factors))
        stack.enter_context(patch.object(torch, "einsum", einsum_of_factors(torch.einsum)))
        counter = stack.enter_context(FlopCounterMode(display=False, custom_mapping=formulas))
        loss = model.loss(batch, "fp32")
        loss.backward()
    torch.testing.assert_close(loss, plain)
    return counter.get_total_flops() / length


torch.manual_seed(0)
context, length = int(sys.argv[2]), int(sys.argv[3])
cells = json.loads(Path(sys.argv[1]).read_text())["cells"]
print(json.dumps([count(cell, reference.Shape(256, context, 2), length) for cell in cells]))
