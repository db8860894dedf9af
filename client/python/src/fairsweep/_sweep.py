"""One sweep, and all that can be done with it."""

from collections.abc import Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex

import pandas as pd

from fairsweep._display import show_progress
from fairsweep._program import options
from fairsweep._progress import Progress
from fairsweep._report import Report
from fairsweep._selection import Numbers, States, Where, listed
from fairsweep._servers import AnyPath
from fairsweep.v1 import cli_pb2
from fairsweep.v1 import sweep_service_pb2 as api

if TYPE_CHECKING:
    from fairsweep._client import Client


class Sweep:
    """A sweep on a server. A `run` is an id from `runs()`, or its first six or more digits."""

    def __init__(self, client: "Client", sweep_id: int, name: str) -> None:
        self.id = sweep_id
        self.name = name
        self._client = client
        self._program = client._program

    def __repr__(self) -> str:
        return f"<fairsweep.Sweep {self.id} ({self.name})>"

    def watch(self, *, timeout: float | None = None) -> Generator[Progress, None, None]:
        """As `Client.watch`."""
        return self._client.watch(self.id, timeout=timeout)

    def wait(self, *, timeout: float | None = None, progress: bool = False) -> Progress:
        """Returns once it has ended. With `progress`, it shows that meanwhile."""
        if progress:
            return show_progress(self.watch(timeout=timeout))
        return self._client.wait(self.id, timeout=timeout)

    def report(self, *, rule: str | None = None) -> Report:
        """Judges it as it stands."""
        return self._client.report(self.id, rule=rule)

    def runs(
        self, *, state: States = None, where: Where = None, seed: Numbers = None
    ) -> pd.DataFrame:
        """As `Client.runs`."""
        return self._client.runs(self.id, state=state, where=where, seed=seed)

    def curves(
        self, metric: str = "train_loss", *, cells: Numbers = None, max_points: int = 100
    ) -> pd.DataFrame:
        """As `Client.curves`."""
        return self._client.curves(self.id, metric, cells=cells, max_points=max_points)

    def metrics(self, run: str, names: str | Iterable[str] | None = None) -> pd.DataFrame:
        """The points of the attempt that counts for this sweep, or else of the latest."""
        return self._client.metrics(run, names, attempt=self._attempt_of(run))

    def logs(self, run: str) -> pd.DataFrame:
        """The log of that attempt."""
        return self._client.logs(run, attempt=self._attempt_of(run))

    def pause(self) -> None:
        """Holds back its runs. Those that are running are handed back with a checkpoint."""
        self._program.text("pause", self.id)

    def resume(self) -> None:
        """Undoes `pause`."""
        self._program.text("resume", self.id)

    def cancel(self) -> None:
        """Withdraws its queued and running runs. `rerun(state="cancelled")` takes them up again."""
        self._program.text("cancel", self.id)

    def delete(self) -> None:
        """Removes it for good, with the runs that no other sweep shares."""
        self._program.text("delete", self.id, "--yes")

    def extend(self, *, seeds: int | None = None, rounds: int | None = None) -> int:
        """Brings each cell up to that many in all. Returns the number of runs that this adds."""
        words = options(seeds=seeds, rounds=rounds)
        reply = self._program.reply(api.ExtendSweepResponse, "extend", self.id, *words)
        return reply.added_run_count

    def rerun(
        self,
        *,
        failed: bool = False,
        state: States = None,
        where: Where = None,
        seed: Numbers = None,
        replace: bool = False,
        fresh: bool = False,
        as_submitted: bool = False,
    ) -> int:
        """As the command `rerun`. Returns the number of runs that are queued again."""
        axes = {**(where or {}), **({} if seed is None else {"seed": seed})}
        words = options(
            failed=failed,
            state=None if state is None else listed(state),
            where=[f"{axis}={value}" for axis, values in axes.items() for value in listed(values)],
            replace=replace,
            fresh=fresh,
            as_submitted=as_submitted,
        )
        return self._program.reply(api.RerunRunsResponse, "rerun", self.id, *words).rerun_count

    def export(
        self, path: AnyPath, *, format: Literal["csv", "json"] | None = None, force: bool = False
    ) -> None:
        """Writes every run's result, by default in the format that `path` ends in."""
        chosen = format or ("json" if Path(path).suffix.lower() == ".json" else "csv")
        self._program.text("export", self.id, *options(format=chosen, output=path, force=force))

    def download(
        self,
        run: str,
        output: AnyPath | None = None,
        *,
        outputs: AnyPath | None = None,
        attempt: SupportsIndex | None = None,
        force: bool = False,
    ) -> Path:
        """Saves a run's weights as `output`, or its kept files in the folder `outputs`."""
        words = options(sweep=self.id, output=output, outputs=outputs, attempt=attempt, force=force)
        return Path(self._program.reply(cli_pb2.DownloadResult, "download", run, *words).path)

    def show(self, run: str) -> str:
        """What made a run's result: its configuration, code, packages, hardware and attempts."""
        return self._program.text("show", run, "--sweep", self.id)

    def checkout(self, run: str, folder: AnyPath) -> cli_pb2.CheckoutResult:
        """Writes a run's files, and returns the command that ran."""
        words = run, Path(folder).absolute(), "--sweep", self.id
        return self._program.reply(cli_pb2.CheckoutResult, "checkout", *words)

    def reproduce(self, run: str) -> cli_pb2.Reproduction:
        """Trains a run again, and says whether that `agrees`. It changes no result."""
        words = "reproduce", run, "--sweep", self.id
        return self._program.reply(cli_pb2.Reproduction, *words, has_result_if_failed=True)

    def _attempt_of(self, run: str) -> int | None:
        request = api.GetRunRequest(run=run, sweep=str(self.id))
        return self._client._call("GetRun", request, api.GetRunResponse).run.attempt or None
