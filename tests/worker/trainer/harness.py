"""Drives the real programs, whose paths CMake passes in the environment."""

import json
import os
import random
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

type Json = dict[str, Any]

TRAINER = os.environ["FAIRSWEEP_TRAINER"]
TRACE = os.environ["FAIRSWEEP_TRACE"]
# Every family in the registry, and whether it is a classifier.
CLASSIFIES: dict[str, bool] = json.loads(subprocess.check_output([TRACE, "--families"]))
FAMILIES = list(CLASSIFIES)
# For a family whose defaults would be slow, or would leave a part out.
OPTIONS: dict[str, Json] = {
    # With biases that start at zero, its internal norms see little but their input's sign, and a
    # few steps magnify a rounding error a thousand times.
    "cw_node": {"internal_width": 16, "init": "torch"},
    "hypersurface": {"loops": 3, "waves": 5, "modulation": True},
}
ENDLESS = 10**12  # Steps. Such a run prints no metric, so it cannot end by a broken pipe.


def call(*arguments: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run([TRAINER, *arguments], capture_output=True, text=True, **options)


def messages(output: str) -> list[Json]:
    """The lines that are not logs."""
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def serve(runs: list[Json | str], **options: Any) -> list[list[Json]]:
    """Each run's messages, all from one process."""
    lines = [run if isinstance(run, str) else json.dumps(run) for run in runs]
    results: list[list[Json]] = [[]]
    for message in messages(call(input="\n".join(lines), check=True, **options).stdout):
        results[-1].append(message)
        if "done" in message or "error" in message:
            results.append([])
    assert len(results) == len(runs) + 1 and not results[-1], "each run must end exactly once"
    return results[:-1]


def series(result: list[Json], name: str) -> dict[int, float]:
    return {message["step"]: message[name] for message in result if name in message}


def without_timing(result: list[Json]) -> list[Json]:
    timing = {"tokens_per_second", "train_seconds", "cpu_seconds"}
    return [{k: v for k, v in message.items() if k not in timing} for message in result]


def labelled_examples(count: int, seed: int) -> list[tuple[int, list[int]]]:
    """Of three classes, which most of an example's tokens give away."""
    generator = random.Random(seed)
    examples = []
    for _ in range(count):
        label = generator.randrange(3)
        choices = [*range(1, 4), *range(250 + 10 * label, 260 + 10 * label)]
        examples.append((label, generator.choices(choices, k=generator.randint(1, 20))))
    return examples


def write_examples(path: Path, examples: list[tuple[int, list[int]]]) -> Json:
    packed = (struct.pack(f"<II{len(ids)}H", label, len(ids), *ids) for label, ids in examples)
    path.write_bytes(b"".join(packed))
    return {"path": str(path)}


class TrainerTestCase(unittest.TestCase):
    """Has a small corpus and labelled examples, in a folder with a space in its name."""

    folder: ClassVar[Path]
    examples: ClassVar[Json]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="a trainer")))
        generator = random.Random(0)
        words = [generator.randbytes(generator.randint(2, 6)) for _ in range(30)]
        for name, count in [("train", 2000), ("valid", 150)]:
            (cls.folder / name).write_bytes(b" ".join(generator.choices(words, k=count)))
        cls.examples = {"tokenizer": "wordpiece", "vocabulary": 300, "classes": 3}
        for name, count in [("train", 14), ("valid", 9)]:  # A few steps span two epochs.
            path = cls.folder / f"{name} examples"
            cls.examples[name] = write_examples(path, labelled_examples(count, seed=count))

    @classmethod
    def make_run(cls, family: str = "routed", options: Json | None = None, **recipe: Any) -> Json:
        options = {"layers": 2, "width": 12} | OPTIONS.get(family, {}) | (options or {})
        data: Json = {name: {"path": str(cls.folder / name)} for name in ["train", "valid"]}
        if options.get("embedding") == "frozen":
            data["embedding"] = cls.embedding(256 * options["width"])
        return {
            "family": family,
            "options": options,
            "recipe": {"context": 16, "batch": 3, "steps": 4} | recipe,
            "data": cls.examples if CLASSIFIES[family] else data,
        }

    @classmethod
    def embedding(cls, size: int, seed: int = 0) -> Json:
        generator = random.Random(seed)
        path = cls.folder / f"embedding {size} {seed}"
        path.write_bytes(struct.pack(f"<{size}f", *(generator.gauss(0, 0.2) for _ in range(size))))
        return {"path": str(path)}
