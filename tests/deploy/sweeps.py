"""A small sweep, and a client to follow it with."""

import json
import shutil

from support import ROOT, run, until

# Enough for a run to be caught in the middle.
LONG_BUDGET = "3M"


def write_sweep(folder, budget="10K", seeds=2):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "examples/quickstart/opticks.txt", folder)
    sweep = {
        "name": f"check-{budget}",
        "data": {"train": "opticks.txt"},
        "recipe": {"context": 64, "batch": 16, "budget": budget},
        "architectures": {"tf": {"family": "transformer", "layers": 1, "width": 16}},
        "seeds": seeds,
    }
    (folder / "sweep.yaml").write_text(json.dumps(sweep))
    return folder / "sweep.yaml"


class Client:
    def __init__(self, lab, server, certificate, token_file):
        self.lab = lab
        self.command = [lab.programs / "fairsweep", "--json", f"--server={server}"]
        self.command += [f"--tls-ca={certificate}", f"--token-file={token_file}"]

    def __call__(self, *arguments):
        return json.loads(run(*self.command, *arguments))

    def submit(self, budget, seeds):
        return self("submit", write_sweep(self.lab.folder / "sweep", budget, seeds))["sweep"]["id"]

    def runs(self, sweep):
        return self("runs", sweep)["runs"]

    def workers(self):
        return self("workers")["workers"]

    def log(self, run_id, attempt):
        lines = self("logs", run_id, "--attempt", attempt)["lines"]
        return "\n".join(line["text"] for line in lines)

    def await_training(self, sweep):
        """Returns a run whose attempt has reported a step."""

        def training():
            runs = self("runs", sweep, "--state=running")["runs"]
            return next((run for run in runs if int(run["step"]) > 0), None)

        return until("a run is training", training)

    def await_success(self, sweep):
        self("watch", sweep)
        runs = self.runs(sweep)
        assert {run["state"] for run in runs} == {"RUN_STATE_SUCCEEDED"}
        return runs
