"""Events, from any thread to every open stream."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any

import orjson

Event = dict[str, Any]

MAX_BACKLOG = 64_000_000  # bytes; a client that falls further behind has to reconnect


def encode(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


class Stream:
    """One client's events. Made and read on the server's loop, and fed from anywhere."""

    def __init__(self, writer: bool) -> None:
        self.writer = writer
        self.closed = False
        self._loop = asyncio.get_running_loop()
        self._frames: asyncio.Queue[bytes] = asyncio.Queue()
        self._backlog = 0

    def send(self, frame: bytes) -> None:
        if not self.closed:
            self._loop.call_soon_threadsafe(self._queue, frame)

    def close(self) -> None:
        self.send(b"")
        self.closed = True

    async def frames(self) -> AsyncIterator[bytes]:
        while (frame := await self._frames.get()) and self._backlog <= MAX_BACKLOG:
            self._backlog -= len(frame)
            yield frame

    def _queue(self, frame: bytes) -> None:
        if self._backlog <= MAX_BACKLOG:
            self._backlog += len(frame)
            self._frames.put_nowait(frame)


class Events:
    def __init__(self, expects_writer: bool = False) -> None:
        self.expects_writer = expects_writer
        self._streams: tuple[Stream, ...] = ()  # replaced whole, so that threads need no lock

    @property
    def heard(self) -> bool:
        return bool(self._streams)

    @property
    def writer(self) -> Stream | None:
        """The add-on's stream, while it is connected."""
        return next((stream for stream in reversed(self._streams) if stream.writer), None)

    def add(self, stream: Stream) -> None:
        self._streams += (stream,)
        self.expects_writer |= stream.writer

    def remove(self, stream: Stream) -> None:
        stream.close()
        self._streams = tuple(other for other in self._streams if other is not stream)

    def publish(self, event: Event, to: Iterable[Stream] | None = None) -> None:
        if streams := self._streams if to is None else to:
            frame = b"data: " + encode(event) + b"\n\n"
            for stream in streams:
                stream.send(frame)

    def close(self) -> None:
        for stream in self._streams:
            stream.close()
