"""The calls that users make."""

import os
import uuid
from collections import deque
from collections.abc import Generator, Iterable
from typing import Any, Self, SupportsIndex, TypeVar

import grpc
import pandas as pd
from google.protobuf.message import Message

from fairsweep import _history
from fairsweep._connection import Connection
from fairsweep._errors import InvalidArgumentError, NotFoundError
from fairsweep._program import Program, options
from fairsweep._progress import Progress, follow
from fairsweep._report import Report
from fairsweep._selection import Numbers, States, Where, alternatives, listed, run_filter, whole
from fairsweep._servers import AnyPath, LocalStack, find_servers
from fairsweep._words import Words
from fairsweep.v1 import sweep_service_pb2 as api
from fairsweep.v1.report_pb2 import Curve
from fairsweep.v1.sweep_service_pb2_grpc import SweepServiceStub
from fairsweep.v1.sweep_spec_pb2 import Rule

Reply = TypeVar("Reply", bound=Message)

_CALL_SECONDS = 120.0
_CELLS_PER_CURVES_CALL = 100
_RULES = Words(Rule.DESCRIPTOR)


class Client:
    """The way to a fairsweep server. Threads may share one.

    The arguments are the options of the `fairsweep` command, and fall back on the same variables:
    FAIRSWEEP_SERVER, FAIRSWEEP_TOKEN and FAIRSWEEP_TLS_CA. With no server, it uses the local stack.
    Nothing is contacted before the first call.

    A `sweep` is an id, or a name for the newest sweep of that name. A `run` is an id, or its first
    six or more digits.
    """

    def __init__(
        self,
        server: str | None = None,
        *,
        token: str | None = None,
        token_file: AnyPath | None = None,
        tls_ca: AnyPath | None = None,
        insecure: bool = False,
    ) -> None:
        servers = find_servers(server, token, token_file, tls_ca, insecure)
        self._connection = Connection(servers)
        self._is_local = isinstance(servers, LocalStack)
        files = {"token_file": token_file, "tls_ca": tls_ca}
        paths = {key: os.path.expanduser(path) for key, path in files.items() if path}
        self._program = Program(options(server=server or None, insecure=insecure, **paths), token)

    def __repr__(self) -> str:
        return f"<fairsweep.Client of {self._connection.servers}>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends its connections, and any calls on them."""
        self._connection.close()

    def sweeps(self) -> pd.DataFrame:
        """A row for each sweep, newest first."""
        reply = self._list("ListSweeps", api.ListSweepsRequest(), api.ListSweepsResponse)
        return _history.sweeps_frame(reply.sweeps)

    def runs(
        self,
        sweep: str | int | None = None,
        *,
        state: States = None,
        where: Where = None,
        seed: Numbers = None,
    ) -> pd.DataFrame:
        """A row for each run of `sweep`, or of all sweeps, with its axes and last metrics.

        `state`, `seed` and each axis of `where` take a value or several. All must match.
        """
        request = api.ListRunsRequest(filter=run_filter(state, where, seed))
        sweeps = {}
        if sweep is not None:
            # A name must not come to mean another sweep between two pages.
            found = self._sweep(sweep)
            request.sweep = found.sweep.id
            sweeps[found.sweep.id] = found
        runs = self._list("ListRuns", request, api.ListRunsResponse).runs
        # Runs come by cell, so this is each sweep's highest. Bracketing may have just added it.
        for sweep_id, cell in {run.sweep_id: run.cell_index for run in runs}.items():
            if sweep_id not in sweeps or cell >= len(sweeps[sweep_id].cells):
                try:
                    sweeps[sweep_id] = self._sweep(sweep_id)
                except NotFoundError:  # It has been deleted meanwhile.
                    if sweep is not None:
                        raise
        return _history.runs_frame((run for run in runs if run.sweep_id in sweeps), sweeps)

    def attempts(self, run: str) -> pd.DataFrame:
        """A row for each try at `run`."""
        reply = self._call("GetRun", api.GetRunRequest(run=run), api.GetRunResponse)
        return _history.attempts_frame(reply.attempts)

    def metrics(
        self,
        run: str,
        names: str | Iterable[str] | None = None,
        *,
        attempt: SupportsIndex | None = None,
    ) -> pd.DataFrame:
        """A row for each point that an attempt reported; by default, the latest attempt."""
        request = api.ListMetricsRequest(run=run, names=alternatives(names, "names"))
        request.attempt = 0 if attempt is None else whole(attempt, "attempt")
        return _history.metrics_frame(self._list("ListMetrics", request, api.ListMetricsResponse))

    def logs(self, run: str, *, attempt: SupportsIndex | None = None) -> pd.DataFrame:
        """A row for each line that an attempt printed; by default, the latest attempt."""
        request = api.ListLogsRequest(run=run)
        request.attempt = 0 if attempt is None else whole(attempt, "attempt")
        return _history.logs_frame(self._list("ListLogs", request, api.ListLogsResponse))

    def curves(
        self,
        sweep: str | int,
        metric: str = "train_loss",
        *,
        cells: Numbers = None,
        max_points: int = 100,
    ) -> pd.DataFrame:
        """Each cell's curve of `metric` over the seeds that succeeded, thinned for plotting."""
        if not 1 <= whole(max_points, "max_points") <= 1000:
            raise InvalidArgumentError(f"max_points must be from 1 to 1000, not {max_points}")
        found = self._sweep(sweep)
        known = range(len(found.cells))
        chosen = known if cells is None else sorted({whole(i, "a cell") for i in listed(cells)})
        if unknown := [cell for cell in chosen if cell not in known]:
            raise NotFoundError(f"sweep {found.sweep.id} has no cell {unknown[0]}")
        curves: list[Curve] = []
        for start in range(0, len(chosen), _CELLS_PER_CURVES_CALL):
            request = api.ListCurvesRequest(
                sweep=found.sweep.id,
                metric=metric,
                cells=chosen[start : start + _CELLS_PER_CURVES_CALL],
                max_points=max_points,
            )
            curves += self._list("ListCurves", request, api.ListCurvesResponse).curves
        return _history.curves_frame(curves, found)

    def workers(self, *, include_gone: bool = False) -> pd.DataFrame:
        """A row for each worker, newest first."""
        request = api.ListWorkersRequest(include_gone=include_gone)
        reply = self._list("ListWorkers", request, api.ListWorkersResponse)
        return _history.workers_frame(reply.workers)

    def report(self, sweep: str | int, *, rule: str | None = None) -> Report:
        """Judges `sweep` as it stands: by its own rule, or by "welch" or "two-sigma"."""
        number: Any = None if rule is None else _RULES.parse(rule, "rule")
        request = api.GetReportRequest(sweep=str(sweep), rule=number)
        return Report(self._call("GetReport", request, api.GetReportResponse), self._program, rule)

    def watch(
        self, sweep: str | int, *, timeout: float | None = None
    ) -> Generator[Progress, None, None]:
        """Yields the sweep's progress at once and whenever it changes, until the sweep has ended.

        Once it has begun, it waits out an outage of up to ten minutes. It raises TimeoutError after
        `timeout` seconds. Leaving the loop leaves the sweep running.
        """
        if timeout is not None and not timeout > 0:
            raise InvalidArgumentError(f"timeout must be above 0 seconds, not {timeout}")
        return follow(self._connection, str(sweep), timeout)

    def wait(self, sweep: str | int, *, timeout: float | None = None) -> Progress:
        """The last progress of `watch`. Failed runs and a cancelled sweep are no error."""
        return deque(self.watch(sweep, timeout=timeout), maxlen=1)[0]

    def rerun(
        self,
        sweep: str | int,
        *,
        state: States = None,
        where: Where = None,
        seed: Numbers = None,
        replace: bool = False,
        request_id: str | None = None,
    ) -> int:
        """Queues new attempts of the ended runs that match, as in `runs`, and returns their number.

        A run's first result counts, unless `replace` is set, which the report then discloses.
        Its own retries queue nothing twice. To make yours as safe, pass the same `request_id`.
        """
        if state is None and not where and seed is None:
            raise InvalidArgumentError("say which runs: pass state, where or seed")
        request = api.RerunRunsRequest(
            sweep=str(sweep),
            filter=run_filter(state, where, seed),
            replace=replace,
            request_id=request_id or uuid.uuid4().hex,
        )
        return self._call("RerunRuns", request, api.RerunRunsResponse).rerun_count

    def channel(self) -> grpc.Channel:
        """A channel for the stubs in `fairsweep.v1`, to a server that answers now.

        Its calls carry the token. They are not retried, and they raise grpc.RpcError.
        """

        def probe(channel: grpc.Channel) -> grpc.Channel:
            channel.unary_unary("/grpc.health.v1.Health/Check")(b"", timeout=_CALL_SECONDS)
            return channel

        return self._connection.retry(probe)

    def stub(self) -> SweepServiceStub:
        """The generated stub of SweepService, on `channel()`."""
        return SweepServiceStub(self.channel())

    def _call(self, method: str, request: object, _reply: type[Reply]) -> Reply:
        def call(channel: grpc.Channel) -> Reply:
            send = getattr(SweepServiceStub(channel), method)
            reply: Reply = send(request, timeout=_CALL_SECONDS)
            return reply

        return self._connection.retry(call)

    def _list(self, method: str, request: Any, reply: type[Reply]) -> Reply:
        """Every page of a list, merged into one reply."""
        merged = reply()
        while True:
            page: Any = self._call(method, request, reply)
            merged.MergeFrom(page)
            if not page.next_page_token:
                return merged
            request.page_token = page.next_page_token
            # "The latest attempt" must not come to mean another between two pages.
            if hasattr(page, "attempt"):
                request.attempt = page.attempt

    def _sweep(self, sweep: str | int) -> api.GetSweepResponse:
        return self._call("GetSweep", api.GetSweepRequest(sweep=str(sweep)), api.GetSweepResponse)
