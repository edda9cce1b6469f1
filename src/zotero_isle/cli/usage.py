"""The `used-with` command."""

from typing import Annotated

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say, warn
from zotero_isle.cli.options import on_library

KINDS = {
    "common": "served the same task",
    "consulted": "consulted while you worked on it",
    "informed": "worked on while you consulted it",
}


@app.command()
@on_library
def used_with(
    library: Connection, key: Annotated[str, typer.Argument(help="A paper's item key.")]
) -> None:
    """List the papers that you have used together with one."""
    found = library.call("used-with", key=key)
    for link in found["links"]:
        strength = "confirmed" if link["confirmed"] else f"{link['strength']:.0%}"
        title = "(a note)" if link["note"] else link["title"]
        say(f"{link['key']}  {title}\n    {strength}, {KINDS[link['kind']]}")
    if not found["on"]:
        warn("Your use of papers is not being recorded: turn that on in the add-on's settings.")
    elif not found["links"]:
        warn("No paper has been used together with this one yet.")
