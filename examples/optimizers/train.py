"""A small byte-level language model, trained with AdamW or SGD."""

import argparse
import json
import math
import os
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

CONTEXT = 6
BATCH = 128
EVALUATIONS = 9


def read_windows(path: str, device: str) -> Tensor:
    text = torch.frombuffer(bytearray(Path(path).read_bytes()), dtype=torch.uint8)
    return text.long().to(device).unfold(0, CONTEXT + 1, 1)


def loss_of(model: nn.Module, windows: Tensor) -> Tensor:
    return functional.cross_entropy(model(windows[:, :-1]), windows[:, -1])


def make_optimizer(model: nn.Module, args: argparse.Namespace) -> torch.optim.Optimizer:
    if args.optimizer == "sgd":
        return torch.optim.SGD(model.parameters(), args.lr, args.momentum, weight_decay=args.decay)
    return torch.optim.AdamW(
        model.parameters(), args.lr, (0.9, args.beta2), weight_decay=args.decay
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("optimizer", choices=["adamw", "sgd"])
    for name in ("lr", "decay", "beta2", "momentum"):
        parser.add_argument(f"--{name}", type=float)
    for name in ("seed", "steps"):
        parser.add_argument(f"--{name}", type=int, required=True)
    for name in ("train", "valid", "device"):
        parser.add_argument(f"--{name}", required=True)
    args = parser.parse_args()

    train = read_windows(args.train, args.device)
    # One half picks among trials, and the other is kept for the verdict.
    valid, test = read_windows(args.valid, args.device).chunk(2)
    torch.manual_seed(args.seed)
    model = nn.Sequential(
        nn.Embedding(256, 16),
        nn.Flatten(),
        nn.Linear(CONTEXT * 16, 128),
        nn.GELU(),
        nn.Linear(128, 256),
    ).to(args.device)
    optimizer = make_optimizer(model, args)

    steps_done = 0
    if folder := os.environ.get("FAIRSWEEP_RESUME_FROM"):
        weights, moments, generator, steps_done = torch.load(Path(folder, "state.pt"), "cpu")
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
        torch.set_rng_state(generator)

    for step in range(steps_done + 1, args.steps + 1):
        # A trial follows the whole run's schedule, however early it is stopped.
        for group in optimizer.param_groups:
            group["lr"] = args.lr * (1 + math.cos(math.pi * (step - 1) / args.steps)) / 2
        optimizer.zero_grad()
        loss_of(model, train[torch.randint(len(train), (BATCH,))]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        if step * EVALUATIONS % args.steps >= EVALUATIONS:
            continue

        with torch.no_grad():
            print(json.dumps({"step": step, "val_loss": loss_of(model, valid).item()}))
        if step < args.steps:
            checkpoint = Path(os.environ["FAIRSWEEP_CHECKPOINT_DIR"], f"step-{step}")
            checkpoint.mkdir()
            state = (model.state_dict(), optimizer.state_dict(), torch.get_rng_state(), step)
            torch.save(state, checkpoint / "state.pt")
            print(json.dumps({"step": step, "checkpoint": checkpoint.name}))

    with torch.no_grad():
        print(json.dumps({"step": args.steps, "test_loss": loss_of(model, test).item()}))


if __name__ == "__main__":
    main()
