"""What a library is doing. It can be read at any time, whoever holds the library's lock."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from zotero_isle.service.errors import as_json, explained
from zotero_isle.service.events import Events
from zotero_isle.zotero.source import Source

PROGRESS_SECONDS = 0.2
MUCH = 200

Progress = Callable[[int, int], None]


class Status:
    def __init__(self, events: Events, source: Source) -> None:
        self._events = events
        self._changing = threading.RLock()
        self._errors: dict[str, dict[str, str]] = {}
        self.current: dict[str, Any] = {
            "version": version("zotero-isle"),
            "library": source.library,
            "zoteroPort": source.port,
            "name": "",
            "papers": 0,
            "writable": False,
            "method": None,
            "addon": False,
            "hasVectors": False,
            "phase": "starting",
            "progress": None,
            "vectors": None,
            "writing": None,
            "error": None,
            "questions": [],
        }

    @property
    def ready(self) -> bool:
        return bool(self.current["phase"] == "ready")

    def set(self, **fields: Any) -> None:
        with self._changing:
            if (changed := self.current | fields) != self.current:
                self.current = changed
                self._events.publish(self.event())

    def event(self) -> dict[str, Any]:
        return {"type": "status"} | self.current

    def failed(self, work: str, error: Exception) -> None:
        """The failure stands until the same kind of work succeeds."""
        with self._changing:
            self._errors[work] = as_json(explained(error))
            self.set(error=self._errors[work], phase="ready" if self.ready else "error")

    def has_failed(self, work: str) -> bool:
        return work in self._errors

    def succeeded(self, work: str) -> None:
        with self._changing:
            self._errors.pop(work, None)
            self.set(error=next(iter(self._errors.values()), None))

    @contextmanager
    def counting(self, field: str) -> Iterator[Progress]:
        """Progress in `field`. Work that is over in a moment is not worth an event."""
        told = time.monotonic()

        def progress(done: int, total: int) -> None:
            nonlocal told
            much_to_do = self.current[field] is None and total - done >= MUCH
            if much_to_do or time.monotonic() - told > PROGRESS_SECONDS:
                told = time.monotonic()
                self.set(**{field: {"done": done, "total": total}})

        try:
            yield progress
        finally:
            self.set(**{field: None})
