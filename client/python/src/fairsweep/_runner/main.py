"""`python .fairsweep train.py:main`: loads a function, and calls it for one run or for many."""

from __future__ import annotations

import faulthandler
import importlib
import importlib.util
import json
import os
import pickle
import sys
import time
import traceback
import types
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TextIO

from . import forking, host
from .trial import STOPPED, Trial, WorkersTrial

Function = Callable[[Trial], object]

_HERE = Path(__file__).resolve().parent


def _import_file(path: Path) -> types.ModuleType:
    sys.path.insert(0, str(path.parent))
    # A file such as code.py must not take the place of the library's module.
    name = path.stem + "_" * (path.stem in sys.modules)
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"cannot import {path}")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _load(target: str) -> Function:
    sys.path.insert(1, os.getcwd())
    found: Any
    if target == "--pickled":
        with open(_HERE.parent / "function.pickle", "rb") as file:
            theirs, ours = pickle.load(file), sys.implementation.cache_tag
            if theirs != ours:
                raise RuntimeError(
                    f"it was submitted from {theirs} and this worker has {ours}; "
                    "put it in a file and name it, as in train.py:main"
                )
            unpickler = pickle.Unpickler(file)
            unpickler.persistent_load = lambda box: box[0]  # type: ignore[method-assign]
            found = unpickler.load()
            while modules := unpickler.load():  # Those that it imports as it runs.
                sys.modules.update(modules)
            # So that it can pickle them by their names, as a process pool does.
            vars(sys.modules["__main__"]).update(unpickler.load())
    else:
        place, _, name = target.rpartition(":")
        is_file = place.endswith(".py")
        found = _import_file(Path(place).resolve()) if is_file else importlib.import_module(place)
        for part in name.split("."):
            found = getattr(found, part)
    if not callable(found):
        raise TypeError(f"{target} is a {type(found).__name__}, not a function")
    function: Function = found
    return function


def _call(function: Function, reports: TextIO) -> int:
    trial = WorkersTrial(reports)
    try:
        result = function(trial)
    except SystemExit as ending:  # As from a script's own main().
        if ending.code:
            raise
        result = None
    if not trial.hears_stops:
        time.sleep(
            0.1
        )  # A job's signal, which may have cut it short, reaches the keeper meanwhile.
    if trial.is_stopping:
        return STOPPED
    if result is not None and not isinstance(result, Mapping):
        raise TypeError(
            f"it returned a {type(result).__name__}; "
            'return a dict of metrics, such as {"val_loss": 0.5}'
        )
    trial.report(result)
    return 0


def _status_of(work: Callable[[], int]) -> int:
    try:
        return work()
    except SystemExit as ending:
        if not isinstance(ending.code, int):
            print(ending.code, file=sys.stderr)
        return ending.code if isinstance(ending.code, int) else 1
    except BaseException as error:
        trace = error.__traceback__
        while trace and trace.tb_next and _is_plumbing(trace.tb_frame.f_code.co_filename):
            trace = trace.tb_next
        traceback.print_exception(type(error), error, trace)
        return 1


def _is_plumbing(filename: str) -> bool:
    return filename.startswith("<frozen") or Path(filename).resolve().parent == _HERE


def _watch(order: dict[str, Any]) -> None:
    """Shows where it is just before the sweep's timeout ends it."""
    if "deadline" in order:
        left = max(order["deadline"] - time.time(), 0.01)
        faulthandler.dump_traceback_later(max(left - 0.5, left * 0.8))


def main() -> None:
    order = json.loads(os.environ.pop("FAIRSWEEP_ORDER", "{}"))
    target = sys.argv[1]
    sys.argv = [target.rpartition(":")[0]]
    # The function's own input is empty, and what it prints is its log.
    requests, reports = os.dup(0), open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    faulthandler.enable()

    def run(function: Function, order: dict[str, Any]) -> int:
        os.environ.update(order.get("variables", {}))
        _watch(order)
        return _status_of(lambda: _call(function, reports))

    def load_and_run() -> int:
        loading = forking.Loading(order.get("root", os.getcwd()))
        _watch(order)
        with loading:
            function = _load(target)
        faulthandler.cancel_dump_traceback_later()
        if not order:
            return run(function, order)
        if obstacle := loading.obstacle():
            print(f"[each run loads the function anew, since that {obstacle}]", file=sys.stderr)
            return run(function, order)
        (_HERE.parent / "function.pickle").unlink(missing_ok=True)
        host.serve(order, lambda order: run(function, order), requests, reports)
        return 0

    sys.exit(_status_of(load_and_run))
