"""Gives each check a lab. check.sh has put this process in namespaces of its own."""

import os
from pathlib import Path

import pytest
from lab import Lab


def pytest_addoption(parser):
    for name in ("--debian", "--programs", "--environment"):
        parser.addoption(name, type=Path)


@pytest.fixture(scope="session")
def lab(request, tmp_path_factory):
    if os.getppid() != 1 or request.config.option.debian is None:
        pytest.exit("run these with ./dev check-deploy", returncode=2)
    option = request.config.option
    lab = Lab(tmp_path_factory.mktemp("lab"), option.debian, option.programs, option.environment)
    yield lab
    if request.session.testsfailed:
        with request.config.pluginmanager.get_plugin(
            "capturemanager"
        ).global_and_fixture_disabled():
            lab.print_logs()
