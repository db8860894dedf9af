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
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import cloudpickle

from fairsweep._runner.trial import Trial

_FUNCTION_FOLDER = ".fairsweep"
_KEPT = ("__file__", "__package__", "__all__", "__version__")
_CACHED = type(functools.cache(len))
_GENERATOR_TYPES = ("Random", "RandomState", "Generator")
_GLOBAL_GENERATORS = (
    ("random", "_inst"),
    ("numpy.random.mtrand", "_rand"),
    ("torch", "default_generator"),
)


def own_path() -> list[Path]:
    """The folders that this process imports from and a new one would not, such as a script's."""
    question = "import sys; print('', *sys.path, sep='\\0', end='')"
    answer = subprocess.run([sys.executable, "-P", "-c", question], capture_output=True, check=True)
    usual = {Path(entry).resolve() for entry in answer.stdout.decode().split("\0")[1:]}
    folders = dict.fromkeys(Path(entry).resolve() for entry in sys.path)
    # Packages are never shipped, wherever they are installed.
    return [f for f in folders if f not in usual and f.is_dir() and not any(f.glob("*.dist-info"))]


def _own_modules(path: list[Path]) -> list[types.ModuleType]:
    names = {entry.stem for folder in path for entry in folder.iterdir()} - {"__main__"}
    found = []
    for name, module in sorted(sys.modules.copy().items()):
        entries = getattr(module, "__dict__", {}) if name.partition(".")[0] in names else {}
        file = Path(str(entries.get("__file__")))
        depth = name.count(".") + (file.stem == "__init__")
        is_source = file.suffix == ".py" and entries.get("__name__") == name
        if is_source and any(root.resolve() in path for root in file.parents[depth : depth + 1]):
            found.append(module)
    return found


def _imports(code: types.CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for item in code.co_consts:
        if isinstance(item, types.CodeType):
            yield from _imports(item)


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


def _refuse_generators(function: types.FunctionType, used: dict[str, object]) -> None:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is empty.
            used = {**used, name: cell.cell_contents}
    usual = [getattr(sys.modules.get(module), name, None) for module, name in _GLOBAL_GENERATORS]
    for name, value in used.items():
        kind = type(value).__module__.partition(".")[0], type(value).__name__
        is_generator = kind[0] in ("random", "numpy", "torch") and kind[1] in _GENERATOR_TYPES
        if is_generator and not any(value is one for one in usual):
            raise pickle.PicklingError(
                f"every seed would draw the same numbers from `{name}`; "
                f"make it from trial.seed inside {function.__name__}"
            )


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, modules: list[types.ModuleType]) -> None:
        super().__init__(file, protocol=5)
        self.sources: dict[str, str] = {}
        self.imported: set[str] = set()
        self.named: dict[str, object] = {}
        self._boxes: dict[int, tuple[object, tuple[_Made]]] = {}
        # A module's functions share their globals with it, so that `module.RATE = 1` reaches them.
        self._shells = {id(m): _Made(types.ModuleType, m.__name__) for m in modules}
        for module in modules:
            self.globals_ref[id(vars(module))] = _Made(vars, self._shells[id(module)])

    def persistent_id(self, thing: object) -> object:
        """A set's order changes from process to process. The runner takes it out of its box."""
        if not isinstance(thing, (set, frozenset)) or type(thing) not in (set, frozenset):
            return None
        box = (_Made(type(thing), sorted(thing, key=repr)),)
        return self._boxes.setdefault(id(thing), (thing, box))[1]

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, types.CodeType):
            is_nested = thing.co_filename.startswith(_FUNCTION_FOLDER)
            code = thing if is_nested else self._with_source(thing)
            make, arguments = self.dispatch_table[types.CodeType](code)
            named = operator.methodcaller("replace", co_filename=code.co_filename)
            return named, (_Made(make, *arguments),)
        for module, name in _GLOBAL_GENERATORS:  # A copy would not get the run's seed.
            if module in sys.modules and thing is getattr(sys.modules[module], name):
                return getattr, (sys.modules[module], name)
        if isinstance(thing, types.ModuleType) and id(thing) in self._shells:
            state = {k: v for k, v in vars(thing).items() if k in _KEPT or k[:2] != "__"}
            if hasattr(thing, "__path__"):  # Where its files are shipped to.
                state["__path__"] = [thing.__name__.replace(".", "/")]
            return operator.getitem, ((self._shells[id(thing)],), 0), state
        if (
            isinstance(thing, _CACHED)
            and self.reducer_override(thing.__wrapped__) is not NotImplemented
        ):
            cache = _Made(functools.lru_cache, *thing.cache_parameters().values())
            return operator.call, (cache, thing.__wrapped__)
        if thing is Trial:  # In an annotation. The worker need not have this package.
            return operator.getitem, ((object,), 0)
        if type(thing).__module__ == "torch.storage":  # Its own pickle has its address in it.
            torch, saved = sys.modules["torch"], io.BytesIO()
            torch.save(thing, saved)
            saved.seek(0)
            return functools.partial(torch.load, weights_only=False), (saved,)
        recipe = super().reducer_override(thing)
        if isinstance(thing, type | types.FunctionType) and isinstance(recipe, tuple):
            name = thing.__qualname__
            if vars(sys.modules["__main__"]).get(name) is thing:
                self.named[name] = thing
            if isinstance(thing, types.FunctionType):
                _refuse_generators(thing, recipe[2][1]["__globals__"])
        if isinstance(thing, type) and isinstance(recipe, tuple):  # Less its random name.
            arguments = (
                None if isinstance(item, str) and re.fullmatch("[0-9a-f]{32}", item) else item
                for item in recipe[1]
            )
            return recipe[0], tuple(arguments), *recipe[2:]
        return recipe

    def _with_source(self, code: types.CodeType) -> types.CodeType:
        """Gives it a file of its own, since a cell's name and a script's lines come and go."""
        self.imported.update(name.partition(".")[0] for name in _imports(code))
        try:
            lines, first = inspect.getsourcelines(code)
        except OSError:  # The client reads from this which modules to ship.
            lines = [f"import {name}\n" for name in _imports(code)]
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
    modules = _own_modules(path)
    written = io.BytesIO()
    pickle.dump(sys.implementation.cache_tag, written)
    pickler = _Pickler(written, modules)
    with _by_value(modules):
        try:
            pickler.dump(function)
            left = {module.__name__: module for module in modules}
            while wanted := [name for name in left if name.partition(".")[0] in pickler.imported]:
                pickler.dump({name: left.pop(name) for name in wanted})
            pickler.dump(None)
            pickler.dump(dict(pickler.named))
        except Exception as error:
            raise pickle.PicklingError(f"{error}.{_culprit(function)}") from error
    (folder / "source").mkdir(parents=True)
    (folder / "function.pickle").write_bytes(written.getbuffer())
    for name, text in pickler.sources.items():
        (folder / name).write_text(text, encoding="utf-8")
    shutil.copytree(Path(cloudpickle.__file__).parent, folder / "cloudpickle")
