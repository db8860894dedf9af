"""Commands, waiting, and the code blocks of the docs."""

import re
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_SECONDS = 300


def attempt(*command, **options):
    if "input" not in options:
        options["stdin"] = subprocess.DEVNULL
    return subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=PATIENCE_SECONDS, **options
    )


def run(*command, **options):
    """Returns what the command printed. It must succeed."""
    result = attempt(*command, **options)
    assert result.returncode == 0, f"{result.args}\n{result.stdout}{result.stderr}"
    return result.stdout


def until(what, condition, pause=0.25):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(pause)
    return value


def blocks(page, language="sh"):
    """The page's code in that language, by the heading that it is under."""
    found = {}
    for section in (ROOT / "docs" / page).read_text().split("\n## "):
        if code := re.findall(rf"^```{language}\n(.*?)^```$", section, re.MULTILINE | re.DOTALL):
            found[section.partition("\n")[0]] = "".join(code)
    return found
