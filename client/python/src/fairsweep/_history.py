"""The server's records as frames. docs/reference/python.md describes the columns."""

from collections.abc import Iterable, Mapping
from datetime import UTC

import pandas as pd

from fairsweep._table import Table
from fairsweep._words import Words
from fairsweep.v1 import run_pb2, sweep_pb2, worker_pb2
from fairsweep.v1.report_pb2 import Curve
from fairsweep.v1.sweep_service_pb2 import GetSweepResponse, ListLogsResponse, ListMetricsResponse

SWEEP_STATES = Words(sweep_pb2.SweepState.DESCRIPTOR)
RUN_STATES = Words(run_pb2.RunState.DESCRIPTOR)
_ATTEMPT_STATES = Words(run_pb2.AttemptState.DESCRIPTOR)
_WORKER_STATES = Words(worker_pb2.WorkerState.DESCRIPTOR)


def _axis_names(sweeps: Iterable[GetSweepResponse], with_tuned: bool = False) -> list[str]:
    names = ["architecture"]
    for sweep in sweeps:
        grid = [axis.name for axis in sweep.spec.grid]
        # A tier of sizes is an axis outside the grid.
        names += sorted({name for cell in sweep.cells for name in cell.axes}.difference(grid))
        names += grid
        names += [tuned.name for cell in sweep.cells for tuned in cell.ranges if with_tuned]
    return list(dict.fromkeys(names))


def sweeps_frame(sweeps: Iterable[sweep_pb2.Sweep]) -> pd.DataFrame:
    table = Table(sweeps)
    table.add("sweep_id", "Int64", lambda s: int(s.id))
    table.add("sweep", "string", lambda s: s.name)
    table.add("state", "string", lambda s: SWEEP_STATES[s.state])
    table.add("metric", "string", lambda s: s.metric)
    table.add("cells", "Int64", lambda s: s.cell_count)
    table.add("runs", "Int64", lambda s: s.run_counts.total)
    table.add("queued", "Int64", lambda s: s.run_counts.queued)
    table.add("running", "Int64", lambda s: s.run_counts.running)
    table.add("succeeded", "Int64", lambda s: s.run_counts.succeeded)
    table.add("diverged", "Int64", lambda s: s.run_counts.diverged)
    table.add("failed", "Int64", lambda s: s.run_counts.failed)
    table.add("cancelled", "Int64", lambda s: s.run_counts.cancelled)
    table.add("pruned", "Int64", lambda s: s.run_counts.pruned)
    table.add("halted", "Int64", lambda s: s.run_counts.halted)
    table.add("priority", "Int64", lambda s: s.priority)
    table.add("device", "string", lambda s: s.device)
    table.add("look_count", "Int64", lambda s: s.look_count)
    table.add("imported", "boolean", lambda s: s.imported)
    table.add("create_time", "datetime64[us, UTC]", lambda s: s.create_time.ToDatetime(UTC))
    return table.frame()


def _value_of(result: run_pb2.Run | run_pb2.OtherResult) -> float | None:
    return result.value if result.HasField("value") else None


def _state_of(result: run_pb2.OtherResult) -> str | None:
    return RUN_STATES[result.state] if result.state else None


def runs_frame(runs: Iterable[run_pb2.Run], sweeps: Mapping[str, GetSweepResponse]) -> pd.DataFrame:
    """`sweeps` holds each run's sweep, by id."""

    def sweep(run: run_pb2.Run) -> sweep_pb2.Sweep:
        return sweeps[run.sweep_id].sweep

    def cell(run: run_pb2.Run) -> sweep_pb2.Cell:
        return sweeps[run.sweep_id].cells[run.cell_index]

    table = Table(runs)
    table.add("sweep_id", "Int64", lambda r: int(r.sweep_id))
    table.add("sweep", "string", lambda r: sweep(r).name)
    table.add("run", "string", lambda r: r.id)
    table.add("cell", "Int64", lambda r: r.cell_index)
    table.add_axes(_axis_names(sweeps.values(), with_tuned=True), lambda r: r.axes)
    table.add("family", "string", lambda r: cell(r).family or None)
    table.add("parameters", "Int64", lambda r: r.parameters or cell(r).parameters or None)
    if any(each.spec.HasField("tuning") for each in sweeps.values()):
        table.add("phase", "string", lambda r: r.phase or None)
        table.add("round", "Int64", lambda r: r.round or None)
        table.add("trial", "Int64", lambda r: r.trial or None)
    table.add("seed", "Int64", lambda r: r.seed)
    table.add("state", "string", lambda r: RUN_STATES[r.state])
    table.add("metric", "string", lambda r: sweep(r).metric)
    table.add("value", "Float64", _value_of)
    table.add("step", "Int64", lambda r: r.step if r.metrics and not sweep(r).imported else None)
    table.add("steps", "Int64", lambda r: r.steps or None)
    table.add("attempt", "Int64", lambda r: r.attempt or None)
    table.add("attempt_count", "Int64", lambda r: r.attempt_count)
    table.add("worker", "string", lambda r: r.worker or None)
    table.add("device", "string", lambda r: r.hardware.device_kind or None)
    table.add("error", "string", lambda r: r.error or None)
    table.add("rerun_state", "string", lambda r: _state_of(r.rerun))
    table.add("rerun_value", "Float64", lambda r: _value_of(r.rerun))
    table.add("replaced_state", "string", lambda r: _state_of(r.replaced))
    table.add("replaced_value", "Float64", lambda r: _value_of(r.replaced))
    table.add_metrics(lambda r: r.metrics)
    return table.frame()


