"""Honest comparisons of training methods. Start with `run`, `judge` or `Client`."""

from importlib import metadata as _metadata

from fairsweep._client import Client
from fairsweep._errors import (
    AccessError,
    Error,
    InvalidArgumentError,
    NotFoundError,
    RunError,
    UnavailableError,
)
from fairsweep._loop import Plan, judge, plan, run, submit, sweep
from fairsweep._progress import Progress
from fairsweep._report import Report
from fairsweep._runner.trial import Trial
from fairsweep._sweep import Sweep
from fairsweep._table import numeric

__all__ = [
    "AccessError",
    "Client",
    "Error",
    "InvalidArgumentError",
    "NotFoundError",
    "Plan",
    "Progress",
    "Report",
    "RunError",
    "Sweep",
    "Trial",
    "UnavailableError",
    "judge",
    "numeric",
    "plan",
    "run",
    "submit",
    "sweep",
]

__version__ = _metadata.version("fairsweep")
