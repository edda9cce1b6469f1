"""Making and deleting the maps of a collection, a tag or a saved search."""

import secrets

from zotero_isle.errors import IsleError
from zotero_isle.store.saved_map import MAIN
from zotero_isle.sync.intake import Intake
from zotero_isle.sync.parts import Parts
from zotero_isle.sync.scopes import MAP, MapInfo, define_map, find_map

LONGEST_NAME = 200


def create(parts: Parts, intake: Intake, name: str, kind: str, value: str) -> MapInfo:
    """Or find it, if these papers have a map already."""
    context, values = parts.context, parts.context.stores.values
    for info in parts.maps.list():
        if (info.kind, info.value) == (kind, value):
            return info
    if kind not in ("collection", "tag", "search") or not 0 < len(value) <= 255:
        raise IsleError("A map is of a collection, a tag or a saved search: name one.")
    if kind == "collection" and context.view.name_of(value) is None:
        raise IsleError(f"This library has no collection {value!r}: choose one that it has.")
    if kind == "search":
        values.stage("searches", values.get("searches", {}) | {value: intake.search(value)})
    name = " ".join(name.split())[:LONGEST_NAME] or context.view.name_of(value) or value
    define_map(context, info := MapInfo(secrets.token_hex(5), name, kind, value, tags=False))
    return info


def delete(parts: Parts, map_id: str) -> None:
    set_tagging(parts, map_id, on=False)
    parts.context.stores.facts.set(MAP, map_id, to=None)
    parts.context.stores.map(map_id).erase()


def set_tagging(parts: Parts, map_id: str, on: bool) -> None:
    if map_id == MAIN:
        raise IsleError("The main map stays, and the settings say whether it tags.")
    if (info := find_map(parts.context, map_id)).tags and not on:
        parts.tags.remember_names(map_id)
    define_map(parts.context, info._replace(tags=on))
