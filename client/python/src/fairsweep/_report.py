"""A sweep's report as frames. docs/reference/python.md describes the columns."""

import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from google.protobuf.message import Message

from fairsweep._display import framed
from fairsweep._errors import Error
from fairsweep._history import RUN_STATES, SWEEP_STATES
from fairsweep._program import Program, options
from fairsweep._table import Dtype, Table
from fairsweep._words import Words
from fairsweep.v1 import report_pb2, sweep_spec_pb2
from fairsweep.v1.sweep_service_pb2 import GetReportResponse

_GOALS = Words(sweep_spec_pb2.Goal.DESCRIPTOR)
_OUTCOMES = Words(report_pb2.Outcome.DESCRIPTOR)


_COSTS: dict[str, Dtype] = {
    "packed_bytes": "Int64",
    "state_bytes": "Int64",
    "flops_per_token": "Float64",
    "train_flops": "Float64",
}


def _unless_zero(field: str) -> Callable[[Any], Any]:
    return lambda message: getattr(message, field) or None


def _optional(field: str) -> Callable[[Message], object]:
    return lambda message: getattr(message, field) if message.HasField(field) else None


class Report:
    """A sweep as it was judged at one moment. It prints as its verdicts and findings."""

    def __init__(
        self, message: GetReportResponse, program: Program | None = None, rule: str | None = None
    ) -> None:
        self._program = program or Program([], None)
        self._command = "report", message.sweep.id, *options(rule=rule)
        self.message = message
        self.sweep_id = int(message.sweep.id)
        self.sweep = message.sweep.name
        self.state = SWEEP_STATES[message.sweep.state]
        self.metric = message.judging.metric
        self.goal = _GOALS[message.judging.goal]

    def __repr__(self) -> str:
        lines = [f"{self.metric} in sweep {self.sweep_id} ({self.sweep}), {self.state}"]
        lines += (v.summary for v in sorted(self.message.verdicts, key=lambda v: not v.across))
        lines += (scaling.summary for scaling in self.message.scalings)
        lines += (f"{finding.code}: {finding.message}" for finding in self.message.findings)
        return "\n".join(lines)

    def html(self) -> str:
        """The page with its charts, for the sweep as it stands now."""
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "report.html")
            self._program.text(*self._command, "--html", page, is_quiet=True)
            return page.read_text(encoding="utf-8")

    def markdown(self) -> str:
        """The tables in Markdown, likewise."""
        return self._program.text(*self._command, "--markdown")

    def latex(self) -> str:
        """The tables in LaTeX, likewise."""
        return self._program.text(*self._command, "--latex")

    def _repr_html_(self) -> str | None:
        try:
            return framed(self.html())
        except Error:  # Without the command, a notebook shows the sentences.
            return None

    @cached_property
    def cells(self) -> pd.DataFrame:
        """A row for each cell, with statistics over the seeds that succeeded."""
        table = Table(self.message.cells)
        table.add("cell", "Int64", lambda c: c.index)
        table.add_axes(self.message.axis_names, lambda c: c.axes)
        table.add("family", "string", lambda c: c.family or None)
        table.add("parameters", "Int64", lambda c: c.parameters or None)
        table.add("n", "Int64", lambda c: c.n)
        table.add("mean", "Float64", _optional("mean"))
        table.add("sd", "Float64", _optional("sd"))
        table.add("low", "Float64", lambda c: c.interval.low if c.HasField("interval") else None)
        table.add("high", "Float64", lambda c: c.interval.high if c.HasField("interval") else None)
        table.add("queued", "Int64", lambda c: c.run_counts.queued)
        table.add("running", "Int64", lambda c: c.run_counts.running)
        table.add("diverged", "Int64", lambda c: c.run_counts.diverged)
        table.add("failed", "Int64", lambda c: c.run_counts.failed)
        table.add("cancelled", "Int64", lambda c: c.run_counts.cancelled)
        for cost, kind in _COSTS.items():
            if any(getattr(cell, cost) for cell in self.message.cells):
                table.add(cost, kind, _unless_zero(cost))
        table.add_metrics(lambda c: {name: metric.mean for name, metric in c.metrics.items()})
        return table.frame()

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        """A row for each claim in each setting."""
        table = Table(self.message.verdicts)
        table.add("candidate", "string", lambda v: v.candidate.get("architecture"))
        table.add("baseline", "string", lambda v: v.baseline.get("architecture"))
        table.add_axes(self.message.axis_names, lambda v: v.setting)
        table.add("metric", "string", lambda v: v.metric)
        table.add("outcome", "string", lambda v: _OUTCOMES[v.outcome])
        table.add("provisional", "boolean", lambda v: v.provisional)
        table.add("delta", "Float64", _optional("delta"))
        table.add("low", "Float64", lambda v: v.interval.low if v.HasField("interval") else None)
        table.add("high", "Float64", lambda v: v.interval.high if v.HasField("interval") else None)
        for figure in (
            "relative_delta",
            "p_value",
            "adjusted_p_value",
            "degrees_of_freedom",
            "two_sigma_band",
            "detectable_gap",
            "margin",
            "equivalence_p_value",
        ):
            table.add(figure, "Float64", _optional(figure))
        for count in ("seeds_to_settle", "look", "claim"):
            table.add(count, "Int64", _optional(count))
        if self.message.HasField("tuning"):
            table.add("rounds", "Int64", _optional("rounds"))
        if self.message.judging.across:
            table.add("across", "string", lambda v: v.across or None)
            table.add(
                "chance_of_beating", "Float64", lambda v: _optional("chance_of_beating")(v.overall)
            )
        table.add("candidate_cell", "Int64", lambda v: v.candidate_cell)
        table.add("baseline_cell", "Int64", lambda v: v.baseline_cell)
        table.add("candidate_cells", "object", lambda v: list(v.candidate_cells))
        table.add("baseline_cells", "object", lambda v: list(v.baseline_cells))
        table.add("summary", "string", lambda v: v.summary)
        table.add("reason", "string", lambda v: v.reason or None)
        table.add("caveats", "object", lambda v: list(v.caveats))
        table.add("select_by", "string", lambda v: v.select_by)
        table.add("gave_up", "boolean", lambda v: v.gave_up)
        return table.frame()

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """A row for each round of each tuned cell, with its pick and its fresh seeds' means."""
        rows = [(cell, each) for cell in self.message.cells for each in cell.rounds]
        tuned = sorted({name for _, each in rows for name in each.pick})
        table = Table(rows)
        table.add("cell", "Int64", lambda row: row[0].index)
        table.add_axes(
            [*self.message.axis_names, *tuned], lambda row: {**row[0].axes, **row[1].pick}
        )
        table.add("round", "Int64", lambda row: row[1].number)
        table.add("state", "string", lambda row: RUN_STATES[row[1].state])
        table.add("trial", "Int64", lambda row: row[1].trial or None)
        table.add("trial_value", "Float64", lambda row: _optional("trial_value")(row[1]))
        table.add_metrics(lambda row: row[1].scores)
        return table.frame()

    @cached_property
    def findings(self) -> pd.DataFrame:
        """A row for each weakness in the sweep's design."""
        table = Table(self.message.findings)
        table.add("code", "string", lambda f: f.code)
        table.add("message", "string", lambda f: f.message)
        table.add("remedy", "string", lambda f: f.remedy or None)
        table.add("cells", "object", lambda f: list(f.cells))
        table.add("verdicts", "object", lambda f: list(f.verdicts))
        table.add("figures", "object", lambda f: dict(sorted(f.figures.items())))
        return table.frame()
