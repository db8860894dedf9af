"""The frames' columns, types and contents."""

import csv
import math
import re
from datetime import datetime

import fairsweep
import pandas as pd
import pytest
from fairsweep import _history
from fairsweep.v1 import run_pb2, sweep_pb2
from fairsweep.v1 import sweep_service_pb2 as api
from harness import ROOT, held_until

LARGEST_SEED = 2**63 - 1
JUDGING = {"metric": "score", "goal": "GOAL_MINIMIZE"}


def import_results(client, name, results):
    """`results` has the axes of each cell, and the fields of each of its runs."""
    request = api.ImportResultsRequest(spec={"name": name, "judging": JUDGING})
    for axis in results[0][0]:
        if axis != "architecture":
            request.spec.grid.add(name=axis)
    for index, (axes, runs) in enumerate(results):
        request.cells.add(axes=axes)
        for run in runs:
            request.runs.add(cell_index=index, **{"state": run_pb2.RUN_STATE_SUCCEEDED, **run})
    return int(client.stub().ImportResults(request).sweep.id)


def all_frames(client, sweep):
    run, report = client.runs(sweep)["run"][0], client.report(sweep)
    return {
        "sweeps": client.sweeps(),
        "runs": client.runs(sweep),
        "attempts": client.attempts(run),
        "metrics": client.metrics(run),
        "logs": client.logs(run),
        "curves": client.curves(sweep),
        "workers": client.workers(),
        "cells": report.cells,
        "verdicts": report.verdicts,
        "findings": report.findings,
    }


def test_columns_are_as_the_manual_says_and_keep_their_types_when_empty(client, quickstart):
    nothing = fairsweep.Report(api.GetReportResponse(sweep=sweep_pb2.Sweep(id="1")))
    run = client.runs(quickstart)["run"][0]
    empty = {
        "sweeps": _history.sweeps_frame([]),
        "runs": client.runs(quickstart, state="failed"),
        "attempts": _history.attempts_frame([]),
        "metrics": client.metrics(run, "no such metric"),
        "logs": _history.logs_frame(api.ListLogsResponse()),
        "curves": client.curves(quickstart, "no such metric"),
        "workers": _history.workers_frame([]),
        "cells": nothing.cells,
        "verdicts": nothing.verdicts,
        "findings": nothing.findings,
    }
    manual = (ROOT / "docs/reference/python.md").read_text()
    for name, frame in all_frames(client, quickstart).items():
        row = re.search(rf"^\| `(?:{name}\(|report\(sweep\)\.{name}`).*\|(.*)\|$", manual, re.M)
        listed = re.findall(r"`(\w+)`", row[1].replace("the axes", "`architecture`, `lr`"))
        assert list(frame.columns[: len(listed)]) == listed
        assert (len(frame.columns) > len(listed)) == ("each metric" in row[1]), name
        assert len(empty[name]) == 0
        assert set(listed) - set(empty[name].columns) <= {"architecture", "lr"}
        assert empty[name].dtypes.to_dict() == frame.dtypes[empty[name].columns].to_dict()
    assert list(empty["runs"].columns[4:6]) == ["architecture", "lr"]


def test_a_tuned_sweep_has_rounds(client, stack):
    sweep = stack.submit(
        name="tuned",
        data={"train": str(ROOT / "examples/quickstart/opticks.txt")},
        recipe={"context": 16, "batch": 8, "budget": "4K"},
        architectures={
            "tf": {"family": "transformer", "layers": 1, "width": 8},
            "gated": {"family": "gated_ssm", "layers": 1, "width": 8},
        },
        tune={"lr": {"log": [1e-3, 0.1]}},
        tuning={"trials": 3, "rounds": 2},
    )
    assert client.wait(sweep).pruned == 8
    runs, report = client.runs(sweep), client.report(sweep)
    stack.cli("delete", sweep)
    assert runs["phase"].value_counts().to_dict() == {"tuning": 12, "confirming": 8}
    assert runs["value"].notna().all()
    fresh = runs[runs["phase"] == "confirming"].groupby(["cell", "round"])
    assert report.rounds["lr"].tolist() == fresh["lr"].first().tolist()
    assert report.rounds["val_loss"].tolist() == pytest.approx(fresh["value"].mean().tolist())
    assert report.verdicts["rounds"].tolist() == [2]


