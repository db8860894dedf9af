"""PyTorch's side: the trainer's step, with every setting that is known to help."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import torch
import torch._dynamo.config
import torch._inductor.config
from cases import Case
from corpora import Corpus
from peers import build_model
from torch import Tensor, nn
from torch.nn import functional


def configure_pytorch(cache: Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    # As in the trainer: glibc would return each pass's memory, and fault it in again for the next.
    m_trim_threshold, m_mmap_threshold = -1, -3
    libc = ctypes.CDLL(None)
    libc.mallopt(m_mmap_threshold, 32 << 20)
    libc.mallopt(m_trim_threshold, 1 << 30)
    capability = torch.backends.cpu.get_cpu_capability()
    os.environ["TORCHINDUCTOR_CACHE_DIR"] = str(cache / f"inductor-{capability}")
    torch._inductor.config.compile_threads = 1  # Idle compilers would share the measured core.
    torch._dynamo.config.recompile_limit = 256  # One function serves every model and micro-batch.


def mean_loss(model: nn.Module, tokens: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(model(tokens).flatten(0, 1), targets.flatten())


@contextmanager
def ternarized(weights: list[nn.Parameter]) -> Iterator[None]:
    """Gradients taken meanwhile are the straight-through ones.

    So a step quantizes once, and its passes are the same code as in fp32, compiled or not.
    """
    originals = [weight.data for weight in weights]
    for weight, original in zip(weights, originals, strict=True):
        scale = original.abs().mean().clamp_(min=1e-5)
        weight.data = original.div(scale).round_().clamp_(-1, 1).mul_(scale)
    yield
    for weight, original in zip(weights, originals, strict=True):
        weight.data = original


class Peer:
    def __init__(self, case: Case, corpus: Corpus, device: str, compiled: bool, micro: int) -> None:
        self.workload = workload = case.workload
        self.device = torch.device(device)
        self.corpus = corpus
        self.micro = micro
        self.model = build_model(case).to(device)
        self.weights = list(self.model.parameters())
        self.ternary = [
            weight
            for name, weight in self.model.named_parameters()
            if case.precision == "ternary" and weight.dim() > 1 and name != "positions"
        ]
        self.loss = torch.compile(mean_loss, fullgraph=True, dynamic=False, disable=not compiled)
        self.optimizer = torch.optim.AdamW(
            self.weights, workload.lr, workload.betas, 1e-8, workload.weight_decay, fused=True
        )

    def train(self, steps: int, batch: int | None = None) -> None:
        """Returns when the device has finished. `batch` is a multiple of the micro-batch."""
        for _ in range(steps):
            self.step(batch or self.workload.batch)
        if self.device.type == "cuda":
            torch.cuda.synchronize(self.device)

    def warm_up(self) -> None:
        """Compiles, and loads the kernels, those that add to a gradient too."""
        self.train(20 if self.workload.classes else 1, min(2 * self.micro, self.workload.batch))

    def step(self, batch: int) -> None:
        share = torch.full((), self.micro / batch, device=self.device)
        self.optimizer.zero_grad()
        with ternarized(self.ternary):
            for tokens, targets in self.corpus.draw(batch, self.micro):
                if self.workload.classes:  # Compiled once for all lengths.
                    torch._dynamo.maybe_mark_dynamic(tokens, 1)
                torch.autograd.backward(self.loss(self.model, tokens, targets), share)
        if self.workload.clip:
            nn.utils.clip_grad_norm_(self.weights, self.workload.clip, foreach=True)
        self.optimizer.step()
