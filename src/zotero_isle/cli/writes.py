"""Deciding what is written to Zotero, and from which computer."""

from typing import Annotated

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say
from zotero_isle.cli.options import on_library
from zotero_isle.wording import counted

PANEL = "Zotero"


@app.command(rich_help_panel=PANEL)
@on_library
def settings(
    library: Connection,
    tagging: Annotated[bool | None, typer.Option(help="Write each region as a tag.")] = None,
    tag_prefix: Annotated[str | None, typer.Option(help="What those tags start with.")] = None,
    note: Annotated[bool | None, typer.Option(help="Write the note that carries the map.")] = None,
    group_writes: Annotated[bool | None, typer.Option(help="Write to this group.")] = None,
) -> None:
    """Show or change the library's settings. Here, --method is remembered."""
    method, library.method = library.method, None
    chosen = {"tagging": tagging, "tagPrefix": tag_prefix, "groupWrites": group_writes}
    now = library.call("set-settings", method=method, writeNote=note, **chosen)
    options = {"tagPrefix": "tag-prefix", "groupWrites": "group-writes", "writeNote": "note"}
    for name, value in now.items():
        say(f"{options.get(name, name):<13} {({True: 'on', False: 'off'}).get(value, value)}")


@app.command(rich_help_panel=PANEL)
@on_library
def history(
    library: Connection,
    undo: Annotated[int | None, typer.Option(metavar="NUMBER", help="Undo this batch.")] = None,
) -> None:
    """List what was written to Zotero, or undo a batch of it."""
    if undo is not None:
        say(f"Undid {counted(library.call('undo-batch', id=undo)['written'], 'change')}.")
        return
    batches = library.call("history")["batches"]
    for batch in batches:
        say(f"{batch['id']:>5}  {batch['time']}  {batch['summary']}{' (undone)' * batch['undone']}")
    if not batches:
        say("No tag or collection has been written.")


@app.command(rich_help_panel=PANEL)
@on_library
def computers(
    library: Connection,
    take_over: Annotated[bool, typer.Option("--take-over", help="Tag from this one.")] = False,
    retire: Annotated[str | None, typer.Option(metavar="ID", help="Trash that one's note.")] = None,
) -> None:
    """List the computers that share this map."""
    if take_over:
        library.call("take-over")
    if retire:
        library.call("retire", id=retire)
    for each in library.call("computers")["computers"]:
        roles = " (this one)" * each["this"] + ", writes the tags" * each["tags"]
        say(f"{each['id']}  {each['name']}{roles}; last wrote {each['written'] or 'never'}")
    if (take_over or retire) and not library.service:
        say("The next `zotero-isle sync` tells Zotero.")
