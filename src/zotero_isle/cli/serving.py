"""Commands that keep running: the service, and the map in a browser."""

import json
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Annotated, Any

import typer

from zotero_isle.cli import console
from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.hosting import end_of_input, host, leave, yield_to_zotero
from zotero_isle.cli.options import on_library
from zotero_isle.errors import IsleError
from zotero_isle.service.address import Address
from zotero_isle.service.client import Client
from zotero_isle.service.errors import as_json, error_with, explained
from zotero_isle.zotero.errors import ZoteroClosedError
from zotero_isle.zotero.source import Source

SAMPLE = Source(file=Path(__file__).parents[1] / "sample.json")

Browser = Annotated[bool, typer.Option(help="Open the map in a browser.")]


@app.callback(invoke_without_command=True)
@on_library
def root(
    library: Connection,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Your Zotero library as a map that learns how you arrange it.

    With no command, it opens the map of the running Zotero, or else of a sample library.
    """
    if version:
        console.say(metadata.version("zotero-isle"))
        raise typer.Exit
    if library.subcommand:
        return
    if library.asked == Source() and not _has_zotero(library.source):
        console.warn("Zotero is not running. Start it and run this again to see your own library.")
        _show_sample(library.method, browser=True)
    else:
        _show(library, browser=True)


@app.command(rich_help_panel="The map")
@on_library
def serve(
    library: Connection,
    browser: Browser = True,
    child: Annotated[bool, typer.Option("--child", help="End when standard input closes.")] = False,
) -> None:
    """Open the map in a browser, and keep it in step with Zotero."""
    if child:
        _serve_as_child(library)
    else:
        _show(library, browser, _print_json)


@app.command(rich_help_panel="The map")
@on_library
def demo(library: Connection, browser: Browser = True) -> None:
    """Try the map on a sample library, with no Zotero."""
    if library.asked != Source():
        raise IsleError("The demo has a library of its own: use `zotero-isle serve` for yours.")
    _show_sample(library.method, browser)


def watch(library: Connection) -> None:
    """Keep the library's map, tags and note up to date until interrupted."""
    _follow(library, lambda _: None, lambda _: console.warn("Watching. Press Ctrl+C to stop."))


def _has_zotero(source: Source) -> bool:
    from zotero_isle.sync.status import read_status
    from zotero_isle.zotero.remote import Remote

    if read_status(source)["drawn"]:
        return True
    try:
        with Remote(source) as remote:
            remote.describe()
    except ZoteroClosedError:
        return False
    return True


def _show_sample(method: str | None, browser: bool) -> None:
    console.warn("This is a sample of well-known works, compiled by a language model.")
    _show(Connection(SAMPLE, method), browser)


def _show(
    library: Connection, browser: bool, announce: Callable[[Address], None] = lambda _: None
) -> None:
    def show(address: Address) -> None:
        page = address.page(library.source.library)
        console.warn(f"The map is at {page}\nPress Ctrl+C to stop.")
        if browser and _has_screen():
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

    _follow(library, announce, show)


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    variables = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform != "linux" or any(map(os.environ.get, variables))


def _follow(
    library: Connection, announce: Callable[[Address], None], begun: Callable[[Address], None]
) -> None:
    """Tell the terminal what the service does. A library that cannot be opened ends it."""

    def narrate(address: Address) -> None:
        last: dict[str, Any] = {"error": None, "questions": []}
        waiting = True
        for event in Client(address).events():
            if event["library"] != library.source.library:
                continue
            if event["type"] in ("notice", "written"):
                console.warn(event["text"])
            if event["type"] != "status":
                continue
            if event["phase"] == "error":
                raise error_with(**event["error"])
            if waiting and (event["progress"] or event["phase"] in ("mapping", "ready")):
                waiting = False
                begun(address)
            _tell_news(event, last)
            last = event

    if library.service:
        library.check_method()
        announce(library.service.address)
        narrate(library.service.address)
    else:
        host(library, announce, narrate)


def _tell_news(status: dict[str, Any], last: dict[str, Any]) -> None:
    if status["error"] and status["error"] != last["error"]:
        console.warn(status["error"]["message"])
    for question in status["questions"]:
        if question["id"] not in [known["id"] for known in last["questions"]]:
            console.warn(f"{question['text']} Answer on the map, or run `zotero-isle sync`.")


def _serve_as_child(library: Connection) -> None:
    yield_to_zotero()
    wait_for_parent = end_of_input()
    try:
        service = library.service
        if service and service.call("status")["zoteroPort"] != library.source.port:
            raise IsleError(
                "Another Zotero on this computer is using the map: close it, and try again."
            )
    except Exception as error:
        print(json.dumps({"error": as_json(explained(error))}), flush=True)
        raise
    if service is None:
        host(library, _print_json, lambda _: wait_for_parent(), for_addon=True)

    def leave_with_parent() -> None:
        wait_for_parent()
        leave(0)

    _print_json(service.address)
    threading.Thread(target=leave_with_parent, daemon=True).start()
    for _ in service.events():
        pass


def _print_json(address: Address) -> None:
    print(json.dumps(address._asdict()), flush=True)
