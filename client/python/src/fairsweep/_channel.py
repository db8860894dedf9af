"""Opens a gRPC channel whose calls carry the token."""

from collections.abc import Callable
from typing import Any

import grpc

from fairsweep._servers import Server

# common/rpc/connection.cc gives the reasons.
_OPTIONS = [
    ("grpc.max_receive_message_length", 256 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 2000),
    ("grpc.min_reconnect_backoff_ms", 5000),
    ("grpc.keepalive_time_ms", 5000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.use_local_subchannel_pool", 1),
]


# gRPC's own call credentials work only over TLS.
class _Bearer(
    grpc.UnaryUnaryClientInterceptor,
    grpc.UnaryStreamClientInterceptor,
    grpc.StreamUnaryClientInterceptor,
    grpc.StreamStreamClientInterceptor,
):
    def __init__(self, token: str) -> None:
        self._header = ("authorization", f"Bearer {token}")

    def _sign(self, proceed: Callable[[Any, Any], Any], details: Any, request: Any) -> Any:
        metadata = (*(details.metadata or ()), self._header)
        return proceed(details._replace(metadata=metadata), request)

    intercept_unary_unary = intercept_unary_stream = _sign
    intercept_stream_unary = intercept_stream_stream = _sign


def open_channel(server: Server) -> grpc.Channel:
    """Connects lazily."""
    if server.tls:
        credentials = grpc.ssl_channel_credentials(server.authorities)
        plain = grpc.secure_channel(server.address, credentials, _OPTIONS)
    else:
        plain = grpc.insecure_channel(server.address, _OPTIONS)
    signed: grpc.Channel = grpc.intercept_channel(plain, _Bearer(server.token))
    return signed
