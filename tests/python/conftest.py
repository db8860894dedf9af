"""Builds the wheel and installs it in a temporary folder, from which the tests import it."""

import os
import socket
import sys
import tempfile
from pathlib import Path

import harness
import pytest

WHEEL = pytest.StashKey[Path]()


def pytest_addoption(parser):
    parser.addoption("--programs", type=Path, default=harness.ROOT / "build/bin")


def pytest_sessionstart(session):
    for name in list(os.environ):
        if name.startswith(("FAIRSWEEP_", "GIT_", "PYTHON")) and name != "FAIRSWEEP_POSTGRES_BIN":
            del os.environ[name]
    os.environ |= {"PYTHONDONTWRITEBYTECODE": "1", "PYTHONNOUSERSITE": "1"}
    scratch = tempfile.TemporaryDirectory()
    session.config.add_cleanup(scratch.cleanup)
    folder = Path(scratch.name)
    harness.pip("wheel", "--wheel-dir", folder, harness.PACKAGE)
    (session.config.stash[WHEEL],) = folder.glob("*.whl")
    harness.install(session.config.stash[WHEEL], folder / "installed")
    sys.path.insert(0, str(folder / "installed"))


@pytest.fixture(scope="session")
def wheel(pytestconfig):
    return pytestconfig.stash[WHEEL]


@pytest.fixture(scope="session")
def stack(pytestconfig):
    with tempfile.TemporaryDirectory() as folder:
        stack = harness.Stack(pytestconfig.getoption("programs").resolve(), Path(folder))
        try:
            stack.up()
            yield stack
        finally:
            stack.cli("down")


@pytest.fixture(autouse=True)
def home(stack, monkeypatch):
    monkeypatch.setenv("FAIRSWEEP_HOME", str(stack.home))


@pytest.fixture
def installed(stack, wheel, monkeypatch, tmp_path):
    """A user in an empty folder, with the programs on PATH. Other Pythons have the package."""
    monkeypatch.setenv("PATH", f"{stack.programs}:{os.environ['PATH']}")
    monkeypatch.setenv("PYTHONPATH", str(wheel.parent / "installed"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def client(home):
    import fairsweep

    with fairsweep.Client() as client:
        yield client


@pytest.fixture(scope="session")
def quickstart(stack):
    """The id of a finished sweep like the example's, but briefer."""
    sweep = stack.submit(
        name="quickstart",
        data={"train": str(harness.ROOT / "examples/quickstart/opticks.txt")},
        recipe={"context": 16, "batch": 8, "budget": "4K"},
        architectures={
            "tf": {"family": "transformer", "layers": 1, "width": 8},
            "gated": {"family": "gated_ssm", "layers": 1, "width": 8},
        },
        grid={"lr": [3e-3, 1e-2]},
        seeds=2,
    )
    stack.cli("watch", sweep)
    return sweep


@pytest.fixture
def dead_address():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def impatient(monkeypatch):
    """For tests that expect no server to answer."""
    monkeypatch.setattr("fairsweep._connection.PATIENCE", 0)
    monkeypatch.setattr("fairsweep._progress.PATIENCE", 0)
