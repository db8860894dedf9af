"""What a function is given."""

from __future__ import annotations

import json
import numbers
import operator
import os
import pickle
import signal
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TextIO

from .state import access, generators, seed_generators

# The exit status of a program that SIGTERM has ended.
STOPPED = 128 + signal.SIGTERM


def _number(name: object, value: Any) -> float:
    if not isinstance(name, str):
        raise TypeError(f"a metric's name must be text, not {name!r}")
    try:
        number = value.item() if hasattr(value, "item") else value
    except (RuntimeError, ValueError):  # It holds several.
        number = None
    if not isinstance(number, numbers.Real):
        shape = f" of shape {tuple(value.shape)}" if hasattr(value, "shape") else ""
        raise TypeError(f"{name} must be one number, but it is a {type(value).__name__}{shape}")
    return float(number)


class Trial(Mapping[str, Any]):
    """One run's settings, as in `trial["lr"]`, and its way to report and to save.

    Make one yourself to call a function by hand. That seeds the global generators of Python, and of
    NumPy and PyTorch if they are loaded, as a run's start does.
    """

    def __init__(
        self, settings: Mapping[str, Any] | None = None, *, seed: int = 0, device: str = "cpu"
    ) -> None:
        self._settings = dict(settings or {})
        self.seed = seed
        self.device = device
        """Either cpu or cuda."""
        self.data: dict[str, str] = {}
        """The paths of the sweep's token files, by split."""
        self.metrics: dict[str, float] = {}
        """What has last been reported."""
        self._step: int | None = None
        self._counts_own_steps = False
        seed_generators(seed)

    def __getitem__(self, key: str) -> Any:
        if key not in self._settings:
            raise KeyError(f"the sweep gives no {key!r}; it gives {sorted(self._settings)}")
        return self._settings[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._settings)

    def __len__(self) -> int:
        return len(self._settings)

    def __repr__(self) -> str:
        return f"Trial({self._settings}, seed={self.seed}, device={self.device!r})"

    def report(
        self, metrics: Mapping[str, Any] | None = None, /, step: Any = None, **more: Any
    ) -> None:
        """Adds a point to each metric's curve. Within `steps`, the step may be left out."""
        given = {"step": step, **(metrics or {}), **more}
        if (step := given.pop("step")) is not None:
            step = operator.index(step)
            if step < 0:
                raise ValueError(f"a step is 0 or more, not {step}")
            self._counts_own_steps |= step != self._step
        values = {name: _number(name, value) for name, value in given.items()}
        self.metrics.update(values)
        self._send(values, self._loop_step() if step is None else step)

    def steps(self, count: int, *objects: Any) -> Iterator[int]:
        """Counts from 1 to `count`, with checkpoints of `objects` and the global generators.

        After an interruption it restores them in place, and goes on from where it was. So pass all
        that the loop changes: models, optimizers, schedulers, generators, arrays, lists and dicts.
        """
        if self._step is not None:
            raise RuntimeError("steps() may be called once; a second loop would resume the first")
        parts = [access(thing) for thing in objects]
        self._step = 0
        if parts and (saved := self.load()) is not None:
            self._step, states, draws = saved
            for (_, put), state in zip(parts, states):  # noqa: B905 (It needs Python 3.10.)
                put(state)
            for name, (_, put) in generators().items():
                if name in draws:
                    put(draws[name])
        for step in range(self._step + 1, count + 1):
            self._step = step
            yield step
            if parts and step < count and self.should_save:
                draws = {name: get() for name, (get, _) in generators().items()}
                self.save((step, [get() for get, _ in parts], draws))

    def load(self) -> Any:
        """What an earlier attempt gave to `save`, or None. From now on a stop waits for `save`."""
        return None

    @property
    def should_save(self) -> bool:
        """Whether a checkpoint is due, or the run is to stop."""
        return False

    def save(self, state: object) -> None:
        """Keeps `state`, which is pickled. It does not return if the run is to stop."""

    def _loop_step(self) -> int | None:
        return None if self._counts_own_steps else self._step

    def _send(self, members: Mapping[str, object], step: int | None) -> None:
        pass


class WorkersTrial(Trial):
    """One that a worker listens to."""

    def __init__(self, reports: TextIO) -> None:
        run = json.loads(Path(os.environ["FAIRSWEEP_RUN"]).read_bytes())
        settings = {**run["recipe"], **run["options"]}
        super().__init__(settings, seed=run["seed"], device=run["device"])
        for split in ("train", "valid", "test"):
            if split in run.get("data", {}):
                self.data[split] = run["data"][split]["path"]
        self.is_stopping = False
        self._reports = reports
        self._checkpoints = run["checkpoints"]
        self._saved_at = time.monotonic()
        self._saves = 0

    def _on_stop(self, *_: object) -> None:
        self.is_stopping = True

    @property
    def hears_stops(self) -> bool:
        """False if the function has a handler of its own, which may have made it return early."""
        return signal.getsignal(signal.SIGTERM) in (signal.SIG_DFL, self._on_stop)

    def load(self) -> Any:
        signal.signal(signal.SIGTERM, self._on_stop)
        folder = self._checkpoints.get("resume_from")
        return None if folder is None else pickle.loads(Path(folder, "state").read_bytes())

    @property
    def should_save(self) -> bool:
        waited = time.monotonic() - self._saved_at
        return self.is_stopping or waited >= float(self._checkpoints["every_seconds"])

    def save(self, state: object) -> None:
        self._saves += 1
        folder = Path(self._checkpoints["folder"], str(self._saves))
        folder.mkdir()
        with open(folder / "state", "wb") as file:
            # Classes that came from a notebook cannot be pickled by their names.
            sys.modules.get("cloudpickle", pickle).dump(state, file)
        self._send({"checkpoint": folder.name}, self._loop_step())
        self._saved_at = time.monotonic()
        if self.is_stopping:
            raise SystemExit(STOPPED)

    def _send(self, members: Mapping[str, object], step: int | None) -> None:
        if members:
            line = members if step is None else {"step": step, **members}
            self._reports.write(json.dumps(line, ensure_ascii=False) + "\n")
            self._reports.flush()
