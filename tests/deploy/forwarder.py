"""Stands in for a Kubernetes Service."""

import asyncio
import contextlib
import threading


class Forwarder:
    """Passes each new connection on to the first of `endpoints`, which are (address, port)."""

    def __init__(self, port, endpoints):
        self.endpoints = endpoints
        loop = asyncio.new_event_loop()
        self.server = loop.run_until_complete(asyncio.start_server(self._forward, port=port))
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _forward(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(*self.endpoints[0])
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    async def _copy(self, reader, writer):
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                writer.write(data)
                await writer.drain()
