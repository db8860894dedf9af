"""Sends calls to one server until it fails, and then to the next."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import grpc

from fairsweep._channel import open_channel
from fairsweep._errors import Error, UnavailableError, explain
from fairsweep._servers import LocalStack, NamedServers, Server

T = TypeVar("T")

# In seconds. Enough for a server to restart, and little for someone who mistyped its address.
PATIENCE = 4.0
RETRY_PAUSE = 0.25


class Connection:
    """Thread-safe."""

    def __init__(self, servers: NamedServers | LocalStack) -> None:
        self.servers = servers
        self._lock = threading.Lock()
        self._channels: dict[Server, grpc.Channel] = {}
        self._turn = 0
        self._closed = False

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._channels:
                self._channels.popitem()[1].close()

    @contextmanager
    def attempt(self) -> Iterator[grpc.Channel]:
        """Lends the current server's channel, and turns gRPC's errors into the package's."""
        with self._lock:
            if self._closed:
                raise Error("the client has been closed")
            turn = self._turn
            server = self.servers.pick(turn)
            if server not in self._channels:
                self._channels[server] = open_channel(server)
            channel = self._channels[server]
        try:
            yield channel
        except grpc.RpcError as failure:
            error = explain(failure, server.address)
            if isinstance(error, UnavailableError):
                # Of the threads that saw one server fail, only the first moves on.
                with self._lock:
                    self._turn = max(self._turn, turn + 1)
            raise error from None

    def retry(self, call: Callable[[grpc.Channel], T]) -> T:
        """Repeats `call` until patience has run out and every server has had its turn."""
        deadline = time.monotonic() + PATIENCE
        causes: dict[str, None] = {}
        untried = len(self.servers)
        while True:
            try:
                with self.attempt() as channel:
                    return call(channel)
            except UnavailableError as error:
                causes[str(error)] = None
            untried -= 1
            if untried <= 0:
                if time.monotonic() >= deadline:
                    raise UnavailableError("; ".join(causes))
                time.sleep(RETRY_PAUSE)
