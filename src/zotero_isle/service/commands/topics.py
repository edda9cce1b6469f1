"""Topics, generic terms and concepts. They are computed outside the library's lock."""

from typing import TYPE_CHECKING

from zotero_isle.service.command import Answer, Body, Limit, Name, OnePaper, SomePapers, command
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.records import record
from zotero_isle.service.running import RunningLibrary

if TYPE_CHECKING:
    from zotero_isle.topics.explorer import Explorer
    from zotero_isle.topics.tree import Topic

MOST_MARKS = 2000


class OneTopic(Body):
    name: Name


class Some(Body):
    limit: Limit = 200


class Mark(Body):
    term: Name
    generic: bool | None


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


def _explorer(library: RunningLibrary, body: Body) -> "Explorer":
    with library.thinking(body.map) as atlas:
        return atlas.explorer


def _branch(topic: "Topic") -> Answer:
    children = [_branch(child) for child in topic.children]
    return {"name": topic.name, "size": len(topic.keys), "children": children}
