"""Named maps: of a collection, a tag or a saved search."""

from contextlib import nullcontext

from zotero_isle.service.command import Answer, Body, Key, Name, command
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.running import RunningLibrary


class Create(Body):
    name: Name
    collection: Key | None = None
    tag: Name | None = None
    search: Key | None = None


class Switch(Body):
    on: bool


@command("maps")
def maps(library: RunningLibrary, body: Body) -> Answer:
    with library.reading("main"):
        main, *named = library.workspace.maps.list()
        return {"maps": [m._asdict() for m in [main._replace(name=library.workspace.name), *named]]}


@command("create-map")
def create_map(library: RunningLibrary, body: Create) -> Answer:
    scopes = body.model_dump(include={"collection", "tag", "search"}, exclude_none=True)
    if len(scopes) != 1:
        raise BadRequest("A map is of one collection, one tag or one saved search: name just one.")
    with library.talking if body.search else nullcontext(), library.reading("main"):
        made = library.workspace.create_map(body.name, *scopes.popitem())
    _changed(library)
    return made._asdict()


@command("delete-map")
def delete_map(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        workspace.delete_map(body.map)
    _changed(library)
    return {}


@command("tag-from-map")
def tag_from_map(library: RunningLibrary, body: Switch) -> Answer:
    with library.locked() as workspace:
        workspace.tag_from_map(body.map, body.on)
    _changed(library)
    return {}


def _changed(library: RunningLibrary) -> None:
    library.feed.publish("maps")
    library.writing.after_pause()
