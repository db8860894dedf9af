"""Hands a sweep to the command, which is the one reader of sweeps."""

import json
import os
import pickle
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from fairsweep import _shipping
from fairsweep._errors import InvalidArgumentError
from fairsweep._servers import AnyPath

Description = Mapping[str, Any] | AnyPath
Keys = tuple[object, ...]


def _place(keys: Keys) -> str:
    return "sweep" + "".join(f"[{key!r}]" for key in keys)


def _interpreter() -> dict[str, str]:
    """Where that is the `python3` on PATH, a sweep has the same runs as from a terminal."""
    usual = shutil.which("python3")
    beside = usual is not None and Path(usual).parent == Path(sys.executable).parent
    is_usual = beside and Path(sys.executable).samefile(str(usual))
    return (
        {}
        if is_usual or os.environ.get("FAIRSWEEP_PYTHON")
        else {"FAIRSWEEP_PYTHON": sys.executable}
    )


class Document:
    """A value as JSON, with a line for each key, so that an error's line tells its key."""

    def __init__(self, value: object, folder: Path) -> None:
        self._folder = folder
        self._lines: list[tuple[str, Keys]] = []
        self._add(value, (), "", "")

    def __str__(self) -> str:
        return "\n".join(line for line, _ in self._lines)

    def locate(self, message: str, file: object) -> str:
        def keys(found: re.Match[str]) -> str:
            return _place(self._lines[min(int(found[1]), len(self._lines)) - 1][1])

        return re.sub(rf"^{re.escape(str(file))}:(\d+)", keys, message)

    def _add(self, value: Any, keys: Keys, before: str, after: str) -> None:
        value = self._plain(value, keys)
        if not isinstance(value, Mapping | list):
            self._lines.append((before + json.dumps(value, ensure_ascii=False) + after, keys))
            return
        is_mapping = isinstance(value, Mapping)
        self._lines.append((before + "[{"[is_mapping], keys))
        entries = value.items() if isinstance(value, Mapping) else enumerate(value)
        for count, (key, item) in enumerate(entries, 1):
            label = json.dumps(str(key), ensure_ascii=False) + ": " if is_mapping else ""
            self._add(item, (*keys, key), " " + label, "," * (count < len(value)))
        self._lines.append((" " + "]}"[is_mapping] + after, keys))

    def _plain(self, value: Any, keys: Keys) -> Any:
        if callable(value) and keys[:1] == ("architectures",):
            if len(keys) == 2:
                return {"function": value}
            if keys[2:] == ("function",):
                return self._shipped(value, keys)
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, timedelta):
            return f"{value.total_seconds():f}s"
        if isinstance(value, tuple | range):
            return list(value)
        if hasattr(value, "tolist") and not isinstance(value, type):
            return value.tolist()
        if value is None or isinstance(value, Mapping | list | str | int | float):
            return value
        raise InvalidArgumentError(
            f"{_place(keys)}: {value!r} is no number, text or list; "
            "give it a name, and look that up in the function"
        )

    def _shipped(self, function: Any, keys: Keys) -> dict[str, object]:
        folder, path = self._folder / str(len(self._lines)), _shipping.own_path()
        try:
            _shipping.ship(function, folder, path)
        except pickle.PicklingError as error:
            cause = f"{_place(keys)}: the function cannot be shipped: {error}"
            raise InvalidArgumentError(cause) from error.__cause__
        return {"pickled": folder, "path": path}


@dataclass
class Submission:
    file: str
    text: str
    variables: dict[str, str]


@contextmanager
def prepared(sweep: Description, *, is_local: bool) -> Iterator[Submission]:
    variables = _interpreter() if is_local else {}
    if not isinstance(sweep, Mapping):
        yield Submission(os.path.join(".", os.path.expanduser(sweep)), "", variables)
        return
    with tempfile.TemporaryDirectory() as folder:
        document = Document(sweep, Path(folder))
        try:
            yield Submission("-", str(document), variables)
        except InvalidArgumentError as error:
            raise InvalidArgumentError(document.locate(str(error), "-")) from None
