#pragma once

#include <string_view>

namespace fairsweep {

// The sitecustomize.py of a PrivateCopy. Only the source comes from the snapshot: a module's
// __file__ stays, and with it the way to the data beside it.
inline constexpr std::string_view kSnapshotHook =
    R"py("""Imports modules as they were when the sweep was submitted.

Code may get past that: a script that is started by its path, a new module, or a Python without this
hook. Then the file `roots` is removed, and from there on the sweep's modules must not change.
"""
import os
import sys
from importlib.machinery import SourceFileLoader

_here = os.path.dirname(__file__)
_copy = os.path.dirname(_here)
_copies = os.path.join(_copy, "modules")
_strangers = (os.path.dirname(os.__file__), os.path.dirname(os.path.dirname(_copy)) + "/")
_get_code = SourceFileLoader.get_code


def _get_code_of_copy(loader, name):
    copy = _copies + os.path.realpath(loader.path)
    return _get_code(SourceFileLoader(name, copy) if os.path.isfile(copy) else loader, name)


def _read(path):
    with open(os.fsencode(path), "rb") as file:  # As bytes, which _is_other_code passes over.
        return file.read()


def _is_other_code(path, *_):
    if not isinstance(path, str) or not path.endswith((".py", ".pyc")) or "-packages/" in path:
        return False
    real = os.path.realpath(path)
    if real.startswith(_strangers) or not os.path.isfile(real):
        return False
    if os.path.isfile(_copies + real):
        return _read(_copies + real) != _read(real)
    return real.startswith(_roots) or os.path.abspath(path).startswith(_roots)


def _may_lack_hook(_, arguments, *rest):
    text = repr(arguments)
    variables = os.environ if not rest or rest[-1] is None else rest[-1]
    if not any(sign in text for sign in ("python", ".py", ".sh")):
        return False
    return _here not in str(variables.get("PYTHONPATH")) or any(
        sign in text for sign in (".sh", "PYTHONPATH", "'-I", "'-E", "'-S", " -I", " -E", " -S")
    )


_checks = {
    "open": _is_other_code,
    "cpython.run_file": _is_other_code,
    "subprocess.Popen": _may_lack_hook,
    "os.exec": _may_lack_hook,
    "os.posix_spawn": _may_lack_hook,
    "os.system": lambda line: _may_lack_hook(None, line),
}


def _audit(event, arguments):
    if event in _checks:
        try:
            if _checks[event](*arguments):
                os.remove(_here + "/roots")
        except (OSError, ValueError):
            pass


try:
    _roots = tuple(os.fsdecode(_read(_here + "/roots")).split("\0"))
    sys.addaudithook(_audit)
except OSError:
    pass
except AttributeError:  # Before Python 3.8.
    os.remove(_here + "/roots")
SourceFileLoader.get_code = _get_code_of_copy
sys.path[:] = [entry for entry in sys.path if entry != _here]
_this = sys.modules.pop(__name__)
try:
    import sitecustomize  # The one that this has hidden.
except ImportError:
    sys.modules[__name__] = _this
)py";

}  // namespace fairsweep