def attempts_frame(attempts: Iterable[run_pb2.Attempt]) -> pd.DataFrame:
    table = Table(attempts)
    table.add("attempt", "Int64", lambda a: a.number)
    table.add("state", "string", lambda a: _ATTEMPT_STATES[a.state])
    table.add("worker", "string", lambda a: a.worker or None)
    table.add("device", "string", lambda a: a.device.kind or None)
    table.add("device_name", "string", lambda a: a.device.name or None)
    table.add("start_time", "datetime64[us, UTC]", lambda a: a.start_time.ToDatetime(UTC))
    table.add(
        "end_time",
        "datetime64[us, UTC]",
        lambda a: a.end_time.ToDatetime(UTC) if a.HasField("end_time") else None,
    )
    table.add(
        "resumed_from_step",
        "Int64",
        lambda a: a.resumed_from_step if a.HasField("resumed_from_step") else None,
    )
    table.add("error", "string", lambda a: a.error or None)
    table.add_metrics(lambda a: a.metrics)
    return table.frame()


def metrics_frame(reply: ListMetricsResponse) -> pd.DataFrame:
    table = Table(reply.points)
    table.add("attempt", "Int64", lambda _: reply.attempt)
    table.add("metric", "string", lambda p: p.name)
    table.add("step", "Int64", lambda p: p.step)
    table.add("value", "float64", lambda p: p.value)
    return table.frame()


def logs_frame(reply: ListLogsResponse) -> pd.DataFrame:
    table = Table(reply.lines)
    table.add("attempt", "Int64", lambda _: reply.attempt)
    table.add("line", "Int64", lambda line: line.number)
    table.add("text", "string", lambda line: line.text)
    return table.frame()


def curves_frame(curves: Iterable[Curve], sweep: GetSweepResponse) -> pd.DataFrame:
    table = Table((curve, point) for curve in curves for point in curve.points)
    table.add("cell", "Int64", lambda row: row[0].cell_index)
    table.add_axes(_axis_names([sweep]), lambda row: sweep.cells[row[0].cell_index].axes)
    table.add("step", "Int64", lambda row: row[1].step)
    table.add("mean", "float64", lambda row: row[1].mean)
    table.add("low", "float64", lambda row: row[1].low)
    table.add("high", "float64", lambda row: row[1].high)
    return table.frame()


def workers_frame(workers: Iterable[worker_pb2.Worker]) -> pd.DataFrame:
    def distinct(words: Iterable[str]) -> str | None:
        return ", ".join(sorted(set(words))) or None

    table = Table(workers)
    table.add("worker_id", "Int64", lambda w: int(w.id))
    table.add("worker", "string", lambda w: w.name)
    table.add("state", "string", lambda w: _WORKER_STATES[w.state])
    table.add("slots", "Int64", lambda w: len(w.slots))
    table.add("busy_slots", "Int64", lambda w: w.busy_slot_count)
    table.add("device", "string", lambda w: distinct(slot.kind for slot in w.slots))
    table.add("device_name", "string", lambda w: distinct(slot.name for slot in w.slots))
    table.add("allows_commands", "boolean", lambda w: w.allows_commands)
    table.add("has_shared_folder", "boolean", lambda w: w.has_shared_folder)
    table.add("version", "string", lambda w: w.version or None)
    table.add("start_time", "datetime64[us, UTC]", lambda w: w.start_time.ToDatetime(UTC))
    table.add("last_seen_time", "datetime64[us, UTC]", lambda w: w.last_seen_time.ToDatetime(UTC))
    table.add("error", "string", lambda w: w.error or None)
    return table.frame()
