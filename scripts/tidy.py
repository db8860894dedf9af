"""Runs clang-tidy on the project's sources, a folder at a time. `./dev lint` calls it.

Most of clang-tidy's time goes to headers, so the files that a target compiles alike are joined
into one. They are joined, not included, because some checks look only at the main file.
A unit that has passed is skipped until its text, a header, its flags or the checks change.
"""

import argparse
import hashlib
import json
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The first three need none of the precompiled headers, and shared libraries have other flags.
WITHOUT_PCH = re.compile("worker/trainer|common/(architectures|settings)|clock_shift|mock_driver")
# Any change to a macro makes readability-duplicate-include forget what it has seen.
SEPARATOR = "#undef FAIRSWEEP_NEXT_FILE\n"


@dataclass
class Unit:
    """Sources that one target compiles with the same command."""

    command: list[str]
    sources: list[Path]

    def locate(self, line: int) -> str:
        """Where a line of the joined text comes from."""
        for source in self.sources:
            length = (source.read_text() + SEPARATOR).count("\n")
            if line <= length:
                break
            line -= length
        return f"{source}:{line}"


def read_units(build: Path) -> list[Unit]:
    """The units of a build folder, largest first, so that the cores finish together."""
    groups: dict[tuple[str, ...], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if not source.is_relative_to(build):
            words = [word for word in shlex.split(entry["command"]) if "--param=" not in word]
            groups[entry["output"].partition(".dir/")[0], *words[: words.index("-o")]].append(
                source
            )
    units = [Unit(list(key[1:]), sorted(sources)) for key, sources in groups.items()]
    return sorted(units, key=lambda unit: -sum(path.stat().st_size for path in unit.sources))


@cache
def includes(path: Path, generated: Path) -> list[Path]:
    """The project's headers that a file names, written or generated."""
    names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    return [base / name for name in names for base in (ROOT, generated) if (base / name).exists()]


def fingerprint(unit: Unit, arguments: list[str], build: Path) -> str:
    """Covers all that clang-tidy reads but the environment, which names the folder of stamps."""
    files = [ROOT / ".clang-tidy", *unit.sources]
    for path in files:
        files += [header for header in includes(path, build / "proto") if header not in files]
    digest = hashlib.sha256(shlex.join(arguments).replace(str(ROOT), "").encode())
    for path in files:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]


def check(unit: Unit, options: argparse.Namespace) -> bool:
    """Prints what clang-tidy finds in a unit, and returns whether it passed."""
    arguments = [*unit.command, f"-isystem{options.include}", "-fno-caret-diagnostics"]
    if not WITHOUT_PCH.search(str(unit.sources[0].relative_to(ROOT))):
        arguments += ["-O2", "-include-pch", str(options.build / "tidy.pch")]
    stamp = options.stamps / fingerprint(unit, arguments, options.build)
    if stamp.exists() and not options.all:
        return True
    folder = options.build / "units" / stamp.name
    folder.mkdir(parents=True, exist_ok=True)
    main = unit.sources[0]
    if len(unit.sources) > 1:
        main = folder / "joined.cc"
        main.write_text(SEPARATOR.join(source.read_text() for source in unit.sources))
    entry = {"directory": str(ROOT), "file": str(main), "arguments": [*arguments, "-c", str(main)]}
    (folder / "compile_commands.json").write_text(json.dumps([entry]))
    command = ["clang-tidy", "--quiet", "-p", str(folder), str(main)]
    result = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    place = re.escape(str(main)) + r":(\d+)"
    findings = re.sub(place, lambda match: unit.locate(int(match[1])), result.stdout)
    print(findings, end="", flush=True)
    if result.returncode == 0:
        stamp.touch()
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("--build", "--include", "--stamps"):
        parser.add_argument(name, type=lambda text: Path(text).resolve(), required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("--all", action="store_true", help="also the units that have passed")
    parser.add_argument("files", nargs="*", type=Path, help="only the units that have these")
    options = parser.parse_args()
    options.stamps.mkdir(parents=True, exist_ok=True)
    wanted = {path.resolve() for path in options.files}
    units = [unit for unit in read_units(options.build) if not wanted or wanted & {*unit.sources}]
    if not units:
        parser.error("no target compiles these files")
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = list(pool.map(lambda unit: check(unit, options), units))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
