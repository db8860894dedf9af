"""Sweeps, runs and verdicts from a fairsweep server, as pandas frames. Start with `Client`."""

from importlib import metadata as _metadata

from fairsweep._client import Client
from fairsweep._errors import (
    AccessError,
    Error,
    InvalidArgumentError,
    NotFoundError,
    UnavailableError,
)
from fairsweep._progress import Progress
from fairsweep._report import Report

__all__ = [
    "AccessError",
    "Client",
    "Error",
    "InvalidArgumentError",
    "NotFoundError",
    "Progress",
    "Report",
    "UnavailableError",
]

__version__ = _metadata.version("fairsweep")
