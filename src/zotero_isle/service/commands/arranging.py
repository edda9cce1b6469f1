"""Changing a map. Every answer comes once the change is on disk."""

from typing import Annotated, Literal

from pydantic import Field

from zotero_isle.library.paper import with_subcollections
from zotero_isle.service.command import (
    MAX_KEYS,
    Answer,
    Body,
    Key,
    Keys,
    Name,
    OnePaper,
    SomePapers,
    command,
)
from zotero_isle.service.errors import BadRequest, error_with
from zotero_isle.service.running import RunningLibrary


class Place(Body):
    placements: Annotated[dict[Key, tuple[float, float]], Field(max_length=MAX_KEYS)]


class OneRegion(Body):
    region: Key


class InRegion(OnePaper, OneRegion):
    pass


class Move(OneRegion):
    dx: float
    dy: float


class Rename(OneRegion):
    name: Name


class Merge(OneRegion):
    into: Key


class Make(Body):
    keys: Keys | None = None
    collection: Key | None = None
    name: Name | None = None


class Start(Body):
    by: Literal["topic", "collections"]


@command("place")
def place(library: RunningLibrary, body: Place) -> Answer:
    return library.act(body.map, lambda atlas: atlas.place(body.placements))


@command("release")
def release(library: RunningLibrary, body: SomePapers) -> Answer:
    return library.act(body.map, lambda atlas: atlas.release(body.keys))


@command("accept")
def accept(library: RunningLibrary, body: SomePapers) -> Answer:
    return library.act(body.map, lambda atlas: atlas.accept(body.keys))


@command("dismiss")
def dismiss(library: RunningLibrary, body: SomePapers) -> Answer:
    return library.act(body.map, lambda atlas: atlas.dismiss(body.keys))


@command("leave-off")
def leave_off(library: RunningLibrary, body: SomePapers) -> Answer:
    return library.act(body.map, lambda atlas: atlas.leave_off(body.keys))


@command("put-back")
def put_back(library: RunningLibrary, body: SomePapers) -> Answer:
    return library.act(body.map, lambda atlas: atlas.put_back(body.keys))


@command("answer")
def answer(library: RunningLibrary, body: InRegion) -> Answer:
    return library.act(body.map, lambda atlas: atlas.answer(body.key, body.region))


@command("move-region")
def move_region(library: RunningLibrary, body: Move) -> Answer:
    return library.act(body.map, lambda atlas: atlas.move_region(body.region, body.dx, body.dy))


@command("rename-region")
def rename_region(library: RunningLibrary, body: Rename) -> Answer:
    return library.act(body.map, lambda atlas: atlas.rename_region(body.region, body.name))


@command("merge-regions")
def merge_regions(library: RunningLibrary, body: Merge) -> Answer:
    return library.act(body.map, lambda atlas: atlas.merge_regions(body.region, body.into))


@command("split-region")
def split_region(library: RunningLibrary, body: OneRegion) -> Answer:
    return library.act(body.map, lambda atlas: atlas.split_region(body.region))


@command("make-region")
def make_region(library: RunningLibrary, body: Make) -> Answer:
    keys, name = body.keys or [], body.name
    if body.collection is not None:
        with library.reading(body.map) as atlas:
            names = {each.key: each.name for each in atlas.collections}
            if body.collection not in names:
                raise BadRequest("That collection is not in this library: choose another.")
            family = with_subcollections(body.collection, atlas.collections)
            keys = [key for key, paper in atlas.papers.items() if family & {*paper.collections}]
            name = name or names[body.collection]
    return library.act(body.map, lambda atlas: atlas.make_region(keys, name))


@command("undo")
def undo(library: RunningLibrary, body: Body) -> Answer:
    return library.act(body.map, lambda atlas: atlas.undo())


@command("redo")
def redo(library: RunningLibrary, body: Body) -> Answer:
    return library.act(body.map, lambda atlas: atlas.redo())


@command("start")
def start(library: RunningLibrary, body: Start) -> Answer:
    by_topic = body.by == "topic"
    return library.act(body.map, lambda atlas: None if by_topic else atlas.start_from_collections())


@command("rearrange")
def rearrange(library: RunningLibrary, body: Body) -> Answer:
    return library.act(body.map, lambda atlas: atlas.rearrange())


@command("rearrange-preview")
def rearrange_preview(library: RunningLibrary, body: Body) -> Answer:
    with library.thinking(body.map) as atlas:
        preview = library.previews[body.map] = atlas.preview_rearrange()
        spots = atlas.spots
        moved = sum(bool(new and new[:2] != spots[key][:2]) for key, new in preview.spots.items())
        return {"scene": library.feed.scene(body.map, preview), "moved": moved}


@command("rearrange-keep")
def rearrange_keep(library: RunningLibrary, body: Body) -> Answer:
    if (preview := library.previews.get(body.map)) is None:
        raise error_with(
            "stale-preview", "The map has changed since that preview: Rearrange again."
        )
    return library.act(body.map, lambda atlas: atlas.keep(preview))
