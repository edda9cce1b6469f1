"""Commands that get the add-on into Zotero and out again."""

from pathlib import Path
from typing import Annotated

import typer

from zotero_isle.errors import IsleError
from zotero_isle.install import sideload
from zotero_isle.install.profiles import find_profile
from zotero_isle.install.xpi import write_xpi

Profile = Annotated[
    Path | None,
    typer.Option(help="Zotero's profile folder. By default, the one that Zotero starts with."),
]


def install(profile: Profile = None) -> None:
    """Install or upgrade the add-on in Zotero."""
    folder = find_profile(profile)
    sideload.install(folder)
    typer.echo(f"Installed the add-on in {folder}.")
    typer.echo("Start or restart Zotero. The map is under Tools > Library Map.")


def uninstall(profile: Profile = None) -> None:
    """Remove the add-on from Zotero. To remove its tags and note too, run `clean` first."""
    folder = find_profile(profile)
    if not sideload.uninstall(folder):
        typer.echo(f"The add-on is not installed in {folder}.")
        return
    typer.echo("Removed the add-on. If Zotero is running, restart it.")
    typer.echo(
        "Your maps, their tags and the note are kept. To remove the tags and the note, run "
        "`zotero-isle clean` before that restart: it may need the add-on."
    )


def addon() -> None:
    """Write the add-on into this folder, to install it by hand."""
    target = Path.cwd() / "zotero-isle.xpi"
    try:
        write_xpi(target)
    except OSError as error:
        raise IsleError(
            f"{target} cannot be written ({error.strerror}). Try again in another folder."
        ) from error
    typer.echo(f"Wrote {target}.")
    typer.echo("In Zotero, open Tools > Plugins and choose Install Plugin From File from the gear.")
