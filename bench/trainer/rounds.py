"""Has the sides take turns, so that a change in the machine's speed falls on all of them."""

import random
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cases import Case
from micro_batches import Tuner
from peer_training import Peer
from trainer_process import Trainer

# 16M tokens at the default recipe.
GPU_RUN_STEPS = 245


@dataclass(frozen=True)
class Rates:
    """For each round: tokens a second on a CPU, and runs an hour on a GPU."""

    trainer: list[float]
    peers: dict[str, list[float]]  # By PyTorch's mode.
    micro: dict[str, int]


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


@dataclass(frozen=True)
class Contest:
    trainer: Trainer
    tuner: Tuner
    modes: list[str]
    rounds: int

    def measure(self, case: Case) -> Rates:
        corpus = bytes(random.Random(0).choices(range(case.workload.vocabulary), k=100_000))
        self.trainer.load(case, corpus)
        parameters = self.trainer.train(case, 1).parameters  # This also warms it up.
        peers = {mode: self.warm_peer(case, corpus, mode, parameters) for mode in self.modes}
        rates = Rates(
            [], {mode: [] for mode in peers}, {mode: peer.micro for mode, peer in peers.items()}
        )
        for _ in range(self.rounds):
            rates.trainer.append(self.trainer_rate(case))
            for mode, peer in peers.items():
                rates.peers[mode].append(self.peer_rate(case, peer))
        return rates

    def warm_peer(self, case: Case, corpus: bytes, mode: str, parameters: int) -> Peer:
        compiled = mode == "compiled"
        micro = self.tuner.best(case, corpus, compiled)
        peer = Peer(case, corpus, self.trainer.device, compiled, micro)
        if peer.parameter_count() != parameters:
            sys.exit(f"{case.name}: {parameters} parameters against {peer.parameter_count()}")
        peer.warm_up()
        return peer

    def trainer_rate(self, case: Case) -> float:
        if self.trainer.device == "cpu":
            return self.trainer.train(case, case.workload.trainer_steps).tokens_per_second
        return 3600 / seconds_of(partial(self.trainer.train, case, GPU_RUN_STEPS))

    def peer_rate(self, case: Case, peer: Peer) -> float:
        if self.trainer.device == "cpu":
            steps = case.workload.peer_steps
            return steps * case.workload.step_tokens / seconds_of(partial(peer.train, steps))
        return 3600 / seconds_of(partial(peer.train, GPU_RUN_STEPS))
