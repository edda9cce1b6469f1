"""Exporting the user's work, and importing it again."""

from zotero_isle.atlas.exports import paper_rows
from zotero_isle.atlas.history import History
from zotero_isle.atlas.state import Delta, MapState
from zotero_isle.store.export import BadExport, Export, read_export, write_export
from zotero_isle.store.saved_map import MAIN
from zotero_isle.sync.context import Context
from zotero_isle.sync.installation import TAGGER
from zotero_isle.sync.labels import APPLIED
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.merge import distinct_names, remembering
from zotero_isle.sync.parts import Parts


def export(context: Context, maps: Maps, map_id: str) -> str:
    rows = paper_rows(maps.get(map_id))
    maps.record_all()
    facts = [fact for fact in context.stores.facts if fact.kind != TAGGER]
    return write_export(map_id, rows, maps.saved(), facts, context.stores.values.get("generic", {}))


def import_(parts: Parts, content: bytes | str) -> int:
    """Take the export's values as the user's latest choice. Placements that it lacks stay.

    Returns how many of its placements are of papers in the library.
    """
    context, maps = parts.context, parts.maps
    found, papers = read_export(content), context.view.papers
    keys = {*found.placements, *(k for m in found.snapshot.maps.values() for k in m.content.spots)}
    if keys and keys.isdisjoint(papers):
        raise BadExport(
            "None of this export's papers is in this library: "
            "choose the library that it was made from, with --group, --web or --file."
        )
    maps.record_all()
    context.stores.commit()
    context.stores.back_up("before-import")
    _restore_facts(parts, found)
    ids = [info.id for info in maps.list()]
    for map_id in ids:
        if map_id in found.snapshot.maps:
            _restore(context, maps, map_id, found)
    map_id = found.map_id if found.map_id in ids else MAIN
    atlas = maps.get(map_id)
    placements = {key: xy for key, xy in found.placements.items() if key in atlas.papers}
    spots = atlas.spots
    atlas.place(
        {
            key: xy
            for key, xy in placements.items()
            if not (spots[key].placed and spots[key][:2] == xy)
        }
    )
    maps.record(map_id)
    return len(placements)


def _restore_facts(parts: Parts, found: Export) -> None:
    facts, values = parts.context.stores.facts, parts.context.stores.values
    if any(fact.kind == "prefix" for fact in found.snapshot.facts):
        parts.tags.remember_names()
    for fact in found.snapshot.facts:
        # A tag that the user has since made their own must not become one that `clean` may remove.
        outdated = fact.kind == APPLIED and facts.find(*fact[:3]).clock
        if fact.value is not None and fact.kind != TAGGER and not outdated:
            facts.set(*fact[:3], to=fact.value)
    parts.react()
    if found.generic:
        values.stage("generic", values.get("generic", {}) | found.generic)
        for atlas in parts.maps.loaded.values():
            atlas.use_generic(values["generic"])


def _restore(context: Context, maps: Maps, map_id: str, found: Export) -> None:
    drawing, theirs = found.snapshot.maps[map_id]
    atlas, saved = maps.get(map_id), context.stores.map(map_id)
    ours, untouched = saved.current, not (saved.done or saved.undone)
    same_layout = drawing is None or drawing == saved.drawing
    spots = {} if same_layout else dict.fromkeys(ours.spots)
    spots |= {key: spot for key, spot in theirs.spots.items() if spot}
    for key, own in ours.spots.items():
        if own and own.placed and not ((spot := spots.get(key)) and spot.placed):
            spots.pop(key, None)
    regions = {
        id_: remembering(region, ours.regions.get(id_, region))
        for id_, region in theirs.regions.items()
    }
    if drawing:
        saved.set_drawing(saved.drawing or drawing, awaits_vectors=False)
        atlas.drawn, atlas.awaits_vectors = True, False
    done, undone = found.histories.get(map_id, ([], []))
    if untouched and all(step.after.regions.keys() <= regions.keys() for step in done + undone):
        atlas.history = History(MapState(done=tuple(done), undone=tuple(undone)))
    atlas.adopt(Delta(spots, regions))
    maps.record(map_id)
    atlas.adopt(distinct_names(saved.current))
    maps.record(map_id, following=True)