def test_runs_agree_with_the_export(client, stack, quickstart, tmp_path):
    stack.cli("export", quickstart, "--format", "csv", "--output", tmp_path / "runs.csv")
    exported = list(csv.DictReader((tmp_path / "runs.csv").read_text().splitlines()))
    runs = client.runs("quickstart")
    assert len(runs) == len(exported) == 8
    only_for_import = {
        *("run_last_step", "run_best_value", "run_best_step", "run_replaced", "run_unlike"),
        *("sweep_goal", "sweep_look_count", "sweep_design"),
    }
    for row, expected in zip(runs.to_dict("records"), exported, strict=True):
        for column, text in expected.items():
            if column not in only_for_import:
                assert row[column] == (type(row[column])(text) if text else None), column
    assert (runs["step"] == runs["steps"]).all()
    assert set(runs["device"]) == {"cpu"}


def test_the_report_agrees_with_the_command(client, stack, quickstart):
    report, expected = client.report(quickstart), stack.cli("report", quickstart)
    assert (report.sweep, report.state, report.goal) == ("quickstart", "finished", "minimize")
    for row, cell in zip(report.cells.to_dict("records"), expected["cells"], strict=True):
        assert row | cell["axes"] | cell["interval"] == row
        assert (row["n"], row["mean"], row["sd"]) == (2, cell["mean"], cell["sd"])
        assert row["train_seconds"] == pytest.approx(cell["metrics"]["train_seconds"]["mean"])
    (row,), (verdict,) = report.verdicts.to_dict("records"), expected["verdicts"]
    for figure in ("delta", "p_value", "adjusted_p_value", "candidate_cells", "summary"):
        assert row[figure] == verdict[figure]
    assert (row["candidate"], row["baseline"]) == ("gated", "tf")
    assert "OUTCOME_" + row["outcome"].upper().replace(" ", "_") == verdict["outcome"]
    assert row["claim"] is row["margin"] is row["lr"] is None
    assert report.findings["code"].tolist() == [found["code"] for found in expected["findings"]]
    assert report.findings["message"][0] in repr(report)
    other = stack.cli("report", quickstart, "--rule", "two-sigma")["verdicts"][0]["summary"]
    assert client.report(quickstart, rule="two-sigma").verdicts["summary"][0] == other


def test_sweeps_and_workers_agree_with_the_command(client, stack, quickstart):
    sweeps, expected = client.sweeps(), stack.cli("list")["sweeps"]
    assert sweeps["sweep_id"].tolist() == [int(sweep["id"]) for sweep in expected]
    assert sweeps["create_time"][0] == datetime.fromisoformat(expected[0]["create_time"])
    row = sweeps.set_index("sweep_id").loc[quickstart]
    assert row[["state", "cells", "runs", "succeeded"]].tolist() == ["finished", 4, 8, 8]
    workers = client.workers()[["state", "slots", "device", "allows_commands"]]
    assert workers.to_numpy().tolist() == [["online", 2, "cpu", True]]


def test_a_curve_is_the_mean_of_its_seeds(client, quickstart):
    runs = client.runs(quickstart, where={"architecture": "gated", "lr": 0.01})
    points = pd.concat(client.metrics(run, "train_loss") for run in runs["run"])
    expected = points.groupby("step")["value"].agg(["mean", "min", "max"]).reset_index()
    curve = client.curves(quickstart, cells=runs["cell"], max_points=1000)
    assert set(zip(curve["architecture"], curve["lr"], strict=True)) == {("gated", "0.01")}
    figures = curve[["step", "mean", "low", "high"]].to_numpy(float)
    assert figures == pytest.approx(expected.to_numpy(float))
    assert client.curves(quickstart, max_points=1)["cell"].tolist() == [0, 1, 2, 3]


