"""Syncing, answering its questions, taking its writes back, and restoring an export."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from pydantic import Field

from zotero_isle.errors import IsleError
from zotero_isle.service import questions
from zotero_isle.service.command import Answer, Body, Key, command
from zotero_isle.service.running import RunningLibrary
from zotero_isle.sync.ledger import Written
from zotero_isle.sync.plan import Origin


class Reply(Body):
    id: Key
    choice: Key


class Sync(Body):
    dry_run: bool = False
    yes: bool = False
    accept_library: bool = False


class OneBatch(Body):
    id: Annotated[int, Field(ge=0, lt=2**63)]


class Clean(Body):
    dry_run: bool = False
    auto_applied: bool = False


class Import(Body):
    path: Path


@command("reply")
def reply(library: RunningLibrary, body: Reply) -> Answer:
    questions.reply(library, body.id, body.choice)
    return library.status.current


@command("sync")
def sync(library: RunningLibrary, body: Sync) -> Answer:
    with library.talking:
        changes = library.pulling.pull(accept=body.accept_library)
        if not library.in_background:
            library.learning.catch_up()
        # A file or a group is mapped without writing. Any other obstacle is a failure.
        obstacle = library.writing.obstacle()
        if obstacle and not body.dry_run and not library.workspace.unwritable:
            raise obstacle
        with library.locked() as workspace:
            workspace.ask_again()
            workspace.retry_deferred()
            if body.yes and not body.dry_run:
                workspace.consent()
        plan = library.writing.plan()
        written = Written() if body.dry_run else library.writing.write(plan)
    with library.reading("main") as atlas:
        if written.done:
            library.feed.start()
        regions = len(atlas.regions())
    return {
        "name": library.workspace.name,
        "papers": len(library.workspace.papers),
        "regions": regions,
        "added": len(changes.added),
        "changed": len(changes.changed),
        "removed": len(changes.removed),
        "planned": {
            "tags": plan.tags,
            "papers": sum(write.origin != Origin.NOTE for write in plan.writes),
            "note": bool(plan.draft or plan.needs_consent),
        },
        "written": written.done,
        "deferred": written.deferred,
        "failed": written.failed,
        "unwritable": obstacle and str(obstacle),
        "questions": library.status.current["questions"],
    }


@command("history")
def history(library: RunningLibrary, body: Body) -> Answer:
    with library.locked() as workspace:
        return {"batches": [asdict(batch) for batch in workspace.history()]}


@command("undo-batch")
def undo_batch(library: RunningLibrary, body: OneBatch) -> Answer:
    return library.writing.request(lambda it: it.requests.undo(body.id))


@command("clean")
def clean(library: RunningLibrary, body: Clean) -> Answer:
    with library.writing.turn():
        library.pulling.pull(draw=False)
        with library.locked() as workspace:
            plan = workspace.requests.clean(body.auto_applied)
        if body.dry_run:
            return {**plan.counts, "written": 0}
        return {**plan.counts, **library.writing.request(lambda _: plan)}


@command("import")
def import_(library: RunningLibrary, body: Import) -> Answer:
    from zotero_isle.store.export import MOST_BYTES

    if not body.path.is_file():
        raise IsleError(f"{body.path} is not a file: name one that `zotero-isle export` wrote.")
    with body.path.open("rb") as file:
        content = file.read(MOST_BYTES + 1)
    with library.thinking("main"):
        placements = library.workspace.import_(content)
        library.feed.start()
    library.feed.publish("maps")
    library.writing.after_pause()
    return {"placements": placements}
