"""Checks that the installed Python package reads what the `fairsweep` of the argument prints."""

import json
import subprocess
import sys

import fairsweep


def command(*arguments):
    return subprocess.check_output([sys.argv[1], *arguments], text=True)


assert command("--version") == f"fairsweep {fairsweep.__version__}\n"
printed = json.loads(command("report", "installed", "--json"))
with fairsweep.Client() as client:
    assert list(client.runs("installed")["state"]) == ["succeeded"] * 6
    report = client.report("installed")
assert list(report.cells["mean"]) == [cell["mean"] for cell in printed["cells"]]
assert list(report.verdicts["p_value"]) == [printed["verdicts"][0]["p_value"]]
print(report)
