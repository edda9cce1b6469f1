"""A library's maps in memory, kept in step with its papers and its sidecar."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from zotero_isle.atlas.state import Delta
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.store.clock import time_of_day
from zotero_isle.store.saved_map import Drawing, SavedMap
from zotero_isle.store.snapshot import MapSnapshot
from zotero_isle.sync import merge
from zotero_isle.sync.context import Context
from zotero_isle.sync.labels import APPLIED, REFUSED, parts_of, region_of
from zotero_isle.sync.scopes import MapInfo, find_map, list_maps, membership

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap

FORMER_TAG = "tag"  # the kind of fact: one of our tags that today's prefix and maps do not explain


class Maps:
    def __init__(
        self, context: Context, method: str | None, on_change: Callable[[str, Delta], None]
    ) -> None:
        self._context, self._stores = context, context.stores
        self._method, self._on_change = method, on_change
        self.loaded: dict[str, LibraryMap] = {}

    def get(self, map_id: str) -> "LibraryMap":
        if map_id not in self.loaded:
            from zotero_isle.atlas.library_map import LibraryMap

            context, settings = self._context, self._context.settings
            belongs = membership(context, find_map(context, map_id))
            self.loaded[map_id] = LibraryMap(
                self._as_the_user_left(filter(belongs, context.view.papers.values())),
                collections=context.view.collections,
                state=self._stores.map(map_id).state,
                method=self._method or settings.method,
                vectors=None,  # the service brings them when they are ready
                tag_prefix=settings.tag_prefix,
            )
            self.tell_refusals()
            self._brief(self.loaded[map_id])
            self.record(map_id, following=True)
        return self.loaded[map_id]

    def saved(self) -> list[SavedMap]:
        return [self._stores.map(info.id) for info in self.list()]

    def record(self, map_id: str, *, following: bool = False) -> Delta:
        """Stage what has changed on a map. `following` says that the user had no part in it."""
        if (atlas := self.loaded.get(map_id)) is None:
            return Delta()
        saved, delta = self._stores.map(map_id), atlas.take_changes()
        self._append(saved, delta, following)
        drawing = Drawing(time_of_day(), secrets.token_hex(8)) if atlas.drawn else None
        saved.set_drawing(saved.drawing or drawing, atlas.awaits_vectors)
        saved.set_history(atlas.history.done, atlas.history.undone)
        if delta:
            self._on_change(map_id, delta)
        return delta

    def record_all(self) -> None:
        for map_id in self.loaded:
            self.record(map_id)

    def draw(self) -> None:
        """Give every paper its spot on the maps that write tags."""
        for info in self.list():
            if info.tags:
                self.record(info.id)
                _ = self.get(info.id).spots
                self.record(info.id, following=True)

    def follow(self, keys: Collection[str], *, rescope: bool = False) -> None:
        """Show the maps these papers as they now are. With `rescope`, any paper may come or go."""
        view = self._context.view
        for map_id, atlas in self.loaded.items():
            info = find_map(self._context, map_id)
            belongs = membership(self._context, info)
            everything = rescope and info.kind != "library"
            asked = dict.fromkeys([*view.papers, *atlas.papers] if everything else keys)
            on = {key: paper for key in asked if (paper := view.papers.get(key)) and belongs(paper)}
            atlas.remove([key for key in asked if key not in on])
            atlas.update(self._as_the_user_left(on.values()), view.collections)
            self.record(map_id, following=True)

    def merge(self, map_id: str, theirs: MapSnapshot, *, published: bool) -> None:
        """Take another computer's work."""
        saved, atlas = self._stores.map(map_id), self.loaded.get(map_id)
        # A map may have been arranged for months without a note, and must not yield for that.
        established = published or merge.choices(saved.current) > merge.choices(theirs.content)
        order = merge.precedence(saved.drawing, theirs.drawing, established)
        if order > 0 and merge.choices(saved.current):
            self._stores.back_up("before-merge")
        if news := merge.merge(saved.current, theirs.content, order):
            self._stores.clock.tick(after=merge.latest(news))
            saved.append(news)
        if order > 0:
            saved.set_drawing(theirs.drawing, awaits_vectors=False)
            saved.set_history((), ())  # its steps would bring back pieces of the old layout
        self._append(saved, renamed := merge.distinct_names(saved.current), following=True)
        delta = Delta(news.spots, {**news.regions, **renamed.regions})
        if atlas is not None:
            if order > 0:
                atlas.drawn, atlas.awaits_vectors = True, False
                atlas.history.done, atlas.history.undone = [], []
            atlas.adopt(delta)
            self.record(map_id, following=True)
        elif delta:
            self._on_change(map_id, delta)

    def tell_refusals(self) -> None:
        refusals: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for fact in self._stores.facts.of_kind(REFUSED):
            if parts_of(fact.detail)[0] == "region":
                map_id, region_id = region_of(fact.detail)
                refusals[map_id][fact.subject].add(region_id)
        for map_id, atlas in self.loaded.items():
            atlas.use_refusals(refusals[map_id])

    def drop_deleted(self) -> None:
        for map_id in self.loaded.keys() - {info.id for info in self.list()}:
            del self.loaded[map_id]

    def reload(self) -> None:
        """For a new method or prefix, which a map is given when it is made."""
        self.record_all()
        for map_id in list(self.loaded):
            del self.loaded[map_id]
            self.get(map_id)

    def _brief(self, atlas: "LibraryMap") -> None:
        """On what the user has taught the model besides placements."""
        from zotero_isle.usage.log import UsageLog

        values = self._stores.values
        atlas.use_generic(values.get("generic", {}))
        if "usage" in values:
            with suppress(IsleError):  # a record that we cannot read must not cost the map
                atlas.use_links(UsageLog(values, self._context.view.papers.values()).strengths())

    def _append(self, saved: SavedMap, delta: Delta, following: bool) -> None:
        if delta:
            installation = self._context.installation
            tagging = bool(installation.tagger) and installation.writes_tags
            papers = self._context.view.papers if following else None
            clock = self._stores.clock
            saved.append(
                merge.stamp(saved.current, delta, clock, tagging=tagging, following=papers)
            )

    def _as_the_user_left(self, papers: Iterable[Paper]) -> Iterator[Paper]:
        """Without what we applied, from which a model would only learn its own opinions."""
        facts = self._stores.facts
        touched = {fact.subject for fact in facts.of_kind(APPLIED)}
        former = {fact.subject for fact in facts.of_kind(FORMER_TAG)}
        for paper in papers:
            if paper.key not in touched and not former:
                yield paper
                continue
            tags = tuple(
                tag
                for tag in paper.tags
                if tag.name not in former and not facts.get(APPLIED, paper.key, f"tag:{tag.name}")
            )
            collections = tuple(
                key
                for key in paper.collections
                if not facts.get(APPLIED, paper.key, f"collection:{key}")
            )
            same = (tags, collections) == (paper.tags, paper.collections)
            yield paper if same else replace(paper, tags=tags, collections=collections)

    def list(self) -> list[MapInfo]:
        return list_maps(self._context)
