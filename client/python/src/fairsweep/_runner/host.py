"""Forks a run for each order of the worker's. function_hosts.h there is the other end.

An order is a line of JSON, and the line `stop` asks the current run to stop. After each run comes a
line with its exit code, and whether all its processes are gone.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import gc
import json
import os
import select
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, BinaryIO, TextIO

Order = dict[str, Any]

_MARK = "\x1efairsweep"
# Longer than the worker counts on it.
_IDLE_SECONDS = 60
_PR_SET_CHILD_SUBREAPER = 36


def _read_line(requests: BinaryIO, patience: float) -> bytes | None:
    return requests.readline() if select.select([requests], [], [], patience)[0] else None


def _exit_as_python_would(status: int) -> None:
    """But for taking the modules apart, which for PyTorch takes longer than many a run."""
    threading._shutdown()  # type: ignore[attr-defined]
    atexit._run_exitfuncs()
    gc.collect()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def _await_exit(child: int, requests: BinaryIO) -> int:
    start = time.monotonic()
    while True:
        ended, status = os.waitpid(child, os.WNOHANG)
        if ended:
            return os.waitstatus_to_exitcode(status)
        line = _read_line(requests, min(0.001 + (time.monotonic() - start) / 50, 0.1))
        if line == b"":
            os._exit(0)  # The keeper ends the run.
        if line:
            os.kill(child, signal.SIGTERM)
            os.kill(child, signal.SIGCONT)


def _end_orphans(group: int) -> bool:
    """Returns whether none is left. The keeper sees to those that have left the group."""
    with contextlib.suppress(OSError):
        os.killpg(group, signal.SIGKILL)
    deadline = time.monotonic() + 0.5
    try:
        while time.monotonic() < deadline:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                time.sleep(0.002)
    except ChildProcessError:
        return True
    return False


def serve(order: Order, run: Callable[[Order], int], descriptor: int, reports: TextIO) -> None:
    requests = open(descriptor, "rb", buffering=0)  # noqa: SIM115
    folder, root = os.getcwd(), order["root"]
    # Each run gets a copy of the folder as loading has left it.
    template = root + "-template"
    os.rename(root, template)
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    on_stop = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()
    print(_MARK, "ready", file=reports, flush=True)
    while True:
        shutil.copytree(template, root, symlinks=True)
        spent = sum(os.times()[2:4])
        if (child := os.fork()) == 0:
            try:
                os.setsid()
                os.chdir(folder)
                requests.close()
                atexit._clear()
                signal.signal(signal.SIGTERM, on_stop)
                _exit_as_python_would(run(order))
            finally:
                os._exit(1)
        code = _await_exit(child, requests)
        left = "clean" if _end_orphans(child) else "strays"
        print(_MARK, code, left, sum(os.times()[2:4]) - spent, file=reports, flush=True)
        while (line := _read_line(requests, _IDLE_SECONDS)) == b"stop\n":
            pass
        if not line:
            shutil.rmtree(template, ignore_errors=True)
            os._exit(0)
        order = json.loads(line)
