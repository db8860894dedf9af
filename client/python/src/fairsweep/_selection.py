"""Turns the arguments that choose runs into a RunFilter."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from fairsweep._errors import InvalidArgumentError
from fairsweep._history import RUN_STATES
from fairsweep.v1.run_pb2 import RunFilter

States = str | Iterable[str] | None
Where = Mapping[str, Any] | None
Numbers = SupportsIndex | Iterable[SupportsIndex] | None


def listed(values: object) -> list[Any]:
    """One value or several, as a list."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        return list(values)
    return [values]


def alternatives(values: object, what: str) -> list[Any]:
    """As `listed`, for a field that the server takes to mean everything when it is empty."""
    if values is None:
        return []
    if chosen := listed(values):
        return chosen
    raise InvalidArgumentError(f"{what} is empty, so it selects nothing; None selects all")


def whole(value: SupportsIndex, what: str, bits: int = 32) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise InvalidArgumentError(f"{what} must be a whole number, not {value!r}") from None
    if not -(1 << bits - 1) <= number < 1 << bits - 1:
        raise InvalidArgumentError(f"{what} {number} is out of range")
    return number


def _text(value: object) -> str | list[Any]:
    if isinstance(value, list | tuple):  # Such as a pair of betas.
        return list(map(_text, value))
    return str(value)


def run_filter(state: States, where: Where, seed: Numbers) -> RunFilter:
    states: list[Any] = [RUN_STATES.parse(text, "state") for text in alternatives(state, "state")]
    seeds = [whole(number, "seed", bits=64) for number in alternatives(seed, "seed")]
    chosen = RunFilter(states=states, seeds=seeds)
    # As text, since a Struct's numbers are floats. The server knows every spelling of a number.
    chosen.where.update(
        {axis: list(map(_text, listed(values))) for axis, values in (where or {}).items()}
    )
    return chosen
