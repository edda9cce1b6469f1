"""The page's messages, parsed here because a browser has no Fluent parser."""

from typing import Annotated

from pydantic import Field

from zotero_isle.bundled import ADDON
from zotero_isle.service.command import Answer, Body, Name, command
from zotero_isle.service.running import RunningLibrary

FALLBACK = "en-US"


class Strings(Body):
    locales: Annotated[list[Name], Field(max_length=100, default_factory=list)]


@command("strings")
def strings(library: RunningLibrary, body: Strings) -> Answer:
    from fluent.syntax import FluentParser, ast

    folders = {folder.name: folder for folder in (ADDON / "locale").iterdir()}
    languages = {name.partition("-")[0]: name for name in folders}
    wanted = (n if n in folders else languages.get(n.partition("-")[0]) for n in body.locales)
    locale = next(filter(None, wanted), FALLBACK)
    messages = {
        entry.id.name: entry.to_json()
        for name in dict.fromkeys([FALLBACK, locale])
        for path in folders[name].glob("*.ftl")
        for entry in FluentParser(with_spans=False).parse(path.read_text(encoding="utf-8")).body
        if isinstance(entry, ast.Message)
    }
    return {"locale": locale, "messages": messages}
