"""A recurrent language model over bytes. The lines marked `# fairsweep` make it a sweep's run."""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional


class Recurrent(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(256, width)
        self.gru = nn.GRU(width, width, batch_first=True)
        self.head = nn.Linear(width, 256)

    def forward(self, windows: Tensor) -> Tensor:
        """The mean loss of predicting each byte of the windows from those before it."""
        states, _ = self.gru(self.embedding(windows[:, :-1]))
        return functional.cross_entropy(self.head(states).flatten(0, 1), windows[:, 1:].flatten())


def read_bytes(path: str, device: str) -> Tensor:
    return torch.frombuffer(bytearray(Path(path).read_bytes()), dtype=torch.uint8).long().to(device)


def report(**values: float | str) -> None:  # fairsweep
    print(json.dumps(values))


def main() -> None:
    run = json.loads(Path(os.environ["FAIRSWEEP_RUN"]).read_text())  # fairsweep
    context, device = run["context"], run["device"]
    train = read_bytes(run["data"]["train"]["path"], device).unfold(0, context + 1, 1)
    valid = read_bytes(run["data"]["valid"]["path"], device).unfold(0, context + 1, context)

    torch.manual_seed(run["seed"])
    model = Recurrent(run["width"]).to(device)
    optimizer = torch.optim.AdamW(model.parameters(), lr=run["lr"])

    steps_done = 0
    if folder := os.environ.get("FAIRSWEEP_RESUME_FROM"):  # fairsweep
        weights, moments, generator, steps_done = torch.load(Path(folder, "state.pt"), "cpu")
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
        torch.set_rng_state(generator)

    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())  # fairsweep
    saved_at = time.monotonic()

    for step in range(steps_done + 1, run["steps"] + 1):
        loss = model(train[torch.randint(len(train), (run["batch"],))])
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), run["clip"])
        optimizer.step()
        report(step=step, train_loss=loss.item())  # fairsweep

        must_stop = stopping.is_set()
        if must_stop or time.monotonic() - saved_at >= run["checkpoints"]["every_seconds"]:
            checkpoint = Path(os.environ["FAIRSWEEP_CHECKPOINT_DIR"], f"step-{step}")  # fairsweep
            checkpoint.mkdir()
            state = (model.state_dict(), optimizer.state_dict(), torch.get_rng_state(), step)
            torch.save(state, checkpoint / "state.pt")
            report(step=step, checkpoint=checkpoint.name)  # fairsweep
            saved_at = time.monotonic()
        if must_stop:
            sys.exit()

    with torch.no_grad():
        report(val_loss=model(valid).item())  # fairsweep


if __name__ == "__main__":
    main()
