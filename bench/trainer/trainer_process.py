"""The trainer's side: one process that takes run after run, as a worker's slot keeps it."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cases import Case, Json
from corpora import Corpus


@dataclass(frozen=True)
class Outcome:
    parameters: int
    tokens_per_second: float


class Trainer:
    def __init__(self, process: subprocess.Popen[str], folder: Path, device: str) -> None:
        self.process = process
        self.folder = folder
        self.device = device

    def load(self, corpus: Corpus) -> None:
        """Sets the data of later runs. They validate on one sequence."""
        (self.folder / "train").write_bytes(corpus.train)
        (self.folder / "valid").write_bytes(corpus.valid)

    def train(self, case: Case, steps: int) -> Outcome:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(self.describe(case, steps)), file=self.process.stdin, flush=True)
        logs = ""
        metrics: Json = {}
        for line in self.process.stdout:
            if not line.startswith("{"):
                logs += line
                continue
            metrics |= json.loads(line)
            if "done" in metrics or "error" in metrics:
                break
        parameters = re.search(r"with (\d+) parameters", logs)
        if "tokens_per_second" not in metrics or not parameters:
            cause = metrics.get("error", "it diverged" if "done" in metrics else "it exited")
            sys.exit(f"the trainer did not finish {case.name}: {cause}")
        return Outcome(int(parameters[1]), metrics["tokens_per_second"])

    def describe(self, case: Case, steps: int) -> Json:
        keys = ("context", "batch", "lr", "betas", "weight_decay", "clip")
        recipe = {key: getattr(case.workload, key) for key in keys}
        data: Json = {name: {"path": str(self.folder / name)} for name in ("train", "valid")}
        if case.workload.vocabulary != 256:
            data |= {"tokenizer": "chars", "vocabulary": case.workload.vocabulary}
        if case.workload.classes:
            data |= {"tokenizer": "wordpiece", "classes": case.workload.classes}
        return {
            "family": case.family,
            "options": case.options,
            "recipe": recipe | {"steps": steps, "precision": case.precision},
            "data": data,
            "device": self.device,
        }


@contextmanager
def start_trainer(program: Path, device: str) -> Iterator[Trainer]:
    pipe = subprocess.PIPE
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([program.absolute()], stdin=pipe, stdout=pipe, text=True) as process,
    ):
        yield Trainer(process, Path(folder), device)
