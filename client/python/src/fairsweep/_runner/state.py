"""Reads and restores the state of users' objects, and of the libraries' random generators."""

from __future__ import annotations

import random
import sys
from collections.abc import Callable
from typing import Any

Access = tuple[Callable[[], Any], Callable[[Any], object]]

# PyTorch's modules and optimizers, its generators, Python's generators, and NumPy's old ones.
_METHODS = (("state_dict", "load_state_dict"), ("get_state", "set_state"), ("getstate", "setstate"))


def access(thing: Any) -> Access:
    """How to get the state of `thing`, and how to put it back in place."""
    for get, put in _METHODS:
        if hasattr(thing, get) and hasattr(thing, put):
            return getattr(thing, get), getattr(thing, put)
    if hasattr(thing, "bit_generator"):
        bits = thing.bit_generator
        return lambda: bits.state, lambda state: setattr(bits, "state", state)
    if hasattr(thing, "detach"):
        return thing.detach, lambda state: thing.detach().copy_(state)
    if isinstance(thing, list):
        return lambda: thing, lambda state: thing.__setitem__(slice(None), state)
    if hasattr(thing, "__array_interface__") and hasattr(thing, "__setitem__"):
        return lambda: thing, lambda state: thing.__setitem__(..., state)
    entries = thing if isinstance(thing, dict) else getattr(thing, "__dict__", None)
    if not isinstance(entries, dict):
        raise TypeError(f"steps() cannot restore a {type(thing).__name__}; keep it in a dict")
    return lambda: entries, entries.update


def generators() -> dict[str, Access]:
    """The global generators of the libraries that are loaded."""
    found = {"random": access(random)}
    if numpy := sys.modules.get("numpy"):
        found["numpy"] = access(numpy.random)
    if torch := sys.modules.get("torch"):
        found["torch"] = torch.get_rng_state, torch.set_rng_state
        if torch.cuda.is_initialized():
            found["cuda"] = torch.cuda.get_rng_state, torch.cuda.set_rng_state
    return found


def seed_generators(seed: int) -> None:
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)
