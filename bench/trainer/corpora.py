"""Random data for a workload: as the trainer's files, and as PyTorch's passes."""

import random
import struct
from itertools import batched

import torch
from cases import Workload
from torch import Tensor

# The tokens and the targets of each micro-batch.
type Passes = list[tuple[Tensor, Tensor]]


class Text:
    def __init__(self, workload: Workload, device: str, text: bytes | None = None) -> None:
        self.train = text or bytes(random.Random(0).choices(range(workload.vocabulary), k=100_000))
        self.valid = self.train[: workload.context + 1]
        self.mean_length = float(workload.context)
        tokens = torch.frombuffer(bytearray(self.train), dtype=torch.uint8).to(device, torch.int64)
        self.windows = tokens.unfold(0, workload.context + 1, 1)

    def draw(self, batch: int, micro: int) -> Passes:
        drawn = self.windows[torch.randint(len(self.windows), (batch,), device=self.windows.device)]
        tokens, targets = drawn[:, :-1].contiguous(), drawn[:, 1:].contiguous()
        return list(zip(torch.split(tokens, micro), torch.split(targets, micro), strict=True))


class Examples:
    """About as long as SST-2's: 13 tokens in the mean, and up to 64."""

    def __init__(self, workload: Workload, device: str) -> None:
        draws = random.Random(0)
        longest = min(64, workload.context)
        self.lengths = [min(3 + int(draws.expovariate(1 / 10.8)), longest) for _ in range(4096)]
        self.mean_length = sum(self.lengths) / len(self.lengths)
        rows = [draws.choices(range(1, workload.vocabulary), k=n) for n in self.lengths]
        labels = [draws.randrange(workload.classes) for _ in rows]
        packed = [
            struct.pack(f"<II{len(row)}H", label, len(row), *row)
            for label, row in zip(labels, rows, strict=True)
        ]
        self.train, self.valid = b"".join(packed), packed[0]
        self.tokens = torch.tensor([row + [0] * (longest - len(row)) for row in rows]).to(device)
        self.labels = torch.tensor(labels, device=device).unsqueeze(1)

    def draw(self, batch: int, micro: int) -> Passes:
        """Examples of like length share a pass, which is padded only to its longest."""
        drawn = random.sample(range(len(self.lengths)), batch)
        drawn.sort(key=self.lengths.__getitem__)
        return [
            (self.tokens[list(part), : self.lengths[part[-1]]], self.labels[list(part)])
            for part in batched(drawn, micro)
        ]


type Corpus = Text | Examples


def make_corpus(workload: Workload, device: str) -> Corpus:
    return Examples(workload, device) if workload.classes else Text(workload, device)
