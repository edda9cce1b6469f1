"""The model's slow work, done beside the map: text vectors, criteria and topics."""

import importlib
import logging
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from zotero_isle.library.paper import Paper
from zotero_isle.service.job import Job

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap
    from zotero_isle.graph.vectors import TextVectors
    from zotero_isle.service.running import RunningLibrary
    from zotero_isle.sync.intake import Fetched
    from zotero_isle.tagging.tagger import Tagger

PAUSE_SECONDS = 1.5
MANY_PAPERS = 20  # fewer are quicker to admit than to rehearse
IDLE_SECONDS = 120
RETRY_SECONDS = 660  # past the ten minutes for which a failed download is not tried again

log = logging.getLogger(__name__)


class Learning:
    def __init__(self, library: "RunningLibrary") -> None:
        self._library = library
        self._vectors_job = Job(self._bring_vectors, self._failed)
        self._refit_job = Job(self._refit, self._failed)
        self._release_job = Job(self._release, self._failed)
        self.jobs = (self._vectors_job, self._refit_job, self._release_job)
        self.may_redraw = library.in_background  # until the vectors have come, or failed to
        self._preparing = threading.RLock()
        self._learning_labels = threading.Lock()
        self._warm: WeakSet[LibraryMap] = WeakSet()
        self._with_vectors: WeakSet[LibraryMap] = WeakSet()
        self._stale: set[str] = set()
        self._in_use: TextVectors | None = None

    def begin(self) -> None:
        self._vectors_job.within()

    def after_pause(self, map_id: str) -> None:
        self._stale.add(map_id)
        self._refit_job.after(PAUSE_SECONDS)

    def warm(self, map_id: str) -> None:
        """Build a map's model, unless it has one."""
        with self._library.reading(map_id) as atlas:
            if atlas in self._warm:
                return
        with self._preparing:
            if atlas not in self._warm:
                self._prepare(map_id, self._at_hand())

    def draw(self, map_id: str) -> None:
        """The service draws a map before its vectors are ready. A single command waits for them."""
        library = self._library
        with library.locked() as workspace:
            if (atlas := workspace.atlas(map_id)).drawn or not atlas.papers:
                return
        if not library.in_background:
            self._fill(library.workspace.papers)
        with self._preparing:
            self._prepare(map_id, self._at_hand())
            with library.locked() as workspace:
                workspace.atlas(map_id).positions()
                workspace.save(map_id)
        self.after_pause(map_id)

    @contextmanager
    def ready_for(self, fetched: "Fetched") -> Iterator[None]:
        """Does outside the lock the slow part of absorbing these papers."""
        known = self._library.workspace.papers
        new = [paper for paper in fetched.changed if paper.key not in known]
        with ExitStack() as stack:
            try:
                if any(_text(paper) != _text(known.get(paper.key)) for paper in fetched.changed):
                    self.warm("main")
                    if self._in_use:
                        self._fill(fetched.view.papers)
                if len(new) >= MANY_PAPERS:
                    stack.enter_context(self._prepared("main", arriving=new))
            except Exception as error:  # the next fetch would not bring these changes again
                self._failed(error)
            yield

    def tagger(self) -> "Tagger":
        with self._library.thinking("main") as atlas:
            tagger = atlas.tagger
        with self._learning_labels:  # a second caller would learn the same again
            tagger.prepare()
        return tagger

    def catch_up(self) -> None:
        """What the background would do for the vectors, for a single command."""
        if self._fill(self._library.workspace.papers) and self._is_provisional("main"):
            self._prepare("main", self._at_hand(), redraw=True)

    def _bring_vectors(self) -> None:
        library = self._library
        try:
            if not self._at_hand():
                self.warm("main")  # so that the user can drag meanwhile
            if not self._fill(library.workspace.papers):
                self._vectors_job.after(RETRY_SECONDS)
                return
            with self._preparing:
                self._in_use = self._vectors
                for map_id, atlas in list(library.workspace.maps.loaded.items()):
                    if atlas not in self._with_vectors:
                        self._prepare(map_id, self._vectors, self._is_provisional(map_id))
            library.status.set(hasVectors=True)
            if not library.source.file:  # torch takes longer to import than an import may wait
                importlib.import_module("zotero_isle.graph.encoder")
        finally:
            self.may_redraw = False
            self.after_pause("main")
            library.writing.soon()

    def _is_provisional(self, map_id: str) -> bool:
        """Drawn without vectors, and neither touched nor written to Zotero since."""
        with self._library.reading(map_id) as atlas:
            written = self._library.workspace.consented and map_id == "main"
            return atlas.awaits_vectors and not atlas.touched and not written

    @cached_property
    def _vectors(self) -> "TextVectors":
        from zotero_isle.graph.vectors import TextVectors
        from zotero_isle.store.vectors import VectorStore

        return TextVectors(VectorStore(self._library.paths.cache), self._notify)

    def _notify(self, text: str) -> None:
        if not self._library.in_background:
            log.warning(text)
        self._library.feed.notice("vectors", text)

    def _at_hand(self) -> "TextVectors | None":
        if not self._in_use and self._vectors.ready(list(self._library.workspace.papers.values())):
            self._in_use = self._vectors
        return self._in_use

    def _fill(self, papers: Mapping[str, Paper]) -> bool:
        if self._library.method == "paper":
            return False
        try:
            with self._library.status.counting("vectors") as progress:
                return self._vectors.fill(list(papers.values()), progress)
        finally:
            self._release_job.after(IDLE_SECONDS)

    def _prepare(self, map_id: str, vectors: "TextVectors | None", redraw: bool = False) -> None:
        library = self._library
        with self._prepared(map_id, vectors=vectors, redraw=redraw) as atlas:
            library.workspace.save(map_id)
            if atlas.drawn and library.status.ready:
                library.feed.touch(map_id)  # Rearrange may be on offer now
            self._warm.add(atlas)
            if vectors:
                self._with_vectors.add(atlas)

    @contextmanager
    def _prepared(self, map_id: str, **options: Any) -> Iterator["LibraryMap"]:
        """A map under the lock, with what was built for it outside."""
        with self._preparing:
            with self._library.locked() as workspace:
                atlas = workspace.atlas(map_id)
                job = atlas.prepare(**options)
            prepared = job()
            with self._library.locked():
                atlas.take(prepared)
                yield atlas

    def _refit(self) -> None:
        library = self._library
        while self._stale and not self._refit_job.pending:
            if (map_id := self._stale.pop()) not in library.workspace.maps.loaded:
                continue
            self.warm(map_id)
            self._prepare(map_id, None)
            with library.reading(map_id) as atlas:
                # The topics would only be grown again when the vectors come.
                explorer = atlas.explorer if atlas.papers and not self.may_redraw else None
            if explorer and not explorer.ready:
                explorer.build()
                with library.locked():
                    library.feed.redrawn(map_id)
        library.status.succeeded("learning")

    def _release(self) -> None:
        self._vectors.release()

    def _failed(self, error: Exception) -> None:
        self._library.status.failed("learning", error)


def _text(paper: Paper | None) -> tuple[str, str] | None:
    return (paper.title, paper.abstract) if paper else None
