"""Checks, in real shells, the completion scripts that are installed under the argument's prefix."""

import os
import pty
import select
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

# What is typed, and the last word that a press of Tab makes of it.
CASES = {
    "fairsweep repo": "report",
    "fairsweep --server lab:7466 token rev": "revoke",
    "fairsweep report shapes --ht": "--html",
    "fairsweep report shapes --rule tw": "two-sigma",
    "fairsweep runs --where lr=1 --state=fa": "--state=failed",
    "fairsweep run sha": "shapes.yaml",
    "fairsweep export shapes --output=sha": "--output=shapes.yaml",
    "fairsweep watch sha": "sha",
}


def press_tab(shell, setup):
    """Types each case on a terminal, presses Tab, and has the shell write the line's last word."""
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(shell[0], shell, os.environ | {"TERM": "xterm"})

    def await_prompt():
        shown = b""
        while b"ready> " not in shown.rpartition(b"\n")[2] or b"\n" not in shown:
            assert select.select([terminal], [], [], 120)[0], shown
            shown += os.read(terminal, 4096)

    try:
        last = """last() { printf '%s\\n' "${@: -1}" >>completed; }"""
        os.write(terminal, f"{setup}; {last}; PS1=rea'dy> '\n".encode())
        await_prompt()
        for typed in CASES:
            os.write(terminal, f"{typed}\t\x01last \n".encode())
            await_prompt()
    finally:
        os.close(terminal)
        os.waitpid(pid, 0)
    words = Path("completed").read_text().splitlines()
    os.remove("completed")
    return words


def ask_fish(script, typed):
    offers = subprocess.check_output(
        ["fish", "--no-config", "-c", "source $argv[1]; complete -C $argv[2]", script, typed],
        text=True,
    ).splitlines()
    assert len(offers) <= 1, offers
    return offers[0].split("\t")[0] if offers else typed.split()[-1]


def main():
    share = Path(sys.argv[1], "share")
    bash = shlex.quote(str(share / "bash-completion/completions/fairsweep"))
    functions = shlex.quote(str(share / "zsh/site-functions"))
    compinit = "bindkey -e; autoload compinit; compinit -u -D"
    Path("shapes.yaml").touch()
    for name, words in {
        "bash": press_tab(["bash", "--norc"], f"source {bash}"),
        "zsh": press_tab(["zsh", "-f"], f"fpath+=({functions}); {compinit}"),
        "zsh, sourced": press_tab(["zsh", "-f"], f"{compinit}; source <(fairsweep completion zsh)"),
        "fish": [ask_fish(share / "fish/vendor_completions.d/fairsweep.fish", c) for c in CASES],
    }.items():
        assert words == list(CASES.values()), (name, words)


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    main()
