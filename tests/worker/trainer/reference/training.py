import math
from collections.abc import Iterator

import torch
from torch import nn

from .dropout import Noise
from .model import Json, Model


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


def train(
    model: Model, recipe: Json, seed: int, batches: list[list[Json]]
) -> Iterator[dict[str, float]]:
    """Yields each step's metrics, under the trainer's names."""
    if cut := recipe.get("stage1_steps"):
        stages = [
            ("fp32", recipe["lr"], batches[:cut]),
            ("ternary", recipe["stage2_lr"], batches[cut:]),
        ]
    else:
        stages = [(recipe["precision"], recipe["lr"], batches)]

    step = 0
    for precision, peak, stage in stages:
        optimizer = torch.optim.AdamW(
            model.parameters(), betas=tuple(recipe["betas"]), weight_decay=recipe["weight_decay"]
        )
        for batch, lr in zip(stage, learning_rates(recipe, peak, len(stage)), strict=True):
            step += 1
            optimizer.zero_grad()
            loss = model.loss(batch, precision, Noise(seed, step))
            loss.backward()
            norm = nn.utils.clip_grad_norm_(model.parameters(), recipe["clip"] or math.inf)
            optimizer.param_groups[0]["lr"] = lr
            optimizer.step()
            yield {"train_loss": loss.item(), "lr": lr, "grad_norm": norm.item()}
