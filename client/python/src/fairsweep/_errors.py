"""The package's exceptions, and gRPC's failures in a user's terms."""

from typing import TYPE_CHECKING, Any

import grpc

if TYPE_CHECKING:
    from fairsweep._report import Report


class Error(Exception):
    """The base of the errors below, and any failure of the server that is none of them."""


class InvalidArgumentError(Error, ValueError):
    """An argument or a setting makes no sense, or does not suit the sweep."""


class NotFoundError(Error, LookupError):
    """There is no such sweep, run, attempt or cell."""


class AccessError(Error):
    """The server refused the token, or the token's role does not allow the call."""


class UnavailableError(Error, ConnectionError):
    """No server could be reached. The same call may go through later."""


class RunError(Error):
    """A sweep stopped early, or failed runs left a cell with no result."""

    def __init__(self, message: str, report: "Report") -> None:
        super().__init__(message)
        self.report = report


_HUNG_UP = "it hung up at once; if it uses TLS, leave out insecure, and on loopback pass tls_ca"
_WRONG_HOST = "its TLS certificate is for another host name"

# The first that matches counts.
_CONNECTION_CAUSES = {
    "connection refused": "connection refused",
    "certificate has expired": "its TLS certificate has expired",
    "hostname verification": _WRONG_HOST,
    "not in peer certificate": _WRONG_HOST,
    "verify failed": "its TLS certificate is not trusted; name its authority with tls_ca",
    "wrong version number": "it does not use TLS; insecure=True connects without",
    "timed out": "it does not answer",
    "timeout": "it does not answer",
    "handshake": "the TLS handshake failed; if it does not use TLS, insecure=True connects without",
    "socket closed": _HUNG_UP,
    "connection reset": _HUNG_UP,
    "end of tcp stream": _HUNG_UP,
    "broken pipe": _HUNG_UP,
}


def _why_unreachable(details: str) -> str:
    if "errors resolving" in details or "DNS resolution failed" in details:
        return "its name does not resolve"
    if "failed to connect" not in details:
        return details
    # OpenSSL writes "verify failed" where BoringSSL writes "VERIFY_FAILED".
    text = details.lower().replace("_", " ")
    for clue, cause in _CONNECTION_CAUSES.items():
        if clue in text:
            return cause
    return details.rpartition(":")[2].strip()


def explain(failure: grpc.RpcError, address: str) -> Error:
    """The error to raise for a call to `address` that failed."""
    call: Any = failure  # It is also a grpc.Call.
    details, server = call.details() or "", f"the server at {address}"
    match call.code():
        # A server that shuts down cancels the calls that it has not finished.
        case (
            grpc.StatusCode.UNAVAILABLE
            | grpc.StatusCode.DEADLINE_EXCEEDED
            | grpc.StatusCode.CANCELLED
        ):
            return UnavailableError(f"cannot reach {server}: {_why_unreachable(details)}")
        case grpc.StatusCode.NOT_FOUND:
            return NotFoundError(details)
        case (
            grpc.StatusCode.INVALID_ARGUMENT
            | grpc.StatusCode.FAILED_PRECONDITION
            | grpc.StatusCode.ALREADY_EXISTS
        ):
            return InvalidArgumentError(details)
        case grpc.StatusCode.UNAUTHENTICATED:
            return AccessError(f"{server} refused the token: {details}")
        case grpc.StatusCode.PERMISSION_DENIED:
            return AccessError(f"not allowed with this token: {details}")
        case grpc.StatusCode.UNIMPLEMENTED:
            return Error(f"{server} is not a fairsweep server, or is an older one")
        case _:
            return Error(f"{server} failed: {details}")
