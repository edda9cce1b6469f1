"""The options that every command shares: which library, and which method."""

import functools
import inspect
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from zotero_isle.cli.connection import Connection
from zotero_isle.zotero.source import Source


class Method(StrEnum):
    ISLE = "isle"
    PAPER = "paper"


def _option(help_: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=help_, rich_help_panel="Library", show_default=False, **more)


def _shared(
    context: typer.Context,
    web: Annotated[bool, _option("Use zotero.org, not the running Zotero.", "--web")] = False,
    group: Annotated[str | None, _option("A group library.", metavar="NAME_OR_ID")] = None,
    file: Annotated[Path | None, _option("A BibTeX or Zotero JSON file, never changed.")] = None,
    method: Annotated[Method | None, _option("`paper` is ISLE as it was published.")] = None,
) -> Connection:
    before = context.find_root().params  # options may also come before the command
    source = Source(web or before["web"], group or before["group"], file or before["file"])
    method = method or before["method"]
    return Connection(source, method and str(method), context.invoked_subcommand)


def on_library(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the shared options. Its first parameter receives the `Connection`."""
    shared = inspect.signature(_shared).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @functools.wraps(command)
    def connected(**arguments: Any) -> None:
        with _shared(**{name: arguments.pop(name) for name in shared}) as library:
            command(library, **arguments)

    named = [each.replace(kind=each.KEYWORD_ONLY) for each in [*own, *shared.values()]]
    connected.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
    connected.__annotations__ = {each.name: each.annotation for each in named}
    return connected
