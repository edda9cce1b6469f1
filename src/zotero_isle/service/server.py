"""Listens on the loopback interface until it is told to stop."""

import asyncio
import socket
from types import FrameType

import uvicorn

from zotero_isle.service.address import Address
from zotero_isle.service.app import create_app
from zotero_isle.service.libraries import Libraries


class Server(uvicorn.Server):
    """Unlike uvicorn's own, it does not wake ten times a second to see whether it should stop."""

    def __init__(self, libraries: Libraries, address: Address) -> None:
        config = uvicorn.Config(
            create_app(libraries, address),
            log_config=None,
            log_level="error",
            access_log=False,  # the event stream's address holds the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self._libraries = libraries
        self._loop = asyncio.new_event_loop()
        self._stopping = asyncio.Event()

    def serve_on(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self.serve([listener]))

    def stop(self) -> None:
        """From any thread."""
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._stopping.set)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        self.stop()

    async def main_loop(self) -> None:
        await self._stopping.wait()
        self._libraries.events.close()
