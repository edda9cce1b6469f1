"""What the add-on reports."""

from typing import Annotated

from pydantic import Field

from zotero_isle.service.command import MAX_KEYS, Answer, Body, Key, Keys, command
from zotero_isle.service.running import RunningLibrary
from zotero_isle.zotero.operations import Outcome


class Changed(Body):
    keys: Keys = Field(default_factory=list)


class Report(Body):
    batch: int
    outcomes: Annotated[list[Outcome], Field(max_length=MAX_KEYS, fail_fast=True)] = Field(
        default_factory=list
    )
    error: str | None = None


class Editing(Body):
    key: Key | None = None


@command("changed")
def changed(library: RunningLibrary, body: Changed) -> Answer:
    library.pulling.soon(body.keys)
    return {}


@command("written")
def written(library: RunningLibrary, body: Report) -> Answer:
    library.writing.addon.report(body.batch, body.outcomes, body.error)
    return {}


@command("editing")
def editing(library: RunningLibrary, body: Editing) -> Answer:
    was, library.writing.editing = library.writing.editing, body.key
    if was and was != body.key:
        library.writing.retry_deferred()
    return {}
