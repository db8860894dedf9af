"""Finds PyTorch's best micro-batch, and remembers it, because each compiled one takes long."""

import hashlib
import json
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import torch
from cases import Case
from corpora import Corpus
from peer_training import Peer

CPU_SIZES = [4, 8, 16, 32, 64]
GPU_SIZES = [64, 128, 256]
COMPILED_CANDIDATES = 2
TRIALS = 3


@dataclass(frozen=True)
class Tuner:
    device: str
    cache: Path

    def best(self, case: Case, corpus: Corpus, compiled: bool) -> int:
        """The precisions share a choice, as their passes are the same."""
        sizes = CPU_SIZES if self.device == "cpu" else GPU_SIZES
        sizes = sorted({min(size, case.workload.batch) for size in sizes})
        sizes = self.rank(case, corpus, False, sizes)
        if compiled:
            sizes = self.rank(case, corpus, True, sorted(sizes[:COMPILED_CANDIDATES]))
        return sizes[0]

    def rank(self, case: Case, corpus: Corpus, compiled: bool, sizes: list[int]) -> list[int]:
        """Fastest first."""
        if len(sizes) == 1:
            return sizes
        question = [torch.__version__, self.hardware(), case.family, case.options, compiled, sizes]
        digest = hashlib.sha256(json.dumps(question).encode()).hexdigest()
        path = self.cache / "micro-batches" / f"{digest[:16]}.json"
        if not path.exists():
            verb = "compiling" if compiled else "trying"
            print(f"{case.name}: {verb} micro-batches of {sizes}", file=sys.stderr)
            seconds = self.time([Peer(case, corpus, self.device, compiled, size) for size in sizes])
            ranking = sorted(sizes, key=seconds.__getitem__)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"of": question, "seconds": seconds, "ranking": ranking}))
        return list(json.loads(path.read_text())["ranking"])

    def time(self, peers: list[Peer]) -> dict[int, float]:
        """The least time that each takes over some steps, of the largest micro-batch or more."""
        # CPU time keeps a remembered choice from depending on what else was running.
        clock = time.process_time if self.device == "cpu" else time.perf_counter
        batch = max(CPU_SIZES[-1], *(peer.micro for peer in peers))
        batch, steps = (
            min(batch, peers[0].workload.batch),
            max(1, peers[0].workload.peer_steps // 5),
        )
        for peer in peers:
            peer.warm_up()
        seconds: dict[int, list[float]] = {peer.micro: [] for peer in peers}
        for peer in peers * TRIALS:
            start = clock()
            peer.train(steps, batch)
            seconds[peer.micro].append(clock() - start)
        return {micro: min(trials) for micro, trials in seconds.items()}

    def hardware(self) -> str:
        if self.device == "cpu":
            return torch.backends.cpu.get_cpu_capability()
        return torch.cuda.get_device_name(self.device)
