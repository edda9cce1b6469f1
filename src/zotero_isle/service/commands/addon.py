"""What the add-on reports."""

from typing import Annotated

from pydantic import Field, Json

from zotero_isle.service.command import MAX_KEYS, Answer, Body, Key, Keys, command
from zotero_isle.service.errors import BadRequest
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


class Listing(Body):
    batch: int
    versions: Json[dict[Key, int]] | None = None
    error: str | None = None


class Editing(Body):
    key: Key | None = None


@command("changed")
def changed(library: RunningLibrary, body: Changed) -> Answer:
    library.pulling.soon(body.keys)
    return {}


@command("written")
def written(library: RunningLibrary, body: Report) -> Answer:
    library.addon.report("write", body.batch, body.outcomes, body.error)
    return {}


@command("listed")
def listed(library: RunningLibrary, body: Listing) -> Answer:
    if body.versions is None and body.error is None:
        raise BadRequest("Give either `versions` or `error`.")
    library.addon.report("list", body.batch, body.versions, body.error)
    return {}


@command("editing")
def editing(library: RunningLibrary, body: Editing) -> Answer:
    was, library.writing.editing = library.writing.editing, body.key
    if was and was != body.key:
        library.writing.retry_deferred()
    return {}