def test_what_is_missing_is_na_and_a_zero_is_zero(client):
    failed = {"state": run_pb2.RUN_STATE_FAILED, "error": "lost"}
    results = [
        ({"architecture": "a", "depth": "2"}, [{"value": 0, "metrics": {"extra": 0}}]),
        ({"architecture": "b"}, [failed]),
    ]
    sweep = import_results(client, "gaps", results)
    runs, cells = client.runs(sweep).to_dict("list"), client.report(sweep).cells.to_dict("list")
    assert runs["value"] == runs["extra"] == cells["mean"] == cells["extra"] == [0, None]
    assert runs["depth"] == cells["depth"] == ["2", None]
    assert runs["error"] == [None, "lost"]
    for column in ("parameters", "step", "steps", "worker", "device"):
        assert runs[column] == [None, None], column
    assert cells["sd"] == cells["low"] == cells["high"] == cells["parameters"] == [None, None]


def test_a_run_that_has_not_ended_has_no_result(client, stack, tmp_path):
    sweep = stack.submit_script("held", held_until(tmp_path / "gate"), seeds=3)
    next(progress for progress in client.watch(sweep) if progress.running == 2)
    runs = client.runs(sweep).sort_values("state", ignore_index=True)
    assert runs["state"].tolist() == ["queued", "running", "running"]
    assert runs["attempt"].isna().tolist() == [True, False, False]
    assert runs[["value", "step"]].isna().all(axis=None)
    assert client.attempts(runs["run"][1])["end_time"].isna().tolist() == [True]
    for frame in (client.attempts, client.metrics, client.logs):
        assert frame(runs["run"][0]).empty
    stack.cli("delete", sweep)


def test_seeds_stay_exact(client):
    seeds = [2**53, 2**53 + 1, LARGEST_SEED - 1, LARGEST_SEED]
    runs = [{"seed": seed, "value": 1} for seed in seeds]
    sweep = import_results(client, "seeds", [({"architecture": "a"}, runs)])
    assert client.runs(sweep)["seed"].tolist() == seeds
    odd = client.runs(sweep)["seed"][1::2]
    assert client.runs(sweep, seed=odd)["seed"].tolist() == [2**53 + 1, LARGEST_SEED]


def test_a_count_beside_a_gap_stays_exact(client):
    request = api.ImportResultsRequest(spec={"name": "huge", "judging": JUDGING})
    for index, count in enumerate((2**53 + 1, 0)):
        request.cells.add(axes={"architecture": str(index)}, parameters=count)
        request.runs.add(cell_index=index, state=run_pb2.RUN_STATE_SUCCEEDED, value=1)
    client.stub().ImportResults(request)
    assert client.runs("huge").to_dict("list")["parameters"] == [2**53 + 1, None]


def test_an_axis_or_a_metric_named_like_a_column_loses_nothing(client):
    axes = {
        "architecture": "a",
        "state": "1",
        "axis_state": "2",
        "seed": "3",
        "mean": "4",
        "x": "5",
    }
    metrics = {"state": 6, "last_state": 7, "x": 8, "mean": 9}
    sweep = import_results(
        client, "names", [(axes, [{"seed": 10, "value": 11, "metrics": metrics}])]
    )
    run = client.runs(sweep, where={"seed": 3, "state": 1}).iloc[0].to_dict()
    assert run == run | {"state": "succeeded", "axis_axis_state": "1", "axis_state": "2"}
    assert run == run | {"seed": 10, "axis_seed": "3", "mean": "4", "x": "5"}
    assert run == run | {"last_last_state": 6, "last_state": 7, "last_x": 8, "last_mean": 9}
    cell = client.report(sweep).cells.iloc[0].to_dict()
    assert cell == cell | {"mean": 11, "axis_mean": "4", "last_mean": 9, "state": "1"}


def test_a_tier_stands_beside_the_true_size(client, stack):
    sweep = stack.submit(
        name="tiers",
        device="cuda",  # So that nothing is trained.
        data={"train": str(ROOT / "examples/quickstart/opticks.txt")},
        recipe={"context": 16, "batch": 8, "budget": "4K", "lr": 3e-4},
        architectures={"tf": {"family": "transformer", "layers": 1, "parameters": ["28K", "60K"]}},
        grid={"betas": [[0.9, 0.95], [0.9, 0.99]]},
        seeds=1,
    )
    runs = client.runs(sweep, where={"parameters": 60_000, "betas": [(0.9, 0.99)]})
    assert runs[["cell", "axis_parameters"]].to_numpy().tolist() == [[3, "60K"]]
    assert runs["parameters"][0] == pytest.approx(60_000, rel=0.015)
    assert client.runs(sweep, where={"betas": runs["betas"]})["cell"].tolist() == [1, 3]
    assert str(next(client.watch(sweep))).endswith("0%: 4 queued, no worker can take them")
    stack.cli("delete", sweep)


