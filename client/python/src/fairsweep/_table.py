"""Builds a frame whose columns have their types however many rows there are."""

import contextlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Generic, Literal, TypeVar

import pandas as pd

Row = TypeVar("Row")

# All but the last have a mark for a missing value, for which a getter returns None.
Dtype = Literal["Int64", "Float64", "boolean", "string", "datetime64[us, UTC]", "object", "float64"]

# In the order in which columns get to choose their names.
_PREFIXES = ("", "axis_", "last_")


@dataclass
class _Column:
    name: str
    # What goes before the name while that is taken.
    prefix: str
    values: "pd.Series"


class Table(Generic[Row]):
    def __init__(self, rows: Iterable[Row]) -> None:
        self._rows = list(rows)
        self._columns: list[_Column] = []

    def add(self, name: str, dtype: Dtype, get: Callable[[Row], object]) -> None:
        self._append(name, "", dtype, [get(row) for row in self._rows])

    def add_axes(self, names: Sequence[str], get: Callable[[Row], Mapping[str, str]]) -> None:
        axes = [get(row) for row in self._rows]
        for name in names:
            self._append(name, "axis_", "string", [values.get(name) for values in axes])

    def add_metrics(self, get: Callable[[Row], Mapping[str, float]]) -> None:
        metrics = [get(row) for row in self._rows]
        for name in sorted({name for values in metrics for name in values}):
            self._append(name, "last_", "Float64", [values.get(name) for values in metrics])

    def frame(self) -> pd.DataFrame:
        names: dict[int, str] = {}
        taken: set[str] = set()
        ranked = sorted(enumerate(self._columns), key=lambda item: _PREFIXES.index(item[1].prefix))
        # First those that can have their own name, so that no prefixed name displaces one.
        for may_rename in (False, True):
            for position, column in ranked:
                name = column.name
                if position in names or (name in taken and not may_rename):
                    continue
                while name in taken:
                    name = column.prefix + name
                names[position] = name
                taken.add(name)
        frame = pd.DataFrame({names[i]: column.values for i, column in enumerate(self._columns)})
        frame.attrs["axes"] = [names[i] for i, c in enumerate(self._columns) if c.prefix == "axis_"]
        return frame

    def _append(self, name: str, prefix: str, dtype: Dtype, values: list[object]) -> None:
        # With a gap among them, whole numbers would pass through floats.
        series = pd.Series(values, dtype="object" if dtype == "Int64" else dtype).astype(dtype)
        self._columns.append(_Column(name, prefix, series))


def _as_number(text: str) -> Decimal:
    power = {"K": 3, "M": 6, "B": 9}.get(text[-1:], 0)
    return Decimal(text[:-1] if power else text).scaleb(power)


def numeric(frame: pd.DataFrame) -> pd.DataFrame:
    """A copy of one of this package's frames, in which each axis of numbers holds numbers.

    So `3e-3` becomes 0.003, and `16M` becomes 16,000,000.
    """
    copy = frame.copy()
    for name in frame.columns.intersection(frame.attrs.get("axes", [])).drop(
        "architecture", errors="ignore"
    ):
        with contextlib.suppress(InvalidOperation, TypeError):
            numbers = [None if pd.isna(text) else _as_number(text) for text in frame[name]]
            is_whole = all(n is None or (n % 1 == 0 and abs(n) < 2**63) for n in numbers)
            values = [None if n is None else int(n) if is_whole else float(n) for n in numbers]
            series = pd.Series(values, index=frame.index, dtype="object")
            copy[name] = series.astype("Int64" if is_whole else "Float64")
    return copy
