"""Which maps a library has, and which papers are on each."""

from collections.abc import Callable
from typing import NamedTuple

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper, with_subcollections
from zotero_isle.store.saved_map import MAIN
from zotero_isle.sync.context import Context

MAP = "map"  # the kind of fact


class NoSuchMap(IsleError):
    code = "no-such-map"

    def __init__(self, map_id: str) -> None:
        super().__init__(f"This library has no map {map_id!r}: choose one from the list of maps.")


class MapInfo(NamedTuple):
    id: str
    name: str
    kind: str  # library, collection, tag or search
    value: str  # the collection's or the search's key, or the tag
    tags: bool  # whether its regions become tags


def list_maps(context: Context) -> list[MapInfo]:
    named = [
        MapInfo(fact.subject, *(fact.value[field] for field in MapInfo._fields[1:]))
        for fact in context.stores.facts.of_kind(MAP)
        if fact.subject != MAIN
    ]
    named.sort(key=lambda info: (info.name.casefold(), info.id))
    return [MapInfo(MAIN, "", "library", "", True), *named]


def find_map(context: Context, map_id: str) -> MapInfo:
    for info in list_maps(context):
        if info.id == map_id:
            return info
    raise NoSuchMap(map_id)


def define_map(context: Context, info: MapInfo) -> None:
    definition = {field: value for field, value in info._asdict().items() if field != "id"}
    context.stores.facts.set(MAP, info.id, to=definition)


def membership(context: Context, info: MapInfo) -> Callable[[Paper], bool]:
    if info.kind == "collection":
        family = with_subcollections(info.value, context.view.collections)
        return lambda paper: not family.isdisjoint(paper.collections)
    if info.kind == "tag":
        return lambda paper: any(tag.name == info.value for tag in paper.tags)
    if info.kind == "search":
        found = set(context.stores.values.get("searches", {}).get(info.value, ()))
        return lambda paper: paper.key in found
    return lambda paper: True
