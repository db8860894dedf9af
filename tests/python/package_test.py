"""Every way to install the package, and the examples of its manual."""

import os
import re
import shutil
import sys
import zipfile
from importlib import import_module, metadata
from pathlib import Path

import fairsweep
from harness import PACKAGE, ROOT, install, run
from packaging.requirements import Requirement

READ_A_SWEEP = """
import fairsweep
print(fairsweep.__file__)
print(len(fairsweep.Client().runs("quickstart")))
"""


def check_installed(folder, wheel):
    output = run(sys.executable, "-c", READ_A_SWEEP, env=os.environ | {"PYTHONPATH": str(folder)})
    assert output.split() == [str(folder / "fairsweep/__init__.py"), "8"]
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            if not name.endswith("RECORD"):
                assert (folder / name).read_bytes() == archive.read(name), name


def test_the_wheel_is_typed_and_licensed_and_has_every_proto(wheel):
    installed = Path(fairsweep.__file__).parent
    assert installed.is_relative_to(wheel.parent)
    assert (installed / "py.typed").exists()
    protos = sorted((ROOT / "proto/fairsweep/v1").glob("*.proto"))
    assert protos
    for proto in protos:
        import_module(f"fairsweep.v1.{proto.stem}_pb2")
        import_module(f"fairsweep.v1.{proto.stem}_pb2_grpc")
        assert (installed / f"v1/{proto.stem}_pb2.pyi").exists()
    licence = metadata.distribution("fairsweep").read_text("licenses/LICENSE")
    assert licence == (ROOT / "LICENSE").read_text()


def test_its_version_is_that_of_the_programs(client):
    assert client.workers()["version"].tolist() == [fairsweep.__version__]


def test_its_lower_bounds_are_those_that_the_stubs_enforce():
    from fairsweep.v1 import run_pb2, run_pb2_grpc

    needs = {need.name: need.specifier for need in map(Requirement, metadata.requires("fairsweep"))}
    check = re.search(r"PUBLIC,\s+(\d+),\s+(\d+),\s+(\d+),", Path(run_pb2.__file__).read_text())
    assert needs["protobuf"] == ">=" + ".".join(check.groups())
    assert needs["grpcio"] == ">=" + run_pb2_grpc.GRPC_GENERATED_VERSION
    assert all(metadata.version(name) in versions for name, versions in needs.items())


def test_it_installs_from_its_source_distribution(quickstart, wheel, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=PACKAGE)
    (sdist,) = tmp_path.glob("*.tar.gz")
    install(sdist, tmp_path / "installed")
    check_installed(tmp_path / "installed", wheel)


def test_it_installs_from_a_git_url(quickstart, wheel, tmp_path, monkeypatch):
    # A repository of the files as they are now, committed or not.
    repository = tmp_path / "repository"
    for folder in ("client/python", "proto"):
        shutil.copytree(ROOT / folder, repository / folder, symlinks=True)
    for file in (".gitignore", "CMakeLists.txt", "LICENSE"):
        shutil.copy(ROOT / file, repository)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--message", "Copy the package")
    install(f"git+{repository.as_uri()}#subdirectory=client/python", tmp_path / "installed")
    shutil.rmtree(repository)
    check_installed(tmp_path / "installed", wheel)


def test_the_examples_in_the_manual_run(quickstart, stack, installed, tmp_path, capsys):
    for page in (PACKAGE / "README.md", ROOT / "docs/reference/python.md"):
        examples = re.findall(r"^```python\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)
        scope = {}
        exec(compile("\n".join(examples), page.name, "exec"), scope)
        scope["client"].close()
    printed = capsys.readouterr().out
    assert stack.cli("report", quickstart)["verdicts"][0]["summary"] in printed
    assert "1 queued again\n" in printed
    assert f"sweep {quickstart} (quickstart) finished: 8 succeeded\n" in printed
    stack.cli("download", scope["best"]["run"], "--output", tmp_path / "expected")
    assert Path("best.safetensors").read_bytes() == Path("expected").read_bytes()
