"""The tuned comparison of bench/scheduler/comparison.cc, by Optuna and eager PyTorch.

Two processes take whole studies, one for each model and round, which Optuna keeps in memory. It
prints how many full runs they trained, and each model's mean loss.
"""

import argparse
import math
import multiprocessing
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import mean

import optuna
import torch
from cases import Case, Workload, byte_level
from corpora import Text
from peer_training import Peer, configure_pytorch, mean_loss

ROUNDS, TRIALS, SEEDS = 3, 27, 2
MODELS = [byte_level("transformer", 1, 52, ffn=104), byte_level("gated_ssm", 3, 44)]
WORKLOAD = Workload(batch=32)
MICRO_BATCH = 32  # Eager PyTorch's fastest for both models.
RUNG_WINDOWS = 128


@dataclass
class Round:
    case: Case
    number: int
    text: bytes
    steps: int
    steps_taken: int = 0

    def train(self, lr: float, seed: int, trial: optuna.Trial | None = None) -> float:
        torch.manual_seed(seed)
        cut = len(self.text) * 95 // 100
        corpus, valid = (Text(WORKLOAD, "cpu", part) for part in (self.text[:cut], self.text[cut:]))
        windows = valid.windows[:: WORKLOAD.context]
        peer = Peer(replace(self.case, workload=WORKLOAD), corpus, "cpu", False, MICRO_BATCH)

        @torch.no_grad()
        def score(part: torch.Tensor) -> float:
            return mean_loss(peer.model, part[:, :-1], part[:, 1:]).item()

        warmup = round(self.steps / 30)
        for step in range(self.steps):
            cosine = math.cos(math.pi / 2 * (step - warmup) / (self.steps - warmup)) ** 2
            share = (step + 1) / warmup if step < warmup else 0.1 + 0.9 * cosine
            peer.optimizer.param_groups[0]["lr"] = lr * share
            peer.train(1)
            self.steps_taken += 1
            if trial and step + 1 in (self.steps // 9, self.steps // 3):
                trial.report(score(windows[:RUNG_WINDOWS]), step + 1)
                if trial.should_prune():
                    raise optuna.TrialPruned
        return score(windows)

    def play(self) -> tuple[float, int]:
        """The mean loss of the pick's fresh seeds, and the steps that it all took."""
        seed = 1000 * self.number
        study = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=seed),
            pruner=optuna.pruners.SuccessiveHalvingPruner(self.steps // 9, reduction_factor=3),
        )
        study.optimize(
            lambda trial: self.train(trial.suggest_float("lr", 1e-3, 0.1, log=True), seed, trial),
            n_trials=TRIALS,
        )
        fresh = [self.train(study.best_params["lr"], seed + 1 + i) for i in range(SEEDS)]
        return mean(fresh), self.steps_taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("steps", type=int, help="of a full run")
    arguments = parser.parse_args()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    configure_pytorch(Path(tempfile.gettempdir()))
    text = arguments.text.read_bytes()
    rounds = [Round(c, n, text, arguments.steps) for c in MODELS for n in range(1, ROUNDS + 1)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        losses, steps = zip(*pool.map(Round.play, rounds, chunksize=1), strict=True)
    print(sum(steps) / arguments.steps, mean(losses[:ROUNDS]), mean(losses[ROUNDS:]))


if __name__ == "__main__":
    main()
