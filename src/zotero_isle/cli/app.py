"""The `zotero-isle` command, and how it fails."""

import importlib
import pkgutil
import sys

import typer

from zotero_isle import cli
from zotero_isle.cli import console, install
from zotero_isle.service.errors import explained

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for command in (install.install, install.uninstall, install.addon):
    app.command(rich_help_panel="Setting up")(command)

FIRST_IN_HELP = ("serving", "syncing")


def run() -> None:
    console.tolerate_any_encoding()
    for name in [*FIRST_IN_HELP, *(module.name for module in pkgutil.iter_modules(cli.__path__))]:
        importlib.import_module(f"{cli.__name__}.{name}")
    try:
        app(prog_name="zotero-isle")
    except Exception as error:
        console.warn(str(explained(error)))
        sys.exit(1)
