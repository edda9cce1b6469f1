"""Changing a map from the terminal, and taking it out or in."""

import math
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say
from zotero_isle.cli.options import on_library
from zotero_isle.errors import IsleError
from zotero_isle.wording import counted

PANEL = "The map"


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"


# Unknown options are let through because a negative coordinate looks like one.
@app.command(rich_help_panel=PANEL, context_settings={"ignore_unknown_options": True})
@on_library
def place(
    library: Connection,
    key: Annotated[str, typer.Argument(help="The paper's key, as `export` lists it.")],
    x: float,
    y: float,
) -> None:
    """Put a paper at X, Y. Related papers follow."""
    if not (math.isfinite(x) and math.isfinite(y)):
        raise IsleError("X and Y must be ordinary numbers: a first map runs from 0 to 1.")
    moved = library.call("place", placements={key: [x, y]})["moved"]
    say(f"Placed {key} at {x:g}, {y:g}; {counted(moved, 'paper')} followed.")


@app.command(rich_help_panel=PANEL)
@on_library
def rearrange(library: Connection) -> None:
    """Redraw the whole map around the papers that you have placed."""
    moved = library.call("rearrange")["moved"]
    say(f"Moved {counted(moved, 'paper')}." + " `zotero-isle undo` puts them back." * bool(moved))


@app.command(rich_help_panel=PANEL)
@on_library
def undo(library: Connection) -> None:
    """Undo the last change to the map."""
    action = library.call("undo")["action"]
    say(f"Undid {action}." if action else "There is nothing to undo.")


@app.command(rich_help_panel=PANEL)
@on_library
def export(
    library: Connection,
    format_: Annotated[
        Format, typer.Option("--format", case_sensitive=False, help="JSON is a full backup.")
    ] = Format.JSON,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file, in place of standard output.")
    ] = None,
    map_: Annotated[str | None, typer.Option("--map", help="A named map, by its name.")] = None,
) -> None:
    """Write the map as JSON, a spreadsheet, or an outline by region."""
    source = library.source.file
    if output and source and output.exists() and source.exists() and output.samefile(source):
        raise IsleError(f"{output} is the library itself: choose another --output.")
    text = library.call("export", format=format_, map=_map_id(library, map_))["text"]
    text += "" if text.endswith("\n") else "\n"
    if output:
        # Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
        output.write_bytes(text.encode("utf-8-sig" if format_ is Format.CSV else "utf-8"))
    else:
        sys.stdout.buffer.write(text.encode())  # UTF-8 whatever the console's encoding
        sys.stdout.flush()


@app.command("import", rich_help_panel=PANEL)
@on_library
def import_(
    library: Connection,
    path: Annotated[Path, typer.Argument(help="A file written by `export --format json`.")],
) -> None:
    """Restore a map from its JSON export."""
    restored = library.call("import", path=str(path.absolute()))["placements"]
    say(f"Imported the map, with {counted(restored, 'placement')}.")


def _map_id(library: Connection, name: str | None) -> str:
    if name is None:
        return "main"
    maps = library.call("maps")["maps"]
    for each in maps:
        if name.casefold() in (each["id"], each["name"].casefold()):
            return str(each["id"])
    choices = ", ".join(f"“{each['name']}”" for each in maps)
    raise IsleError(f"There is no map called “{name}”: choose from {choices}.")
