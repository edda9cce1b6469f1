"""The libraries that this process has open."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from zotero_isle.service.address import Address
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.events import Events, Stream
from zotero_isle.service.running import RunningLibrary
from zotero_isle.zotero.source import Source

MOST_LIBRARIES = 100


class Libraries:
    """With an `address` they run by themselves; without, they do only what a command asks."""

    def __init__(
        self,
        source: Source,
        method: str | None = None,
        address: Address | None = None,
        for_addon: bool = False,
    ) -> None:
        self.events = Events(expects_writer=for_addon)
        self._source, self._method, self._address = source, method, address
        self._running: dict[str, RunningLibrary] = {}
        self._opening = threading.Lock()

    def get(self, name: str | None = None) -> RunningLibrary:
        name = name or self._source.library
        with self._opening:
            if name not in self._running:
                method = self._method if name == self._source.library else None
                library = RunningLibrary(self._source_of(name), method, self.events, self._address)
                self._running[name] = library
                library.start()
            return self._running[name]

    @contextmanager
    def listening(self, stream: Stream) -> Iterator[None]:
        self.events.add(stream)
        try:
            for library in list(self._running.values()):
                self.events.publish(library.status.event(), [stream])
            self._heed(stream)
            yield
        finally:
            self.events.remove(stream)
            self._heed(stream)

    def close(self) -> None:
        for library in list(self._running.values()):
            library.close()

    def _heed(self, stream: Stream) -> None:
        if stream.writer:
            for library in list(self._running.values()):
                library.addon_came_or_went()

    def _source_of(self, name: str) -> Source:
        if name == self._source.library:
            return self._source
        if self._source.file:
            raise BadRequest("This service shows a file, which has no groups.")
        if len(self._running) >= MOST_LIBRARIES:
            raise BadRequest(f"{MOST_LIBRARIES} libraries are open: restart the service.")
        return replace(self._source, group=name.partition(":")[2] or None)
