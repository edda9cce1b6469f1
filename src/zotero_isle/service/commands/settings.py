"""A library's settings."""

from dataclasses import asdict
from typing import Literal

from pydantic.alias_generators import to_camel

from zotero_isle.service.command import Answer, Body, Key, command
from zotero_isle.service.running import RunningLibrary


class Settings(Body):
    method: Literal["isle", "paper"] | None = None
    tag_prefix: Key | None = None
    tagging: bool | None = None
    group_writes: bool | None = None
    write_note: bool | None = None


@command("settings")
def settings(library: RunningLibrary, body: Body) -> Answer:
    library.open()
    with library.locked() as workspace:
        return {to_camel(name): value for name, value in asdict(workspace.settings).items()}


@command("set-settings")
def set_settings(library: RunningLibrary, body: Settings) -> Answer:
    library.open()
    with library.locked() as workspace:
        before = library.method
        workspace.configure(**body.model_dump(exclude=set(Body.model_fields), exclude_none=True))
        if library.method != before and library.status.ready:
            library.learning.begin()
    library.refresh_status()
    library.writing.resume()
    return settings(library, body)
