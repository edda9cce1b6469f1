"""From a group's name to its id."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import orjson

from zotero_isle.library.text import plain
from zotero_isle.zotero.errors import NoSuchLibraryError, OfflineError, ZoteroClosedError
from zotero_isle.zotero.source import Source


def resolve(source: Source, home: Path) -> Source:
    """The source with its group's id. Names are remembered in `home` for when Zotero is closed."""
    if source.resolved:
        return source
    from zotero_isle.zotero.remote import Remote  # here, so that `status` starts quickly

    path = home / f"groups-{source.route}.json"
    try:
        with Remote(replace(source, group=None)) as remote:
            names = {str(group.id): group.name for group in remote.groups()}
    except (ZoteroClosedError, OfflineError):
        with suppress(OSError, ValueError, AttributeError, NoSuchLibraryError):
            return _named(source, orjson.loads(path.read_bytes()))
        raise
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
        path.write_bytes(orjson.dumps(names))
    return _named(source, names)


def _named(source: Source, names: dict[str, str]) -> Source:
    wanted = plain(source.group or "").casefold()
    matches = {id_: name for id_, name in names.items() if plain(name).casefold() == wanted}
    if len(matches) == 1:
        return replace(source, group=next(iter(matches)))
    choices = ", ".join(f"“{name}” ({id_})" for id_, name in (matches or names).items())
    if matches:
        raise NoSuchLibraryError(f"Several groups have that name: give the id of one of {choices}.")
    step = f"choose from {choices}" if names else "join it, then sync Zotero"
    raise NoSuchLibraryError(f"You have no group called “{source.group}”: {step}.")
