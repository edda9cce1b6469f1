"""Topics, concepts and bridges. They are computed outside the library's lock."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from zotero_isle.service.command import (
    Answer,
    Body,
    Keys,
    Limit,
    Name,
    OnePaper,
    SomePapers,
    command,
)
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.records import record
from zotero_isle.service.running import RunningLibrary
from zotero_isle.zotero.operations import SetNote, new_key

if TYPE_CHECKING:
    from zotero_isle.topics.bridges.bridge import Bridge, Evidence, Step
    from zotero_isle.topics.explorer import Explorer
    from zotero_isle.topics.tree import Topic

MOST_MARKS = 2000

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class OneTopic(Body):
    name: Name


class Some(Body):
    limit: Limit = 200


class Mark(Body):
    term: Name
    generic: bool | None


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


@command("topics")
def topics(library: RunningLibrary, body: Body) -> Answer:
    return {"topics": [_branch(topic) for topic in _explorer(library, body).topics()]}


@command("topic")
def topic(library: RunningLibrary, body: OneTopic) -> Answer:
    explorer = _explorer(library, body)
    found = explorer.topic(body.name)
    terms = explorer.terms(found.keys)
    return {"name": found.name, "keys": found.keys, "also": found.also, "terms": terms}


@command("straddlers")
def straddlers(library: RunningLibrary, body: Some) -> Answer:
    explorer = _explorer(library, body)
    found = explorer.straddlers()
    papers = [record(explorer.paper(each.key), topics=each.topics) for each in found[: body.limit]]
    return {"count": len(found), "papers": papers}


@command("generic-terms")
def generic_terms(library: RunningLibrary, body: Body) -> Answer:
    explorer = _explorer(library, body)
    marks = explorer.namer.marks
    return {
        "found": explorer.generic_terms(),
        "marked": sorted(term for term, generic in marks.items() if generic),
        "rescued": sorted(term for term, generic in marks.items() if not generic),
    }


@command("mark-term")
def mark_term(library: RunningLibrary, body: Mark) -> Answer:
    marks = _explorer(library, body).namer.with_mark(body.term, body.generic)
    if len(marks) > MOST_MARKS:
        raise BadRequest(f"At most {MOST_MARKS:,} terms can be marked: unmark some first.")
    with library.locked() as workspace:
        workspace.values["generic"] = marks
        for map_id, atlas in workspace.maps.loaded.items():
            atlas.use_generic(marks)
            library.learning.after_pause(map_id)
    return library.act(body.map, lambda atlas: atlas.rename_generic())


@command("concepts")
def concepts(library: RunningLibrary, body: OnePaper) -> Answer:
    return _explorer(library, body).concepts(body.key)._asdict()


@command("rank-inbox")
def rank_inbox(library: RunningLibrary, body: SomePapers) -> Answer:
    from zotero_isle.usage.log import UsageLog

    with library.thinking(body.map) as atlas:
        explorer = atlas.explorer
        placed = [key for key, spot in atlas.spots.items() if spot.placed]
        workspace = library.workspace
        read = UsageLog(workspace.values, workspace.papers.values()).read_keys()
    return {"keys": explorer.rank(body.keys, [*placed, *read])}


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


def _explorer(library: RunningLibrary, body: Body) -> "Explorer":
    with library.thinking(body.map) as atlas:
        return atlas.explorer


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


def _branch(topic: "Topic") -> Answer:
    children = [_branch(child) for child in topic.children]
    return {"name": topic.name, "size": len(topic.keys), "children": children}


def _step(explorer: "Explorer", step: "Step") -> Answer:
    def evidence(found: "Evidence") -> Answer:
        # In three parts, since JavaScript counts some characters twice.
        text, (start, end) = found.abstract, found.sentence
        parts = text[:start], text[start:end], text[end:]
        return record(explorer.paper(found.key), abstract=parts)

    papers = [evidence(found) for found in step.papers]
    return {"name": step.name, "keys": step.keys, "terms": step.terms, "papers": papers}
