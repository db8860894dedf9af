"""Runs the `fairsweep` command, which reads sweeps and tables and starts the local stack."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

from google.protobuf import json_format
from google.protobuf.message import Message

from fairsweep._errors import AccessError, Error, InvalidArgumentError, UnavailableError

Reply = TypeVar("Reply", bound=Message)

# In the wheel for Linux.
_CARRIED = Path(__file__).parent / "_programs/bin/fairsweep"


def _find() -> str:
    if _CARRIED.exists():
        return str(_CARRIED)
    found = shutil.which("fairsweep") or shutil.which("fairsweep", path=Path(sys.executable).parent)
    if found is None:
        raise Error(
            "this needs the `fairsweep` command, which is not on PATH; "
            "install the wheel for Linux, which carries it, or see docs/reference/install.md"
        )
    return found


def _error_for(status: int, cause: str) -> Error:
    if status == 2:
        return InvalidArgumentError(cause)
    if "cannot reach" in cause:
        return UnavailableError(cause)
    return AccessError(cause) if "token" in cause.partition("\n")[0] else Error(cause)


def options(**given: object) -> list[str]:
    """As the command takes them: `best_of=["a", "b"]` gives --best-of=a and --best-of=b."""
    words = []
    for key, value in given.items():
        name = "--" + key.replace("_", "-")
        if value is True:
            words.append(name)
        elif value is not None and value is not False:
            words += [
                f"{name}={v}" for v in (value if isinstance(value, list | tuple) else [value])
            ]
    return words


class Program:
    """The command, with the options that choose a server."""

    def __init__(self, server: list[str], token: str | None) -> None:
        self._server = server
        self._token = {} if token is None else {"FAIRSWEEP_TOKEN": token}

    def text(
        self,
        *arguments: object,
        given: str = "",
        variables: Mapping[str, str] | None = None,
        has_result_if_failed: bool = False,
        is_quiet: bool = False,
    ) -> str:
        """What it prints. Its notes go on to this process's standard error."""
        done = subprocess.run(
            [_find(), *self._server, *map(str, arguments)],
            input=given,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env={**os.environ, **self._token, **(variables or {})},
        )
        lines = done.stderr.splitlines()
        if done.returncode == 0 or (has_result_if_failed and done.stdout):
            for line in lines:
                if line and not is_quiet and not line.startswith("Shipping "):
                    print(line, file=sys.stderr)
            return done.stdout
        while len(lines) > 1 and lines[0].startswith(("note: ", "Shipping ", "Start")):
            lines.pop(0)
        raise _error_for(done.returncode, "\n".join(lines).removeprefix("fairsweep: "))

    def reply(self, kind: type[Reply], *arguments: object, **how: Any) -> Reply:
        printed = self.text("--json", *arguments, **how)
        return json_format.Parse(printed, kind(), ignore_unknown_fields=True)
