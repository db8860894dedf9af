"""Tells whether runs that are forked from this process would be as good as fresh ones."""

from __future__ import annotations

import contextlib
import functools
import os
import random
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

# A seed that is larger came from the system, and not from a person.
_LARGEST_CHOSEN_SEED = 2**32
_UNSEEDED = "uses a random generator that has no seed"
# The second is where NumPy's generators get a seed when they are given none.
_WATCHED_CALLS = ((random, "seed"), (random, "_urandom"), (tempfile, "mkdtemp"))


def _open_files() -> set[str]:
    targets = set()
    for link in Path("/proc/self/fd").iterdir():
        with contextlib.suppress(OSError):  # That of the listing itself.
            targets.add(os.readlink(link))
    return targets - {"/dev/null", "/dev/random", "/dev/urandom", f"/proc/{os.getpid()}/fd"}


def _has_threads() -> bool:
    # Libraries that can be forked, such as OpenBLAS, end theirs as that happens.
    if (child := os.fork()) == 0:
        os._exit(0)
    os.waitpid(child, 0)
    names = []
    for task in Path("/proc/self/task").iterdir():
        with contextlib.suppress(OSError):
            names.append((task / "comm").read_bytes())
    return sum(not name.startswith(b"jemalloc") for name in names) > 1


def _has_drawn_unseeded() -> bool:
    """From the global generator of PyTorch or NumPy."""
    if (torch := sys.modules.get("torch")) and torch.initial_seed() >= _LARGEST_CHOSEN_SEED:
        unused = torch.Generator().manual_seed(torch.initial_seed())
        if not torch.equal(torch.get_rng_state(), unused.get_state()):
            return True
    if numpy := sys.modules.get("numpy"):
        bits: Any = getattr(numpy.random.mtrand._rand, "_bit_generator", None)
        if getattr(bits, "seed_seq", None) is not None:  # Seeding removes it.
            now, unused = bits.state["state"], type(bits)(bits.seed_seq).state["state"]
            return any(numpy.any(now[part] != unused[part]) for part in now)
    return False


class Loading:
    """Watches the modules under `root` being loaded, in a `with` block."""

    def __init__(self, root: str) -> None:
        self._root = root
        self._files = _open_files()
        self._draws: object = random.getstate()
        self._deeds: list[str] = []
        self._originals = [(module, name, getattr(module, name)) for module, name in _WATCHED_CALLS]

    def __enter__(self) -> None:
        for module, name, call in self._originals:
            setattr(module, name, functools.partial(self._note, name, call))

    def __exit__(self, *_: object) -> None:
        for module, name, call in self._originals:
            setattr(module, name, call)

    def _note(self, name: str, call: Callable[..., object], /, *args: Any, **more: Any) -> object:
        if name == "seed":
            self._note_draws()
            self._draws = None
        elif self._is_called_by_user():
            self._deeds.append("makes a temporary folder" if name == "mkdtemp" else _UNSEEDED)
        return call(*args, **more)

    def _note_draws(self) -> None:
        if self._draws not in (None, random.getstate()):
            self._deeds.append(_UNSEEDED)

    def _is_called_by_user(self) -> bool:
        """And not by a library as that is imported."""
        for frame, _ in traceback.walk_stack(sys._getframe()):
            file = frame.f_code.co_filename
            if file.startswith("<frozen importlib"):
                return False
            if file.startswith(self._root) and file != __file__:
                return "/.fairsweep/" not in file
        return False

    def _holds_generator(self) -> bool:
        spaces = (getattr(module, "__dict__", {}) for module in list(sys.modules.values()))
        own = (space for space in spaces if str(space.get("__file__")).startswith(self._root))
        return any(type(value) is random.Random for space in own for value in space.values())

    def obstacle(self) -> str:
        """What loading has done that forked runs must not share, if anything."""
        if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
            return "starts CUDA"
        # CUDA's devices are among them, however it was started.
        if opened := sorted(_open_files() - self._files):
            return f"leaves {opened[0]} open"
        # Every run would inherit a draw, and their spread would lack its noise.
        self._note_draws()
        if _has_drawn_unseeded() or self._holds_generator():
            return _UNSEEDED
        if self._deeds:
            return self._deeds[0]
        return "starts threads" if _has_threads() else ""
