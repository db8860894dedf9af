"""Prints results through Python, NumPy, PyTorch, C and loggers, as training scripts do.

usage: print_results.py FOLDER COUNT METRIC...

Writes each program's output to FOLDER/METRIC-N, and prints for each metric what is to become of
them: the last `value` (null if it is not finite), or for one that cannot be read the `line` to
quote. Every earlier value is above 2, and every last one below 1.
"""

import collections
import contextlib
import ctypes
import decimal
import io
import json
import logging
import math
import pprint
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch

type Row = dict[str, Any]


def printf(conversion: str, value: float) -> str:
    text = ctypes.create_string_buffer(400)
    ctypes.CDLL(None).snprintf(text, len(text), conversion.encode(), ctypes.c_double(value))
    return text.value.decode()


def logged(pattern: str, text: str) -> str:
    record = logging.makeLogRecord({"name": "train", "levelname": "INFO", "msg": text})
    return logging.Formatter(pattern).format(record)


def by_hand(row: Row) -> str:
    return "{" + ", ".join(f'"{name}": {value}' for name, value in row.items()) + "}"


def dumps(row: Row, **options: Any) -> str:
    return json.dumps(row, default=str, **options)


VALUES: list[Callable[[float], Any]] = [
    float,
    str,
    lambda x: [x],
    lambda x: (x,),
    lambda x: f"{x:.4f}",
    lambda x: f"{x:8.4e}",
    decimal.Decimal,
    np.float16,
    np.float32,
    np.float64,
    lambda x: np.array(x, dtype=np.float32),
    lambda x: np.array([[x]]),
    torch.tensor,
    lambda x: torch.tensor([x], dtype=torch.float64),
    lambda x: torch.tensor(x, requires_grad=True) * 1,
    lambda x: printf("%f", x),
    lambda x: printf("%+G", x),
    lambda x: printf("%a", x),
]
UNREADABLE_VALUES: list[Callable[[float], Any]] = [
    lambda x: f"{x:.1%}",
    lambda x: f"{x:.3f} ± 0.01",
    lambda x: f"{x:.3f}".replace(".", ","),
    lambda x: [3.0, x],
    lambda x: np.array([x, x]),
    lambda x: torch.tensor([x, x]),
    lambda x: {"mean": x},
    lambda x: torch.tensor(x).item,
]
MAPPINGS: list[Callable[[Row], str]] = [
    str,
    by_hand,
    dumps,
    lambda row: dumps(row, separators=(",", ":")),
    lambda row: dumps(row, indent=2),
    lambda row: pprint.pformat(row, width=60),
    lambda row: str(collections.OrderedDict(row)),
    lambda row: str(collections.defaultdict(float, row)),
    lambda row: str([row]),
]
SURROUNDINGS: list[Callable[[str], str]] = [
    lambda text: text + "\n",
    lambda text: text + "\r\n",
    lambda text: f"Epoch 3's results: {text} (took 2s)\n",
    lambda text: logged(logging.BASIC_FORMAT, text) + "\n",
    lambda text: logged("[%(levelname)-8s] {%(name)s.py:12} - %(message)s", text) + "\n",
    lambda text: f"\x1b[32m12:00:00\x1b[0m | \x1b[1m{text}\x1b[0m\n",
    lambda text: f"\r 40%|████      | 4/10\r 50%|█████     | 5/10 [00:01<00:01]{text}\n",
    lambda text: f"\r 50%|#####     |\r{' ' * 16}\r{text}\r100%|##########|\n",
]
PROSE = [
    "{metric} did not improve from 2.5",
    "Epoch 9: '{metric}' was not in top 1",
    "best {metric}: 2.5",
    "saving to {{epoch:02d}}-{{{metric}:.2f}}.ckpt",
    "{{'monitor': '{metric}', 'patience': 3}}",
]


def result_line(chance: random.Random, metric: str, step: int, value: Any) -> str:
    counter = chance.choice(["step", "step", "epoch", "global_step", "seed"])
    members = [(counter, chance.choice([step, step, 1, step / 3])), (metric, value)]
    extras = [("lr", 3e-4), ("note", "it's {fine}"), ("ok", True), ("scores", [0.25] * 20_000)]
    members += chance.choices(extras, weights=[9, 9, 9, 1], k=chance.randrange(3))
    chance.shuffle(members)
    return chance.choice(MAPPINGS)(dict(members))


def program(chance: random.Random, metric: str) -> Row:
    for step in range(chance.randint(1, 3)):
        earlier = chance.choice([chance.choice(VALUES)(chance.uniform(2, 3))] * 4 + [None])
        print(chance.choice(SURROUNDINGS)(result_line(chance, metric, step, earlier)), end="")
    value = chance.uniform(0.1, 0.9)
    fate = chance.choice(["read", "read", "read", "diverged", "unreadable", "cut"])
    if fate == "cut":
        line = by_hand({"step": 9, metric: value})
        line = line[: chance.randrange(line.rindex(":") + 1, len(line))]
        print(line, end="")
        return {"line": line}
    if fate == "diverged":
        value = chance.choice([math.nan, -math.nan, math.inf, -math.inf])
    wrap = chance.choice(UNREADABLE_VALUES if fate == "unreadable" else VALUES)
    text = result_line(chance, metric, 9, wrap(value))
    print(chance.choice(SURROUNDINGS)(text), end="")
    for prose in chance.sample(PROSE, k=chance.randrange(3)):
        print(prose.format(metric=metric))
    if fate == "unreadable" or f'"{metric}": [\n' in text:  # A value must be on its key's line.
        return {"line": next(line for line in text.splitlines() if metric in line)[:60]}
    return {"value": value if math.isfinite(value) else None}


def main() -> None:
    folder, count, *metrics = sys.argv[1:]
    chance = random.Random(0)
    expected: dict[str, list[Row]] = {metric: [] for metric in metrics}
    for metric in metrics:
        for number in range(int(count)):
            with contextlib.redirect_stdout(io.StringIO()) as output:
                expected[metric].append(program(chance, metric))
            Path(folder, f"{metric}-{number}").write_bytes(output.getvalue().encode())
    print(json.dumps(expected))


if __name__ == "__main__":
    main()
