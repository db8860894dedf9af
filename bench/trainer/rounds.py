"""Has the sides take turns, so that a change in the machine's speed falls on all of them."""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from cases import Case
from corpora import Corpus, make_corpus
from micro_batches import Tuner
from peak import flops_per_token
from peer_training import Peer
from peers import build_model
from trainer_process import Trainer

MODES = ["eager", "compiled"]
# 16M tokens at the default recipe.
GPU_RUN_STEPS = 245


@dataclass(frozen=True)
class Rates:
    """For each round: tokens a second on a CPU, and runs an hour on a GPU."""

    trainer: list[float]
    rivals: dict[str, list[float]]
    micro: dict[str, int]  # By PyTorch's mode.
    flops_per_token: float


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@dataclass(frozen=True)
class Contest:
    trainer: Trainer
    other: Trainer | None
    tuner: Tuner
    rounds: int

    def measure(self, case: Case, rivals: list[str]) -> Rates:
        """A rival is a mode of PyTorch, `other`, or the trainer itself in `fp32`."""
        corpus = make_corpus(case.workload, self.trainer.device)
        model = build_model(case)
        parameters = sum(weight.numel() for weight in model.parameters())
        ours = self.warm_trainer(self.trainer, case, corpus, parameters)
        rates = Rates([], {}, {}, flops_per_token(case, model, corpus.mean_length))
        sides: dict[str, Callable[[], float]] = {}
        for name in rivals:
            if name in MODES:
                rates.micro[name] = self.tuner.best(case, corpus, name == "compiled")
                peer = Peer(
                    case, corpus, self.trainer.device, name == "compiled", rates.micro[name]
                )
                peer.warm_up()
                sides[name] = partial(self.peer_rate, case, peer)
            elif name == "fp32":
                sides[name] = partial(
                    self.trainer_rate, self.trainer, replace(case, precision=name)
                )
            elif self.other:
                sides[name] = self.warm_trainer(self.other, case, corpus, parameters)
        for _ in range(self.rounds):
            rates.trainer.append(ours())
            for name, side in sides.items():
                rates.rivals.setdefault(name, []).append(side())
        return rates

    def warm_trainer(
        self, trainer: Trainer, case: Case, corpus: Corpus, parameters: int
    ) -> Callable[[], float]:
        trainer.load(corpus)
        if (found := trainer.train(case, 1).parameters) != parameters:
            sys.exit(f"{case.name}: {found} parameters against PyTorch's {parameters}")
        return partial(self.trainer_rate, trainer, case)

    def trainer_rate(self, trainer: Trainer, case: Case) -> float:
        if trainer.device == "cpu":
            return trainer.train(case, case.workload.trainer_steps).tokens_per_second
        return 3600 / seconds_of(partial(trainer.train, case, GPU_RUN_STEPS))

    def peer_rate(self, case: Case, peer: Peer) -> float:
        if self.trainer.device == "cpu":
            steps = case.workload.peer_steps
            tokens = steps * case.workload.batch * peer.corpus.mean_length
            return tokens / seconds_of(partial(peer.train, steps))
        return 3600 / seconds_of(partial(peer.train, GPU_RUN_STEPS))
