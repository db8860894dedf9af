"""Packs each safetensors file given as a device would keep it, and prints the sizes in bytes.

It is told nothing of the model: a matrix is ternary if its values are. The name's start says which
precision the rest have.
"""

import json
import sys
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file

POWERS = 3 ** np.arange(5)


def pack(tensor, precision):
    values = tensor.flatten().numpy()
    scale = np.abs(values).max()
    if tensor.dim() < 2 or not np.isin(values, [-scale, 0, scale]).all():
        plain = tensor.to(torch.bfloat16 if precision == "bf16" else torch.float32)
        return plain.flatten().view(torch.uint8).numpy().tobytes()
    trits = np.pad(np.sign(values).astype(int) + 1, (0, -len(values) % 5))
    packed = (trits.reshape(-1, 5) @ POWERS).astype(np.uint8)
    unpacked = (packed[:, None] // POWERS % 3 - 1).flatten()[: len(values)] * scale
    assert (unpacked == values).all()
    return packed.tobytes() + np.float32(scale).tobytes()


def size(path):
    precision = Path(path).name.split("-")[0]
    return sum(len(pack(tensor, precision)) for tensor in load_file(path).values())


print(json.dumps([size(path) for path in sys.argv[1:]]))
