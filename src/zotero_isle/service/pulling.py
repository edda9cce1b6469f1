"""Following a library: when the add-on says that it changed, or else by asking."""

import math
import threading
import time
from collections.abc import Iterable, Set
from contextlib import nullcontext
from typing import TYPE_CHECKING

from zotero_isle.errors import IsleError
from zotero_isle.library.files import stamp_of
from zotero_isle.service.errors import explained
from zotero_isle.service.job import Job

if TYPE_CHECKING:
    from zotero_isle.service.running import RunningLibrary
    from zotero_isle.sync.intake import Changes

POLL_SECONDS = 1.0
THOROUGH_SECONDS = 30  # the desktop trashes items and renames tags without raising its version
BATCH_SECONDS = 1.5  # arrivals this close together are one import
SMALL_IMPORT = 25  # papers that are tagged at once; more wait for the end of their import
# zotero.org locks out an address after five wrong keys in five minutes.
RETRY_SECONDS = {"zotero-closed": 3, "local-api-off": 3, "in-use": 3, "bad-key": 120}


class Pulling:
    def __init__(self, library: "RunningLibrary") -> None:
        self._library = library
        self._follow_job = Job(self._follow, self._failed, periodic=True)
        self._notice_job = Job(self._announce, self._failed)
        self.jobs = (self._follow_job, self._notice_job)
        self._hinting = threading.Lock()
        self._hints: set[str] = set()
        self._arrivals: list[str] = []
        self._mark: object = None
        self._thorough_at = 0.0

    def soon(self, hints: Iterable[str] = ()) -> None:
        with self._hinting:
            self._hints.update(hints)
        self._thorough_at = 0
        self._follow_job.within()

    def has_news_beyond(self, keys: Set[str]) -> bool:
        with self._hinting:
            return not self._hints <= keys

    @property
    def importing(self) -> bool:
        return len(self._arrivals) > SMALL_IMPORT

    def pull(self, *, accept: bool = False, draw: bool = True) -> "Changes":
        """Bring the library and its maps up to date. The first pull also draws the map."""
        library, status = self._library, self._library.status
        with library.talking:
            try:
                library.open()
                changes = self._absorb(accept)
                if draw and not status.ready:
                    status.set(phase="mapping")
                    library.learning.draw("main")
                    library.show()
            except Exception as error:
                raise self._failed(error) from None
            status.succeeded("pull")
            library.refresh_status()
        return changes

    def _absorb(self, accept: bool) -> "Changes":
        library, shown = self._library, self._library.status.ready
        if library.status.current["phase"] == "starting":
            library.status.set(phase="pulling")
        with self._hinting:
            hints, self._hints = self._hints, set()
        with library.status.counting("progress") as progress:
            watcher = library.addon.item_versions if library.has_addon else None
            fetched = library.workspace.fetch(progress, hints, watcher, accept)
        if remote := library.workspace.remote:
            library.writing.api_obstacle = remote.info.unwritable
        preparation = library.learning.ready_for(fetched) if shown else nullcontext()
        with preparation, library.locked() as workspace:
            changes = workspace.absorb(fetched)
            if shown:
                self._tell(changes)
        return changes

    def _tell(self, changes: "Changes") -> None:
        library, keys = self._library, [*changes.added, *changes.changed]
        if keys or changes.collections_changed:
            library.feed.publish("records", keys=keys)
        if changes.maps_changed:
            library.feed.publish("maps")
        if changes.added:
            self._arrivals += changes.added
            self._notice_job.after(BATCH_SECONDS * (3 if self.importing else 1))
        if keys or changes.removed or changes.collections_changed:
            library.feed.reconcile()
            library.learning.after_pause("main")

    def _announce(self) -> None:
        with self._library.talking:  # a pull that is under way may bring more of the same import
            if self._notice_job.pending:
                return
            keys, self._arrivals = self._arrivals, []
        papers = "1 new paper is" if len(keys) == 1 else f"{len(keys):,} new papers are"
        self._library.feed.notice("imported", f"{papers} on the map.", keys)
        self._library.writing.soon()

    def _follow(self) -> None:
        library = self._library
        library.open()
        with library.talking:
            mark = None if library.has_addon else self._current_mark()
            if mark is None or mark != self._mark or time.monotonic() >= self._thorough_at:
                desktop = library.source.route == "local"
                self._thorough_at = time.monotonic() + (THOROUGH_SECONDS if desktop else math.inf)
                self._mark = mark
                changes = self.pull()
                library.writing.soon(tags_now=bool(changes.added or changes.changed))
        if not library.has_addon:
            self._follow_job.within(POLL_SECONDS)

    def _current_mark(self) -> object:
        """Something cheap that changes when the library does."""
        if file := self._library.source.file:
            return stamp_of(file)
        assert self._library.workspace.remote
        return self._library.workspace.remote.version()

    def _failed(self, error: Exception) -> IsleError:
        """Whoever asked for the pull, try again: nothing is written until one succeeds."""
        library = self._library
        if library.closed:
            return IsleError("The service has stopped: run the command again.")
        library.status.failed("pull", error := explained(error))
        wait = RETRY_SECONDS.get(error.code, THOROUGH_SECONDS)
        self._thorough_at = time.monotonic() + wait
        half_saved = library.source.file and library.status.ready
        self._follow_job.within(POLL_SECONDS if half_saved else wait)
        library.refresh_status()
        return error
