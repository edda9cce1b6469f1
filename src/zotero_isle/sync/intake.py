"""Taking in what a pull found. `fetch` does the waiting, and `absorb` the changing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.store.cache import Cache, Pulled
from zotero_isle.sync.context import View
from zotero_isle.sync.parts import Parts
from zotero_isle.sync.pull import Watcher, pull
from zotero_isle.sync.renames import follow_mapped_tags
from zotero_isle.sync.scopes import MapInfo

if TYPE_CHECKING:
    from zotero_isle.zotero.remote import Remote

Progress = Callable[[int, int], None]


class Fetched(NamedTuple):
    pulled: Pulled
    view: View
    identity: str
    searches: dict[str, list[str]]
    turn: int | None  # the ledger's, unless a write was under way

    @property
    def changed(self) -> list[Paper]:
        return self.pulled.changed


class Changes(NamedTuple):
    """Of the papers, by key."""

    added: list[str]
    changed: list[str]
    removed: list[str]
    collections_changed: bool
    maps_changed: bool


class Intake:
    def __init__(self, parts: Parts, cache: Cache, remote: "Remote | None") -> None:
        self._parts, self._cache, self._remote = parts, cache, remote
        self._values = parts.context.stores.values

    def fetch(
        self, progress: Progress | None, hints: Iterable[str], watcher: Watcher | None, accept: bool
    ) -> Fetched:
        ledger, cache = self._parts.ledger, self._cache
        turn = None if ledger.is_sending else ledger.turn
        origin = self._remote or self._parts.context.source.file
        assert origin is not None
        hinted = {*hints, *ledger.hints()}
        known = self._values.get("identity")
        pulled = pull(
            origin, cache, progress, hinted, identity=known, accept=accept, watcher=watcher
        )
        searches = dict(self._values.get("searches", {}))
        for key in searches:
            with suppress(IsleError):  # its map keeps the papers that it had
                searches[key] = self.search(key)
        return Fetched(pulled, View.of(cache), cache.identity, searches, turn)

    def search(self, key: str) -> list[str]:
        if self._remote is None:
            raise IsleError("A library file has no saved searches: map a collection or a tag.")
        return sorted(self._remote.search_members(key))

    def absorb(self, fetched: Fetched) -> Changes:
        parts, pulled, context = self._parts, fetched.pulled, self._parts.context
        parts.maps.record_all()
        before, maps = context.view, parts.maps.list()
        context.view = fetched.view
        self._values.stage("identity", fetched.identity or self._values.get("identity"))
        keys = [*(paper.key for paper in pulled.changed), *pulled.removed]
        added = [paper.key for paper in pulled.changed if paper.key not in before.papers]
        parts.shelf.refresh()
        if fetched.turn == parts.ledger.turn:
            parts.pulled_in = fetched.turn
            parts.watch.recheck(parts.ledger.settle())
            parts.own.check()
        # Notes come first: they may say where the new papers are, or that we applied their tags.
        with parts.tags.keeping_names():
            parts.computers.merge()
        parts.own.reclaim()
        rescope = self._keep_searches(fetched.searches, parts.maps.list())
        if any(paper.key in before.papers for paper in pulled.changed):
            rescope |= follow_mapped_tags(context, before)
        if keys or rescope or pulled.collections_changed:
            parts.maps.follow(keys, rescope=rescope or pulled.collections_changed)
            parts.tags.recheck(keys)
            parts.rules.recheck(keys)
            parts.watch.recheck(keys)
        if added or pulled.removed:
            context.stores.clock.tick()  # the note's scene is out of date
        parts.planner.parked.difference_update(keys, pulled.notes)
        context.stores.compact()
        parts.commit()
        changed = [paper.key for paper in pulled.changed if paper.key in before.papers]
        maps_changed = maps != parts.maps.list()
        return Changes(added, changed, pulled.removed, pulled.collections_changed, maps_changed)

    def _keep_searches(self, found: dict[str, list[str]], maps: list[MapInfo]) -> bool:
        """Returns whether any saved search that has a map finds other papers than it did."""
        known = self._values.get("searches", {})
        keys = [info.value for info in maps if info.kind == "search"]
        searches = {key: found.get(key, known.get(key, [])) for key in keys}
        if searches != known:
            self._values.stage("searches", searches)
        return searches != known
