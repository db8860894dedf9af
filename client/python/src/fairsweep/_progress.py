"""Follows a sweep to its end, through outages of the server."""

import math
import time
from collections.abc import Generator
from dataclasses import dataclass, field
from datetime import timedelta

from fairsweep._connection import PATIENCE, RETRY_PAUSE, Connection
from fairsweep._errors import NotFoundError, UnavailableError
from fairsweep._history import SWEEP_STATES
from fairsweep.v1.sweep_service_pb2 import WatchSweepRequest, WatchSweepResponse
from fairsweep.v1.sweep_service_pb2_grpc import SweepServiceStub

# In seconds. Workers train through an outage, so a watcher has reason to wait.
LONGEST_OUTAGE = 600.0


@dataclass(frozen=True)
class Progress:
    """How far a sweep has come. It prints as one line."""

    sweep_id: int
    sweep: str
    state: str
    """One of active, paused, finished and cancelled."""
    share: float
    """The share of the sweep's steps that need no more training, from 0 to 1."""
    time_left: timedelta | None
    """None until the speed is known."""
    runs: int
    queued: int
    running: int
    succeeded: int
    diverged: int
    failed: int
    cancelled: int
    pruned: int
    halted: int
    online_workers: int
    """Those that can take some of what is left. With none, nothing will move."""
    message: WatchSweepResponse = field(repr=False, compare=False)

    @property
    def ended(self) -> bool:
        return self.state not in ("active", "paused")

    def __str__(self) -> str:
        states = (
            "succeeded",
            "pruned",
            "diverged",
            "failed",
            "cancelled",
            "running",
            "halted",
            "queued",
        )
        parts = [f"{count} {state}" for state in states if (count := getattr(self, state))]
        if self.state == "active" and self.online_workers == 0 and self.queued + self.running:
            parts.append("no worker can take them")
        elif self.state == "active" and self.time_left is not None:
            parts.append(f"{self.time_left} left")
        standing = f"{math.floor(100 * self.share)}%" if self.state == "active" else self.state
        return f"sweep {self.sweep_id} ({self.sweep}) {standing}: {', '.join(parts)}"


def _read(message: WatchSweepResponse) -> Progress:
    counts = message.sweep.run_counts
    return Progress(
        sweep_id=int(message.sweep.id),
        sweep=message.sweep.name,
        state=SWEEP_STATES[message.sweep.state],
        share=message.progress,
        time_left=message.time_left.ToTimedelta() if message.HasField("time_left") else None,
        runs=counts.total,
        queued=counts.queued,
        running=counts.running,
        succeeded=counts.succeeded,
        diverged=counts.diverged,
        failed=counts.failed,
        cancelled=counts.cancelled,
        pruned=counts.pruned,
        halted=counts.halted,
        online_workers=message.online_worker_count,
        message=message,
    )


def follow(
    connection: Connection, sweep: str, timeout: float | None
) -> Generator[Progress, None, None]:
    deadline = math.inf if timeout is None else time.monotonic() + timeout
    request = WatchSweepRequest(sweep=sweep)
    latest: Progress | None = None
    give_up: float | None = None
    untried = len(connection.servers)
    while True:
        try:
            with connection.attempt() as channel:
                left = deadline - time.monotonic()
                stream = SweepServiceStub(channel).WatchSweep(
                    request, timeout=left if math.isfinite(left) else None
                )
                try:
                    for message in stream:
                        # The name may pass to a newer sweep.
                        request.sweep = message.sweep.id
                        latest, give_up = _read(message), None
                        yield latest
                        if latest.ended:
                            return
                finally:
                    stream.cancel()
        except NotFoundError:
            if latest is None:
                raise
            raise NotFoundError(f"sweep {latest.sweep_id} ({latest.sweep}) was deleted") from None
        except UnavailableError as error:
            now = time.monotonic()
            if now >= deadline:
                raise TimeoutError(f"gave up after {timeout:g} s: {latest or error}") from None
            if give_up is None:
                give_up = now + (PATIENCE if latest is None else LONGEST_OUTAGE)
            untried -= 1
            if now >= give_up and untried <= 0:
                raise
        time.sleep(RETRY_PAUSE)
