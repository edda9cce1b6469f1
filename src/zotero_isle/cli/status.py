"""Looking at a library without changing it: `status` and `doctor`."""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated, Any

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say
from zotero_isle.cli.options import on_library
from zotero_isle.errors import IsleError
from zotero_isle.service.errors import explained
from zotero_isle.wording import counted

PANEL = "Zotero"


@app.command(rich_help_panel=PANEL)
@on_library
def status(
    library: Connection,
    as_json: Annotated[bool, typer.Option("--json", help="For a script to read.")] = False,
) -> None:
    """Show what is known of the library and its map, without contacting Zotero."""
    stored, live = _stored(library), library.service and library.service.call("status")
    if as_json:
        print(json.dumps(stored | {"service": live}))
        return
    if not stored["pulled"] and not live:
        say("This library has no map yet: run `zotero-isle sync`.")
        return
    drawn = f"{counted(stored['regions'], 'region')}, {counted(stored['placed'], 'paper')} placed"
    lines = {
        "Library": f"{stored['name'] or 'not read yet'}, {counted(stored['papers'], 'paper')}",
        "Last change": stored["pulled"],
        "Map": drawn if stored["drawn"] else "not drawn yet",
        "Named maps": stored["maps"] > 1 and stored["maps"] - 1,
        "Note": ", ".join(stored["notes"]),
        "Tags from": stored["tagger"],
        "Last write": stored["written"],
        "Saved in": stored["sidecar"],
        "Service": live["phase"] if live else "not running",
        "Problem": live and live["error"] and live["error"]["message"],
        "Question": live and live["questions"] and live["questions"][0]["text"],
    }
    for name, value in lines.items():
        if value:
            say(f"{name:<12} {value}")


@app.command(rich_help_panel="Setting up")
@on_library
def doctor(library: Connection) -> None:
    """Check each thing that the map depends on, and say how to mend it."""
    checks: dict[str, Callable[[Connection], str]] = {
        "Library": _check_reading,
        "Writing": _check_writing,
        "Saved map": _check_stores,
        "Service": _check_service,
        "Add-on": _check_addon,
    }
    say(f"zotero-isle {version('zotero-isle')}")
    problems: list[str] = []
    for name, check in checks.items():
        try:
            say(f"ok       {name}: {check(library)}")
        except Exception as error:
            if (problem := str(explained(error))) not in problems:
                problems.append(problem)
                say(f"PROBLEM  {name}: {problem}")
    if problems:
        raise typer.Exit(1)


def _stored(library: Connection) -> dict[str, Any]:
    from zotero_isle.library.files import stamp_of
    from zotero_isle.sync.status import read_status

    stored = read_status(library.source)
    if library.source.file and not stored["pulled"]:
        stamp_of(library.source.file)  # fails for a mistyped path
    return stored


def _check_reading(library: Connection) -> str:
    from zotero_isle.library.files import read_library
    from zotero_isle.zotero.remote import Remote

    if file := library.source.file:
        return f"{counted(len(read_library(file).papers), 'record')} in {file.name}"
    with Remote(library.source) as remote:
        where = "on zotero.org" if library.source.web else f"in Zotero {remote.info.zotero_version}"
        return f"{remote.info.name}, {where}"


def _check_writing(library: Connection) -> str:
    from zotero_isle.zotero.remote import Remote

    if library.source.file:
        return "a file is never written to"
    if library.service and library.service.call("status")["addon"]:
        return "by the add-on"
    with Remote(library.source) as remote:
        if remote.info.unwritable:
            raise remote.info.unwritable
    return "through the API"


def _check_stores(library: Connection) -> str:
    from zotero_isle.store.paths import Paths
    from zotero_isle.store.stores import Stores
    from zotero_isle.sync.status import read_status

    paths = Paths.of(library.source.folder_name)
    if paths.sidecar.exists() and not library.service:
        Stores(paths).close()
    return str(paths.sidecar) if read_status(library.source)["drawn"] else "none yet"


def _check_service(library: Connection) -> str:
    if not library.service:
        return "not running"
    live = library.service.call("status")
    if live["error"]:
        raise IsleError(live["error"]["message"])
    if live["version"] != version("zotero-isle"):
        raise IsleError(f"Version {live['version']} is still running: restart Zotero, or `serve`.")
    return f"{live['phase']}, {'with' if live['hasVectors'] else 'without'} text vectors"


def _check_addon(library: Connection) -> str:
    from zotero_isle.install.profiles import find_profile
    from zotero_isle.install.sideload import installed_xpi

    try:
        profile = find_profile()
    except IsleError:
        return "no Zotero profile was found; the map also works in a browser"
    if installed_xpi(profile).exists():
        return f"installed in {profile}"
    return "not installed; `zotero-isle install` puts the map inside Zotero"