def test_the_runs_of_all_sweeps_have_the_axes_of_each(client, quickstart):
    sweep = import_results(
        client, "other", [({"architecture": "a", "side": "left"}, [{"value": 1}])]
    )
    runs = client.runs().set_index("sweep_id")
    assert runs.loc[[sweep], ["sweep", "side", "lr"]].to_dict("records") == [
        {"sweep": "other", "side": "left", "lr": None}
    ]
    assert set(runs.loc[quickstart, "lr"]) == {"3e-3", "0.01"}


def test_many_runs_and_a_report_over_four_mebibytes(client, stack):
    count, filler = 1100, {axis: "x" * 1000 for axis in "pqrs"}
    results = [({"architecture": "a", "i": str(i), **filler}, [{"value": i}]) for i in range(count)]
    sweep = import_results(client, "large", results)
    assert client.runs(sweep)["value"].tolist() == list(range(count))
    assert client.curves(sweep, "score")["mean"].tolist() == list(range(count))
    report = client.report(sweep)
    assert report.message.ByteSize() > 4 << 20
    assert report.cells["mean"].tolist() == list(range(count))
    stack.cli("delete", sweep)


def test_long_curves_and_logs_come_whole(client, stack):
    script = r"""
        seq 0 10100 | sed 's/.*/{"step": &, "x": &}/'
        seq 1100; echo '学習'; echo '{"step": 10100, "odd": NaN, "val_loss": 1}'"""
    sweep = stack.submit_script("long", script)
    assert client.wait(sweep).succeeded == 1
    run = client.runs(sweep)["run"][0]
    points = client.metrics(run[:8], ["x"])
    assert points["step"].tolist() == points["value"].tolist() == list(range(10101))
    assert math.isnan(client.metrics(run, "odd")["value"][0])
    logs = client.logs(run)
    assert logs["text"].tolist() == [*map(str, range(1, 1101)), "学習"]
    assert logs["line"].tolist() == list(range(1, 1102))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda c: c.runs("absent"), fairsweep.NotFoundError, "absent"),
        (lambda c: c.wait("absent"), fairsweep.NotFoundError, "absent"),
        (lambda c: c.logs("0" * 20), fairsweep.NotFoundError, "no run has the id"),
        (lambda c: c.curves("quickstart", cells=4), fairsweep.NotFoundError, "has no cell 4"),
        (lambda c: c.curves("quickstart", max_points=0), ValueError, "from 1 to 1000"),
        (lambda c: c.runs("quickstart", state="faild"), ValueError, "'faild'; there are: queued"),
        (lambda c: c.runs("quickstart", where={"lr": 0.5}), ValueError, "no cell has lr 0.5"),
        (lambda c: c.runs("quickstart", where={"lr": []}), ValueError, "is empty"),
        (lambda c: c.runs("quickstart", seed=1.0), ValueError, "seed must be a whole number"),
        (lambda c: c.runs("quickstart", seed=2**63), ValueError, "out of range"),
        (lambda c: c.logs("abcdef", attempt=pd.NA), ValueError, "attempt must be a whole number"),
        (lambda c: c.report("quickstart", rule="t"), ValueError, "there are: welch, two-sigma"),
        (lambda c: c.watch("quickstart", timeout=0), ValueError, "above 0"),
        (lambda c: c.rerun("quickstart"), ValueError, "say which runs"),
        (lambda c: c.rerun("quickstart", state="succeeded", seed=[]), ValueError, "seed is empty"),
    ],
)
def test_bad_arguments_are_explained(client, quickstart, call, error, cause):
    with pytest.raises(error, match=re.escape(cause)) as raised:
        call(client)
    assert isinstance(raised.value, fairsweep.Error)
