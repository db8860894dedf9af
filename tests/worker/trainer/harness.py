"""Drives the real programs, whose paths CMake passes in the environment."""

import json
import os
import random
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, ClassVar

type Json = dict[str, Any]

TRAINER = os.environ["FAIRSWEEP_TRAINER"]
FAMILIES = ["transformer", "routed", "gated_ssm"]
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
    timing = {"tokens_per_second", "train_seconds"}
    return [{k: v for k, v in message.items() if k not in timing} for message in result]


class TrainerTestCase(unittest.TestCase):
    """Has a small corpus, in a folder with a space in its name."""

    folder: ClassVar[Path]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="a trainer")))
        generator = random.Random(0)
        words = [generator.randbytes(generator.randint(2, 6)) for _ in range(30)]
        for name, count in [("train", 2000), ("valid", 150)]:
            (cls.folder / name).write_bytes(b" ".join(generator.choices(words, k=count)))

    @classmethod
    def make_run(cls, family: str = "routed", options: Json | None = None, **recipe: Any) -> Json:
        return {
            "family": family,
            "options": {"layers": 2, "width": 12} | (options or {}),
            "recipe": {"context": 16, "batch": 3, "steps": 4} | recipe,
            "data": {name: {"path": str(cls.folder / name)} for name in ["train", "valid"]},
        }
