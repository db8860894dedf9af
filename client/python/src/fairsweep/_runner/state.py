"""Reads and restores the state of users' objects, and of the libraries' random generators."""

from __future__ import annotations

import enum
import random
import sys
import types
from collections import deque
from collections.abc import Callable
from typing import Any

Access = tuple[Callable[[], Any], Callable[[Any], object]]

# PyTorch's modules and optimizers, its generators, Python's generators, and NumPy's old ones.
_METHODS = (("state_dict", "load_state_dict"), ("get_state", "set_state"), ("getstate", "setstate"))


def _refill(container: Any, items: Any) -> None:
    container.clear()
    (container.extend if hasattr(container, "extend") else container.update)(items)


def _container(
    entries: Callable[[], Any], refill: Callable[[Any], object], seen: set[int]
) -> Access:
    """The loop may hold an entry under a name of its own too, so each is restored in place."""
    inner = {key: (item, _find(item, seen)) for key, item in entries()}

    def get() -> list[tuple[Any, bool, Any]]:
        states = []
        for key, item in entries():
            first, way = inner.get(key, (None, None))
            states.append((key, True, way[0]()) if way and item is first else (key, False, item))
        return states

    def put(states: list[tuple[Any, bool, Any]]) -> None:
        restored = {}
        for key, is_in_place, state in states:
            restored[key], way = inner[key] if is_in_place else (state, None)
            if way:
                way[1](state)
        refill(restored)

    return get, put


def _find(thing: Any, seen: set[int]) -> Access | None:
    if isinstance(thing, (type, types.ModuleType, enum.Enum)):
        return None
    for get, put in _METHODS:
        if hasattr(thing, get) and hasattr(thing, put):
            return getattr(thing, get), getattr(thing, put)
    if hasattr(thing, "bit_generator"):
        bits = thing.bit_generator
        return lambda: bits.state, lambda state: setattr(bits, "state", state)
    if hasattr(thing, "detach") and hasattr(thing, "copy_"):
        return thing.detach, lambda state: thing.detach().copy_(state)
    if hasattr(thing, "__array_interface__"):
        is_array = hasattr(thing, "__setitem__") and thing.flags.writeable
        return (lambda: thing, lambda state: thing.__setitem__(..., state)) if is_array else None
    if id(thing) in seen:
        return lambda: None, lambda _: None
    seen = seen | {id(thing)}
    if isinstance(thing, tuple):
        return _container(lambda: enumerate(thing), lambda _: None, seen)
    if isinstance(thing, (list, deque)):
        return _container(lambda: enumerate(thing), lambda new: _refill(thing, new.values()), seen)
    if isinstance(thing, set):
        return lambda: thing, lambda new: _refill(thing, new)
    held = thing if isinstance(thing, dict) else getattr(thing, "__dict__", None)
    if not isinstance(held, dict) or isinstance(thing, (types.FunctionType, types.MethodType)):
        return None
    return _container(held.items, lambda new: _refill(held, new), seen)


def access(thing: Any) -> Access:
    """How to get the state of `thing`, and how to put it back in place."""
    found = _find(thing, set())
    if found is None:
        raise TypeError(f"steps() cannot restore a {type(thing).__name__}; keep it in a dict")
    return found


def generators() -> dict[str, Access]:
    """The global generators of the libraries that are loaded."""
    found: dict[str, Access] = {"random": (random.getstate, random.setstate)}
    if numpy := sys.modules.get("numpy"):
        found["numpy"] = numpy.random.get_state, numpy.random.set_state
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
