"""Bridges. They are found outside the library's lock."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from zotero_isle.service.command import Answer, Body, Keys, Name, command
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.records import record
from zotero_isle.service.running import RunningLibrary
from zotero_isle.zotero.operations import SetNote, new_key

if TYPE_CHECKING:
    from zotero_isle.topics.bridges.bridge import Bridge, Evidence, Step
    from zotero_isle.topics.explorer import Explorer

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Papers(BaseModel):
    name: Text
    keys: Keys


class Between(Body):
    source: Text | Papers
    target: Text | Papers
    via: Text | Papers | None = None
    detail: Annotated[int, Field(ge=1, le=5)] = 3
    favour: Literal["phrases", "tags", "authors"] | None = None


class SaveBridge(Between):
    kind: Literal["collection", "note"]
    name: Name | None = None


@command("bridge")
def bridge(library: RunningLibrary, body: Between) -> Answer:
    explorer, found = _bridge(library, body)
    return {
        "title": found.title,
        "source": found.source._asdict(),
        "target": found.target._asdict(),
        "connected": found.connected,
        "tenuous": found.tenuous,
        "steps": [_step(explorer, step) for step in found.steps],
        "detours": [{"name": step.name, "keys": step.keys} for step in found.detours],
        "path": found.path,
    }


@command("save-bridge")
def save_bridge(library: RunningLibrary, body: SaveBridge) -> Answer:
    from zotero_isle.topics.bridges.note import as_note

    explorer, found = _bridge(library, body)
    if not found.connected:
        raise BadRequest("These two are not connected, so there is no bridge to save.")
    name = body.name or found.title
    if body.kind == "collection":
        return library.writing.request(lambda it: it.requests.make_collection(found.keys, name))
    where = library.source.library.replace("user", "library").replace("group:", "groups/")
    note = SetNote(new_key(), as_note(found, name, explorer.paper, where))
    return library.writing.request(lambda it: it.requests.of([note], f"Saved the note “{name}”"))


def _bridge(library: RunningLibrary, body: Between) -> tuple["Explorer", "Bridge"]:
    with library.thinking(body.map) as atlas:
        explorer, regions = atlas.explorer, atlas.regions()
    return explorer, explorer.bridge(
        body.source,
        body.target,
        via=body.via,
        detail=body.detail,
        favour=body.favour,
        regions=regions,
    )


def _step(explorer: "Explorer", step: "Step") -> Answer:
    def evidence(found: "Evidence") -> Answer:
        # In three parts, since JavaScript counts some characters twice.
        text, (start, end) = found.abstract, found.sentence
        parts = text[:start], text[start:end], text[end:]
        return record(explorer.paper(found.key), abstract=parts)

    papers = [evidence(found) for found in step.papers]
    return {"name": step.name, "keys": step.keys, "terms": step.terms, "papers": papers}
