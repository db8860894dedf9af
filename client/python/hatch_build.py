"""Generates `fairsweep.v1` from proto/ as the package is built, and declares what that code needs.

A source distribution carries the generated code, so that its dependencies stay true.
If FAIRSWEEP_WHEEL_PROGRAMS names a folder from scripts/bundle.py, the wheel carries that too.
Run as a program, this writes `fairsweep/v1` into the folder that it is given.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
STUBS = Path("fairsweep/v1")
# It does not import the package, which takes far longer than most commands do.
LAUNCHER = """import os, signal, sys

def main():
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execv(os.path.dirname(__file__) + "/fairsweep/_programs/bin/fairsweep", sys.argv)
"""
PROGRAMS = os.environ.get("FAIRSWEEP_WHEEL_PROGRAMS")


def write_stubs(folder: Path) -> Path:
    """Writes `fairsweep/v1` under `folder`, and returns its path."""
    stubs = folder / STUBS
    shutil.rmtree(stubs, ignore_errors=True)
    if (HERE / "PKG-INFO").exists():
        return Path(shutil.copytree(HERE / "src" / STUBS, stubs))

    root = HERE.parents[1] / "proto"
    protos = sorted(path.relative_to(root) for path in (root / STUBS).glob("*.proto"))
    if not protos:
        raise FileNotFoundError(f"{root} holds no protos; build in a whole checkout of fairsweep")
    stubs.mkdir(parents=True)
    outputs = [f"--{kind}_out={folder.resolve()}" for kind in ("python", "pyi", "grpc_python")]
    protoc = [sys.executable, "-m", "grpc_tools.protoc", "--proto_path=."]
    subprocess.run([*protoc, *outputs, *map(str, protos)], cwd=root, check=True)
    (stubs / "__init__.py").write_text('"""Messages and stubs, generated from the protos."""\n')
    return stubs


def stated_version(module: Path, label: str) -> str:
    """The oldest runtime that a generated module agrees to be imported with."""
    found = re.search(rf"{label}\W+([0-9.]+)", module.read_text(encoding="utf-8"))
    if found is None:
        raise RuntimeError(f"{module.name} has no {label!r}; install a newer grpcio-tools")
    return found[1]


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            stubs = write_stubs(Path(folder))
            grpcio = stated_version(stubs / "sweep_service_pb2_grpc.py", "GRPC_GENERATED_VERSION")
            protobuf = stated_version(stubs / "sweep_service_pb2.py", "Protobuf Python Version")
        metadata["scripts"] = {"fairsweep": "_fairsweep_command:main"} if PROGRAMS else {}
        metadata["dependencies"] = [
            f"grpcio>={grpcio}",
            f"protobuf>={protobuf}",
            "pandas>=2.2",
            "cloudpickle>=3.1.1,<4",
        ]


class Stubs(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        scratch, files = Path(self.scratch.name), build_data["force_include"]
        if self.target_name == "sdist":
            files[str(write_stubs(scratch))] = str("src" / STUBS)
            # The licence is a link, which would lead out of the archive.
            licence = str(Path(self.root, "LICENSE"))
            files[str(shutil.copy(licence, scratch))] = files.pop(licence)
        elif version != "editable":
            files[str(write_stubs(scratch))] = str(STUBS)
            if PROGRAMS:
                files[PROGRAMS] = "fairsweep/_programs"
                (scratch / "launcher").write_text(LAUNCHER)
                files[str(scratch / "launcher")] = "_fairsweep_command.py"
                build_data.update(pure_python=False, tag="py3-none-manylinux_2_34_x86_64")
        elif not (HERE / "PKG-INFO").exists():
            write_stubs(HERE / "src")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()


if __name__ == "__main__":
    write_stubs(Path(sys.argv[1]))
