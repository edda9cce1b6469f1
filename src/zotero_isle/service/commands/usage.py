"""Papers used together."""

from typing import TYPE_CHECKING, Annotated

from pydantic import BaseModel, Field

from zotero_isle.library.paper import Paper
from zotero_isle.service.command import Answer, Body, Key, Limit, OnePaper, command
from zotero_isle.service.errors import BadRequest
from zotero_isle.service.records import record
from zotero_isle.service.running import RunningLibrary
from zotero_isle.zotero.operations import Relate

if TYPE_CHECKING:
    from zotero_isle.sync.workspace import Workspace
    from zotero_isle.usage.links import Link
    from zotero_isle.usage.log import UsageLog

DAY = 24 * 60 * 60


class Switch(Body):
    on: bool | None = None


class Viewed(BaseModel):
    key: Key
    start: Annotated[float, Field(ge=0, le=1e11)]
    seconds: Annotated[float, Field(ge=0, le=DAY)]
    edited: bool = False


class Views(Body):
    views: Annotated[list[Viewed], Field(max_length=1000)]


class Strongest(Body):
    limit: Limit = 2000


class TwoPapers(OnePaper):
    other: Key


class Judgement(TwoPapers):
    linked: bool | None


@command("usage-settings")
def usage_settings(library: RunningLibrary, body: Switch) -> Answer:
    with library.locked() as workspace:
        log = _log(workspace)
        if body.on is not None:
            log.turn(body.on)
        return {"on": log.on, "tasks": log.task_count}


@command("record-use")
def record_use(library: RunningLibrary, body: Views) -> Answer:
    from zotero_isle.usage.features import View

    with library.locked() as workspace:
        ended = _log(workspace).record(View(**view.model_dump()) for view in body.views)
    return _tell_maps(library) if ended else {}


@command("new-task")
def new_task(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        _log(workspace).new_task()
    return _tell_maps(library)


@command("forget-use")
def forget_use(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        _log(workspace).forget()
    return _tell_maps(library)


@command("used-with")
def used_with(library: RunningLibrary, body: OnePaper) -> Answer:
    with library.locked() as workspace:
        _check(workspace, body.key)
        log, papers, notes = _copy(workspace), workspace.papers, _notes(workspace)
    related = papers[body.key].related if body.key in papers else ()
    links = [
        record(
            papers.get(link.other) or Paper(link.other),
            note=link.other in notes,
            related=link.other in related,
            **_described(link),
        )
        for link in log.used_with(body.key)
        if link.other in papers or link.other in notes
    ]
    return {"on": log.on, "links": links}


@command("used-together")
def used_together(library: RunningLibrary, body: Strongest) -> Answer:
    with library.reading(body.map) as atlas:
        log, shown = _copy(library.workspace), dict(atlas.papers)
    links = [link for link in log.links() if link.key in shown and link.other in shown]
    return {
        "on": log.on,
        "links": [
            {"key": link.key, "other": link.other, **_described(link)}
            | {"related": link.other in shown[link.key].related}
            for link in links[: body.limit]
        ],
    }


@command("judge-link")
def judge_link(library: RunningLibrary, body: Judgement) -> Answer:
    with library.locked() as workspace:
        _check(workspace, body.key, body.other)
        _log(workspace).judge(body.key, body.other, body.linked)
    return _tell_maps(library)


@command("relate")
def relate(library: RunningLibrary, body: TwoPapers) -> Answer:
    judge_link(library, Judgement(key=body.key, other=body.other, linked=True))
    operations = [Relate(body.key, body.other)]
    return library.writing.request(
        lambda workspace: workspace.requests.of(operations, "Two items made Related")
    )


def _log(workspace: "Workspace") -> "UsageLog":
    from zotero_isle.usage.log import UsageLog

    return UsageLog(workspace.values, workspace.papers.values())


def _copy(workspace: "Workspace") -> "UsageLog":
    """To find links in, outside the lock."""
    from zotero_isle.usage.log import UsageLog

    return UsageLog(dict(workspace.values), workspace.papers.values())


def _notes(workspace: "Workspace") -> set[str]:
    return {key for key, note in workspace.cache.notes.items() if not note.trashed}


def _check(workspace: "Workspace", *keys: str) -> None:
    for key in keys:
        if key not in workspace.papers and key not in workspace.cache.notes:
            raise BadRequest(f"No paper in this library has the key {key!r}: check it.")


def _described(link: "Link") -> Answer:
    return {"kind": link.kind, "strength": link.strength, "confirmed": link.confirmed}


def _tell_maps(library: RunningLibrary) -> Answer:
    """Links are one more relation for later drags and imports. No paper moves now."""
    with library.locked() as workspace:
        log = _copy(workspace)
    strengths = log.strengths()
    with library.locked() as workspace:
        for map_id, atlas in workspace.maps.loaded.items():
            atlas.use_links(strengths)
            library.learning.after_pause(map_id)
    return {}
