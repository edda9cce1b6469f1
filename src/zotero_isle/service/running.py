"""One open library, shared by commands and background work.

One lock guards the workspace and its maps. Whatever is slow happens outside it: the network, the
add-on's writes, the encoder and the model's learning. So a drag does not wait for them.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from zotero_isle.atlas.state import Delta, Step
from zotero_isle.service import questions
from zotero_isle.service.addon import Addon
from zotero_isle.service.address import Address
from zotero_isle.service.errors import NotReady, error_with
from zotero_isle.service.events import Events
from zotero_isle.service.feed import Feed
from zotero_isle.service.learning import Learning
from zotero_isle.service.pulling import Pulling
from zotero_isle.service.status import Status
from zotero_isle.service.writing import Writing
from zotero_isle.store.paths import Paths
from zotero_isle.sync.workspace import Workspace
from zotero_isle.zotero.source import Source

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap

CLOSING_SECONDS = 2


class RunningLibrary:
    def __init__(
        self, source: Source, method: str | None, events: Events, address: Address | None
    ) -> None:
        self.source, self.events = source, events
        self.paths = Paths.of(source.folder_name)
        self.status = Status(events, source)
        self.feed = Feed(events, source.library)
        self.addon = Addon(events, source.library)
        self.previews: dict[str, Delta] = {}
        self.in_background = address is not None
        self.talking = threading.RLock()  # to Zotero: one pull or write at a time
        self.learning = Learning(self)
        self.pulling = Pulling(self)
        self.writing = Writing(self)
        self._jobs = (*self.pulling.jobs, *self.writing.jobs, *self.learning.jobs)
        self._method, self._address = method, address
        self._lock = threading.RLock()
        self._workspace: Workspace | None = None
        self.closed = False

    def start(self) -> None:
        if self.in_background:
            for job in self._jobs:
                job.start()
            self.pulling.soon()

    def open(self) -> None:
        """Take the library's stores, and show its map at once if it has one."""
        with self._lock:
            if self._workspace or self.closed:
                return
            opened = Workspace(self.source, method=self._method, on_change=self.feed.changed)
            self._workspace = self.feed.workspace = opened
            if self._address:
                self._address.publish(self.paths.data)
            self.refresh_status()
            if opened.papers and opened.atlas().drawn:
                self.show()

    def show(self) -> None:
        self.status.set(phase="ready")
        self.learning.begin()

    def let_go(self) -> None:
        # All that was acknowledged is on disk, so a long layout need not be waited for.
        if self._workspace and self._lock.acquire(timeout=CLOSING_SECONDS):
            try:
                self._workspace.close()
            finally:
                self._workspace = None
                self._lock.release()

    def close(self) -> None:
        self.closed = True
        for job in self._jobs:
            job.stop()
        if self._address:
            self._address.withdraw(self.paths.data)
        self.let_go()

    @property
    def method(self) -> str:
        return self._method or self.workspace.settings.method

    @property
    def has_addon(self) -> bool:
        return self.source.route == "local" and self.events.writer is not None

    @property
    def expects_addon(self) -> bool:
        """Then nothing is written unasked through the API, for which Zotero shows a dialog."""
        return self.source.route == "local" and self.events.expects_writer

    @property
    def busy(self) -> bool:
        return any(job.busy for job in self._jobs)

    @property
    def workspace(self) -> Workspace:
        if self._workspace is None:
            raise self._not_ready()
        return self._workspace

    @contextmanager
    def locked(self) -> Iterator[Workspace]:
        with self._lock:
            workspace = self.workspace
            try:
                yield workspace
            finally:
                self.feed.flush()

    @contextmanager
    def reading(self, map_id: str) -> Iterator["LibraryMap"]:
        """A map, under the lock. Whatever changes on it is saved."""
        if not self.status.ready:
            raise self._not_ready()
        with self.locked() as workspace:
            atlas = workspace.atlas(map_id)
            try:
                yield atlas
            finally:
                workspace.save(map_id)

    @contextmanager
    def thinking(self, map_id: str) -> Iterator["LibraryMap"]:
        """`reading`, for what needs the model: that is first built outside the lock."""
        self.learning.warm(map_id)
        with self.reading(map_id) as atlas:
            yield atlas

    def act(self, map_id: str, action: Callable[["LibraryMap"], Step | None]) -> dict[str, Any]:
        """Do something that the user asked for, and answer once it is on disk."""
        with self.thinking(map_id) as atlas:
            step = action(atlas)
            self.workspace.save(map_id)
            if map_id == "main":
                self.feed.start()
            self.previews.pop(map_id, None)
            answer = {
                "patch": self.feed.patch(map_id),
                "moved": atlas.followers(step),
                "action": step and step.action,
            }
        self.writing.after_pause()
        self.learning.after_pause(map_id)
        return answer

    def refresh_status(self) -> None:
        with self._lock:
            asked = questions.raised_by(self.status.current["error"])
            if workspace := self._workspace:
                asked += workspace.questions()
                self.status.set(name=workspace.name, papers=len(workspace.papers))
                self.status.set(method=self.method, writable=not self.writing.obstacle())
            self.status.set(addon=self.has_addon, questions=list(map(questions.describe, asked)))

    def addon_came_or_went(self) -> None:
        self.addon.give_up_on_closed_streams()
        self.writing.addon_came_or_went()
        self.pulling.soon()

    def _not_ready(self) -> Exception:
        if error := self.status.current["error"]:
            return error_with(error["code"], error["message"])
        return NotReady("The map is being prepared: try again in a moment.")
