"""Writes a function, with all that it refers to, as files for its runs.

cloudpickle does the work. The bytes are the function's identity, so what this adds is that the same
function gives the same bytes in any process.
"""

import dis
import functools
import inspect
import io
import operator
import pickle
import re
import shutil
import subprocess
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import cloudpickle

from fairsweep._runner.trial import Trial

_FUNCTION_FOLDER = ".fairsweep"


def own_path() -> list[Path]:
    """The folders that this process imports from and a new one would not, such as a script's."""
    question = "import sys; print('', *sys.path, sep='\\0', end='')"
    answer = subprocess.run([sys.executable, "-P", "-c", question], capture_output=True, check=True)
    usual = {Path(entry).resolve() for entry in answer.stdout.decode().split("\0")[1:]}
    folders = dict.fromkeys(Path(entry).resolve() for entry in sys.path)
    # Packages are never shipped, wherever they are installed.
    return [f for f in folders if f not in usual and f.is_dir() and not any(f.glob("*.dist-info"))]


def _is_own(name: str, module: object, path: list[Path]) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    if not isinstance(file, str) or not file.endswith(".py") or name == "__main__":
        return False
    top = name.partition(".")[0]
    return any(file.startswith((f"{folder / top}.", f"{folder / top}/")) for folder in path)


@contextmanager
def _by_value(modules: list[types.ModuleType]) -> Iterator[None]:
    added = [m for m in modules if m.__name__ not in cloudpickle.list_registry_pickle_by_value()]
    for module in added:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in added:
            cloudpickle.unregister_pickle_by_value(module)


class _Made:
    """Is unpickled as the result of a call."""

    def __init__(self, make: Callable[..., object], *arguments: object) -> None:
        self._recipe = make, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe


def _relocated(code: types.CodeType, filename: str, shift: int) -> types.CodeType:
    constants = tuple(
        _relocated(item, filename, shift) if isinstance(item, types.CodeType) else item
        for item in code.co_consts
    )
    line = max(code.co_firstlineno - shift, 1)
    return code.replace(co_filename=filename, co_firstlineno=line, co_consts=constants)


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, modules: list[types.ModuleType]) -> None:
        super().__init__(file, protocol=5)
        self.sources: dict[str, str] = {}
        self._boxes: dict[int, tuple[object, tuple[_Made]]] = {}
        # A module's functions share their globals with it, so that `module.RATE = 1` reaches them.
        self._shells = {id(m): _Made(types.ModuleType, m.__name__) for m in modules}
        for module in modules:
            self.globals_ref[id(vars(module))] = _Made(vars, self._shells[id(module)])

    def persistent_id(self, thing: object) -> object:
        """The order of a set changes from process to process. The runner takes it out of its box."""
        if not isinstance(thing, (set, frozenset)) or type(thing) not in (set, frozenset):
            return None
        box = (_Made(type(thing), sorted(thing, key=repr)),)
        return self._boxes.setdefault(id(thing), (thing, box))[1]

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, types.CodeType) and not thing.co_filename.startswith(_FUNCTION_FOLDER):
            return self.dispatch_table[types.CodeType](self._with_source(thing))
        if isinstance(thing, types.ModuleType) and id(thing) in self._shells:
            state = {k: v for k, v in vars(thing).items() if k == "__file__" or k[:2] != "__"}
            return operator.getitem, ((self._shells[id(thing)],), 0), state
        if thing is Trial:  # In an annotation. The worker need not have this package.
            return operator.getitem, ((object,), 0)
        if type(thing).__module__ == "torch.storage":  # Its own pickle has its address in it.
            torch, saved = sys.modules["torch"], io.BytesIO()
            torch.save(thing, saved)
            return functools.partial(torch.load, weights_only=False), (saved,)
        recipe = super().reducer_override(thing)
        if isinstance(thing, type) and isinstance(recipe, tuple):  # Less its random name.
            arguments = (
                None if isinstance(item, str) and re.fullmatch("[0-9a-f]{32}", item) else item
                for item in recipe[1]
            )
            return recipe[0], tuple(arguments), *recipe[2:]
        return recipe

    def _with_source(self, code: types.CodeType) -> types.CodeType:
        """Gives it a file of its own, since a cell's name and a script's lines come and go."""
        try:
            lines, first = inspect.getsourcelines(code)
        except OSError:  # The client reads from this which modules to ship.
            steps = dis.get_instructions(code)
            lines = [f"import {step.argval}\n" for step in steps if step.opname == "IMPORT_NAME"]
            first = code.co_firstlineno - len(lines)
        name = f"source/{re.sub(r'[^A-Za-z0-9_]', '', code.co_name)[:80]}-{len(self.sources)}.py"
        self.sources[name] = "".join(lines)
        return _relocated(code, f"{_FUNCTION_FOLDER}/{name}", first - 1)


def _culprit(function: object) -> str:
    """Names a variable of the function's that cannot be pickled, if one can be found."""
    if not inspect.isfunction(function):
        return ""
    used = inspect.getclosurevars(function)
    for name, value in {**used.globals, **used.nonlocals}.items():
        try:
            cloudpickle.dumps(value)
        except Exception:
            return f" It uses `{name}`; make that inside the function."
    return ""


def ship(function: Callable[..., object], folder: Path, path: list[Path]) -> None:
    """Fills `folder`. Modules from `path` go as they are in memory. Raises pickle.PicklingError."""
    modules = [m for name, m in list(sys.modules.items()) if _is_own(name, m, path)]
    modules = [m for m in modules if sys.modules.get(m.__name__) is m]
    written = io.BytesIO()
    pickle.dump(sys.implementation.cache_tag, written)
    pickler = _Pickler(written, modules)
    with _by_value(modules):
        try:
            pickler.dump(function)
        except Exception as error:
            raise pickle.PicklingError(f"{error}.{_culprit(function)}") from error
    (folder / "source").mkdir(parents=True)
    (folder / "function.pickle").write_bytes(written.getbuffer())
    for name, text in pickler.sources.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copytree(Path(cloudpickle.__file__).parent, folder / "cloudpickle")
