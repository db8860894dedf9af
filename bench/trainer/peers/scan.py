"""h[t] = decay * h[t - 1] + x[t], for each channel of [batch, time, channels].

It is an operator with its own gradient, so that autograd keeps one tensor and not one for each
sweep, and the sweeps can work in place.
"""

from typing import Any

import torch
from torch import Tensor


@torch.library.custom_op("peers::scan", mutates_args=())
def scan(x: Tensor, decay: Tensor, backwards: bool) -> Tensor:
    """Brent and Kung's prefix sum: 2 log(time) calls, and two passes over the data in all."""
    h = x.clone(memory_format=torch.contiguous_format)
    time = h.shape[1]
    order = range(time)[::-1] if backwards else range(time)
    levels = []
    span = 1
    while 2 * span <= time:
        levels.append((span, decay))
        span, decay = 2 * span, decay * decay

    def at(times: range) -> Tensor:
        return h[:, min(times[0], times[-1]) : max(times[0], times[-1]) + 1 : abs(times.step)]

    def carry(first: int, span: int, power: Tensor) -> None:
        if targets := order[first + span :: 2 * span]:
            at(targets).addcmul_(at(order[first : time - span : 2 * span]), power)

    for span, power in levels:
        carry(span - 1, span, power)
    for span, power in reversed(levels):
        carry(2 * span - 1, span, power)
    return h


def save_states(ctx: Any, inputs: tuple[Tensor, Tensor, bool], output: Tensor) -> None:
    assert not inputs[2], "only the forward scan has a gradient"
    ctx.save_for_backward(output, inputs[1])


def gradients(ctx: Any, of_states: Tensor) -> tuple[Tensor, Tensor, None]:
    states, decay = ctx.saved_tensors
    of_x = scan(of_states, decay, True)
    return of_x, (of_x[:, 1:] * states[:, :-1]).sum((0, 1)), None


scan.register_fake(lambda x, decay, backwards: x.new_empty(x.shape))
scan.register_autograd(gradients, setup_context=save_states)
