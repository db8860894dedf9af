"""From a sweep or a frame to its verdicts. Each starts the local stack if it is needed."""

import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from fairsweep._client import Client
from fairsweep._errors import InvalidArgumentError, RunError
from fairsweep._program import options
from fairsweep._report import Report
from fairsweep._selection import listed
from fairsweep._submission import Description, Document, prepared
from fairsweep._sweep import Sweep
from fairsweep._table import Table
from fairsweep.v1 import sweep_service_pb2 as api

Columns = str | Sequence[str]


class Plan:
    """What a sweep would train. It prints as the command `plan` does."""

    def __init__(self, message: api.PlanSweepResponse, text: str) -> None:
        self.message = message
        self.runs = message.run_count
        self.reused_runs = message.reused_run_count
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip()

    @property
    def cells(self) -> pd.DataFrame:
        """A row for each cell."""
        table = Table(self.message.cells)
        table.add("cell", "Int64", lambda c: c.index)
        names = sorted({name for cell in self.message.cells for name in cell.axes})
        table.add_axes(sorted(names, key=lambda name: name != "architecture"), lambda c: c.axes)
        table.add("family", "string", lambda c: c.family or None)
        table.add("parameters", "Int64", lambda c: c.parameters or None)
        table.add("steps", "Int64", lambda c: c.steps or None)
        return table.frame()


def plan(
    sweep: Description, *, fresh: bool = False, reuse: bool = False, client: Client | None = None
) -> Plan:
    """Checks a sweep, which is a dict or a file's path, and tells its cost. It queues nothing."""
    client = client or Client()
    with prepared(sweep, is_local=client._is_local) as it:
        words = "plan", it.file, *options(fresh=fresh, reuse=reuse)
        how: dict[str, Any] = {"given": it.text, "variables": it.variables}
        message = client._program.reply(api.PlanSweepResponse, *words, **how)
        return Plan(message, client._program.text(*words, is_quiet=True, **how))


def submit(
    sweep: Description, *, fresh: bool = False, reuse: bool = False, client: Client | None = None
) -> Sweep:
    """Queues a sweep's runs, and returns at once.

    `fresh` trains everything anew. `reuse` takes stored results although their code differs.
    """
    client = client or Client()
    with prepared(sweep, is_local=client._is_local) as it:
        words = "submit", it.file, *options(fresh=fresh, reuse=reuse)
        made = client._program.reply(
            api.CreateSweepResponse, *words, given=it.text, variables=it.variables
        ).sweep
    return Sweep(client, int(made.id), made.name)


def run(
    sweep: Description,
    *,
    fresh: bool = False,
    reuse: bool = False,
    progress: bool = True,
    client: Client | None = None,
) -> Report:
    """Submits a sweep, waits for it and returns its report.

    Raises RunError if it stops early, or if runs fail and leave a cell with no result.
    """
    submitted = submit(sweep, fresh=fresh, reuse=reuse, client=client)
    try:
        last = submitted.wait(progress=progress)
    except KeyboardInterrupt:
        hint = f"fairsweep.sweep({submitted.id}).cancel()"
        print(f"\nThe sweep goes on. To stop it: {hint}", file=sys.stderr)
        raise
    report = submitted.report()
    causes = [last.message.sweep.stop_reason or "it was cancelled"] * (last.state != "finished")
    if last.failed:
        first = submitted.runs(state="failed").iloc[0]
        causes.append(f"{last.failed} of its runs failed, as {first['run'][:12]}: {first['error']}")
    message = f"sweep {submitted.id} ({submitted.name}): " + "\n".join(causes)
    has_gaps = any(cell.n == 0 and cell.run_counts.failed for cell in report.message.cells)
    if last.state != "finished" or has_gaps:
        raise RunError(message, report)
    if causes:
        print(message, file=sys.stderr)
    return report


def sweep(sweep: str | int, *, client: Client | None = None) -> Sweep:
    """The sweep with this id, or the newest of this name."""
    client = client or Client()
    if client._is_local:
        client._program.text("workers")
    found = client._sweep(sweep).sweep
    return Sweep(client, int(found.id), found.name)


def judge(
    frame: pd.DataFrame,
    *,
    metric: str,
    by: Columns,
    seed: Columns | None = None,
    name: str = "frame",
    goal: str | None = None,
    claims: Mapping[str, Any] | None = None,
    client: Client | None = None,
    **more: object,
) -> Report:
    """Judges results that you already have, as the command `import` does, and stores them.

    `goal` is "minimize" or "maximize", where the metric's name does not tell. `claims` has a
    sweep's keys for judging, such as `compare`, `margin` and `scale`. `more` are the command's
    other options, such as `across`, `best_of`, `pool` and `count`.
    """
    if goal not in (None, "minimize", "maximize"):
        raise InvalidArgumentError(f"goal is 'minimize' or 'maximize', not {goal!r}")
    client = client or Client()
    with tempfile.TemporaryDirectory() as folder:
        table, claims_file = Path(folder, "frame.csv"), Path(folder, "claims.json")
        named = [level for level in frame.index.names if level and level not in frame.columns]
        rows = frame.reset_index(named or None, drop=not named)
        tasks = str(more.get("across") or (claims or {}).get("across", ""))
        names = [*listed(by), *listed(seed or []), tasks]
        keys = rows.columns.intersection([*names, *",".join(map(str, names)).split(",")])
        # Among a curve's rows NaN is a gap. As a run's one result, it has diverged.
        has_steps = (
            rows.columns.astype(str).str.contains("step|epoch|iter|update", case=False).any()
        )
        is_curve = has_steps and seed is not None and rows.duplicated(list(keys)).any()
        if metric in rows and rows[metric].dtype in ("float32", "float64") and not is_curve:
            rows[metric] = rows[metric].astype("object").where(rows[metric].notna(), "NaN")
        rows.to_csv(table, index=False)
        document = Document(claims or {}, Path(folder))
        claims_file.write_text(str(document), encoding="utf-8")
        words = options(
            name=name,
            metric=metric,
            by=by,
            seed=seed if seed is None or isinstance(seed, str) else ",".join(seed),
            claims=claims_file if claims else None,
            decimal="point",
            **({goal: True} if goal else {}),
            **more,
        )
        try:
            made = client._program.reply(
                api.ImportResultsResponse, "import", table, *words, is_quiet=True
            )
        except InvalidArgumentError as error:
            cause = document.locate(str(error), claims_file).replace("sweep[", "claims[", 1)
            raise InvalidArgumentError(_in_terms_of_frame(cause, table)) from None
    for note in made.notes:
        print("note:", _in_terms_of_frame(note, table), file=sys.stderr)
    return client.report(made.sweep.id)


def _in_terms_of_frame(message: str, table: Path) -> str:
    def row(found: re.Match[str]) -> str:
        line = int(found[1] or 1)
        return f"frame.iloc[{line - 2}]" if line > 1 else "frame"

    def rows(found: re.Match[str]) -> str:
        return re.sub(r"\d+", lambda line: str(int(line[0]) - 2), found[0]).replace("line", "row")

    message = re.sub(rf"{re.escape(str(table))}(?::(\d+))?", row, message)
    message = re.sub(r"\blines? \d+(, \d+)*( and \d+\b)?", rows, message)
    message = re.sub(r"--(minimize|maximize)", r'goal="\1"', message)
    return re.sub(r"--([a-z]+(?:-[a-z]+)?)", lambda m: f"`{m[1].replace('-', '_')}`", message)
