"""Prints the part of a conda environment that holds some files, as conda's explicit list.

usage: runtime_packages.py ENVIRONMENT FILE...

Each FILE is relative to the environment. One that no package holds, as libc, is left to the system.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Package = dict[str, Any]


def needed_packages(environment: Path, files: set[str]) -> list[Package]:
    """The packages that hold the files, and all that they depend on."""
    records = (json.loads(path.read_bytes()) for path in environment.glob("conda-meta/*.json"))
    packages: dict[str, Package] = {record["name"]: record for record in records}
    waiting = sorted(name for name, package in packages.items() if files & set(package["files"]))
    needs: dict[str, list[str]] = {}
    while waiting:
        name = waiting.pop()
        if name not in needs:
            names = {re.split(r"[ =<>!~\[]", spec)[0] for spec in packages[name]["depends"]}
            needs[name] = sorted(names & packages.keys())  # The rest are virtual, as __glibc.
            waiting += needs[name]
    return [packages[name] for name in sorted(needs)]


def main() -> None:
    environment, *files = sys.argv[1:]
    print("@EXPLICIT")
    for package in needed_packages(Path(environment), set(files)):
        print(f"{package['url']}#{package['md5']}")


if __name__ == "__main__":
    main()
