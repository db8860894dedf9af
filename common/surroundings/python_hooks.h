#pragma once

#include <string_view>

namespace fairsweep {

// A PrivateCopy has each hook, followed by kEndOfHook, as a sitecustomize.py.

// Only the source comes from the snapshot: a module's __file__ stays, and with it the way to the
// data beside it.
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
    try:
        if event in _checks and _checks[event](*arguments):
            os.remove(_here + "/roots")
    except Exception:  # As Python exits, this module is taken apart.
        pass


try:
    _roots = tuple(os.fsdecode(_read(_here + "/roots")).split("\0"))
    sys.addaudithook(_audit)
except OSError:
    pass
except AttributeError:  # Before Python 3.8.
    os.remove(_here + "/roots")
SourceFileLoader.get_code = _get_code_of_copy
)py";

// For OpenedFiles.
inline constexpr std::string_view kOpeningHook =
    R"py("""Notes the files that a run opens, in the file that FAIRSWEEP_OPENED names.

A note is a use ("read", "update" or "write"), a path and its stamp, each ended by a NUL. Files
from before the sweep that are written are also listed in `rewritten`, for the runs beside this one.
"""
import os
import sys

_here = os.path.dirname(__file__)
_noted = set()
_counts = {}


def _note(use, path):
    notes = os.environ.get("FAIRSWEEP_OPENED")
    if not notes or isinstance(path, int):
        return
    path = os.path.abspath(os.fsdecode(path))
    if path.endswith((".py", ".pyc", ".so")) or "-packages/" in path or path == notes:
        return
    if use == "write" and os.path.exists(path) and os.stat(path).st_ctime_ns <= _begun:
        _append(_here + "/rewritten", path + "\0")
    # A sample stands for very many files of one kind. But what was noted may prove an output.
    group = (use, os.path.splitext(path)[1])
    if (use, path) in _noted or (_counts.get(group, 0) >= 200 and ("read", path) not in _noted):
        return
    stamp = ""
    if use != "write":
        file = os.stat(path)
        if file.st_ctime_ns > _begun:  # Some run may have made it.
            return
        stamp = "%d:%d:%d:%d" % ((file.st_ino, file.st_size) + divmod(file.st_ctime_ns, 10**9))
    _noted.add((use, path))
    _counts[group] = _counts.get(group, 0) + 1
    _append(notes, "%s\0%s\0%s\0" % (use, path, stamp))


def _append(path, text):
    file = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    try:
        os.write(file, os.fsencode(text))
    finally:
        os.close(file)


def _audit(event, arguments):
    try:
        if event == "open":
            if arguments[2] & (os.O_WRONLY | os.O_TRUNC):
                _note("write", arguments[0])
            else:
                _note("update" if arguments[2] & os.O_RDWR else "read", arguments[0])
        elif event in ("os.rename", "os.remove") and arguments[-1] == -1:  # With no dir_fd.
            _note("write", arguments[0])
            if event == "os.rename":
                _note("write", arguments[1])
    except Exception:  # As Python exits, this module is taken apart.
        pass


try:
    _append(_here + "/begun", "")  # By the sweep's first Python.
    _begun = os.stat(_here + "/begun").st_ctime_ns
    sys.addaudithook(_audit)
except (OSError, AttributeError):  # The second is before Python 3.8.
    pass
)py";

inline constexpr std::string_view kEndOfHook = R"py(
sys.path[:] = [entry for entry in sys.path if entry != _here]
_this = sys.modules.pop(__name__)
try:
    import sitecustomize  # The one that this has hidden.
except ImportError:
    sys.modules[__name__] = _this
)py";

}  // namespace fairsweep
