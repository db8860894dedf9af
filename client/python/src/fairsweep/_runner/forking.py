"""Tells whether runs that are forked from this process would be as good as fresh ones."""

from __future__ import annotations

import contextlib
import os
import random
import sys
from pathlib import Path
from typing import Any

# A seed that is larger came from the system, and not from a person.
_LARGEST_CHOSEN_SEED = 2**32


def open_files() -> set[str]:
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


def _is_by_chance(bits: Any) -> bool:
    entropy = getattr(getattr(bits, "seed_seq", None), "entropy", None)
    return isinstance(entropy, int) and entropy >= _LARGEST_CHOSEN_SEED


def _has_drawn_by_chance(root: str) -> bool:
    """Every run would inherit such a draw, and their spread would lack its noise."""
    if (torch := sys.modules.get("torch")) and torch.initial_seed() >= _LARGEST_CHOSEN_SEED:
        unused = torch.Generator().manual_seed(torch.initial_seed())
        if not torch.equal(torch.get_rng_state(), unused.get_state()):
            return True
    if numpy := sys.modules.get("numpy"):
        bits = getattr(numpy.random.mtrand._rand, "_bit_generator", None)
        if _is_by_chance(bits) and str(type(bits)(bits.seed_seq).state) != str(bits.state):  # type: ignore[misc, union-attr]
            return True
    for module in list(sys.modules.values()):
        entries = getattr(module, "__dict__", {})
        if str(entries.get("__file__")).startswith(root):
            for value in entries.values():
                if type(value).__module__.startswith("numpy.random"):
                    if _is_by_chance(getattr(value, "_bit_generator", value)):
                        return True
                elif type(value) is random.Random:
                    return True
    return False


def obstacle(files_before: set[str], root: str) -> str:
    """What loading the modules under `root` has done that a fork must not share, if anything."""
    if (torch := sys.modules.get("torch")) and torch.cuda.is_initialized():
        return "loading it starts CUDA"
    # CUDA's devices are among them, however it was started.
    if opened := sorted(open_files() - files_before):
        return f"loading it leaves {opened[0]} open"
    if _has_threads():
        return "loading it starts threads"
    if _has_drawn_by_chance(root):
        return "loading it uses a random generator that has no seed"
    return ""
