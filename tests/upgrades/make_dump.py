"""Records a database as this build leaves it, for upgrades_test.cc to open under later ones.

    PATH=$PWD/build/bin:$PATH ./dev exec python tests/upgrades/make_dump.py N

N is the build's newest migration. It writes schema_N.sql and, with what that holds, schema_N.json;
and schema_N_commands.sql, which has users' own programs. Once a schema is released its files are
never made again: they stand for what users have.
"""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent

FINISHED = """name: finished
data: {train: text.txt}
recipe: {budget: 640, context: 16, batch: 4, lr: 1e-2}
architectures:
  plain: {family: transformer, layers: 1, width: 4}
  routed: {family: routed, layers: 1, width: 4}
seeds: 2
"""
SPLIT = """name: split
data: {train: text.txt}
recipe: {budget: 640, context: 16, batch: 4, precision: ternary, schedule: 90/10}
grid: {stage2_lr: [1e-3]}
architectures:
  plain: {family: transformer, layers: 1, width: 4}
seeds: 1
"""
IMPORTED = "architecture,seed,val_loss\na,0,2.0\na,1,2.1\nb,0,3.0\nb,1,3.2\n"
# Long enough to be stopped on its way.
UNFINISHED = """name: unfinished
data: {train: text.txt}
recipe: {budget: 256K, context: 16, batch: 4, lr: 1e-3}
architectures:
  plain: {family: transformer, layers: 1, width: 4}
seeds: 1
"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def fairsweep(*arguments):
    return json.loads(run("fairsweep", "--json", *arguments))


def curve(run_id, name):
    return [point["value"] for point in fairsweep("metrics", run_id, "--name", name)["points"]]


def judgement(report):
    return {part: report[part] for part in ("cells", "verdicts")}


def record_finished():
    Path("finished.yaml").write_text(FINISHED)
    report = fairsweep("run", "finished.yaml")
    runs = {
        each["id"]: {
            "train_loss": curve(each["id"], "train_loss"),
            "weights": fairsweep("download", each["id"])["weights"]["sha256"],
        }
        for each in fairsweep("runs", "finished")["runs"]
    }
    return {"report": judgement(report), "runs": runs}


def leave_stage_one():
    Path("split.yaml").write_text(SPLIT)
    fairsweep("run", "split.yaml")


def record_imported():
    Path("imported.csv").write_text(IMPORTED)
    fairsweep("import", "imported.csv", "--metric=val_loss", "--by=architecture", "--seed=seed")
    return judgement(fairsweep("report", "imported"))


def await_stored_reports():
    query = ["psql", "--no-psqlrc", "-Atc", "SELECT count(due_at) FROM reports"]
    while run(*query, fairsweep("database")["database"]) != "0\n":
        time.sleep(0.2)


def leave_unfinished():
    Path("unfinished.yaml").write_text(UNFINISHED)
    fairsweep("submit", "unfinished.yaml")
    while fairsweep("runs", "unfinished")["runs"][0]["step"] == "0":
        time.sleep(0.05)
    fairsweep("down")


def dump():
    database = fairsweep("database")["database"]
    sql = run("pg_dump", "--no-owner", "--no-privileges", database)
    sql = re.sub(r"^\\(un)?restrict .*\n", "", sql, flags=re.MULTILINE)
    sql = sql.replace(f"\t{socket.gethostname()}\t", "\tworker\t")
    return sql.replace(os.getcwd(), "/folder").replace(str(ROOT), "/checkout")


def record_unfinished():
    fairsweep("up")
    fairsweep("watch", "unfinished")
    (only,) = fairsweep("runs", "unfinished")["runs"]
    assert only["attempt_count"] == 2, "the run ended before it could be stopped"
    return {"id": only["id"], "value": only["value"], "train_loss": curve(only["id"], "train_loss")}


@contextmanager
def new_stack():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("FAIRSWEEP_SERVER", None)
        os.environ["FAIRSWEEP_HOME"] = f"{folder}/home"
        try:
            fairsweep("up", "--device", "cpu", "--slots", "1")
            yield
        finally:
            fairsweep("down")


def dump_built_in(name):
    Path("text.txt").write_bytes((ROOT / "examples/quickstart/opticks.txt").read_bytes()[:4000])
    record = {"finished": record_finished(), "imported": record_imported()}
    leave_stage_one()
    await_stored_reports()
    # It opens nothing but a copy of this dump.
    record["token"] = fairsweep("token", "create", "reader", "--role", "read")["secret"]
    leave_unfinished()
    (HERE / f"{name}.sql").write_text(dump())
    record["unfinished"] = record_unfinished()
    (HERE / f"{name}.json").write_text(json.dumps(record, indent=1, sort_keys=True) + "\n")


def dump_commands(name):
    fairsweep("run", HERE / "commands/finished.yaml")
    fairsweep("submit", HERE / "commands/unfinished.yaml")
    while fairsweep("runs", "unfinished")["runs"][1]["step"] == "0":
        time.sleep(0.05)
    fairsweep("down")
    (HERE / f"{name}_commands.sql").write_text(dump())


def main():
    name = f"schema_{sys.argv[1]}"
    for make, file in (dump_built_in, f"{name}.sql"), (dump_commands, f"{name}_commands.sql"):
        if not (HERE / file).exists():
            with new_stack():
                make(name)


if __name__ == "__main__":
    main()
