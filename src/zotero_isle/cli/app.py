"""The `zotero-isle` command, and how it fails."""

import gc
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

COLLECT_EVERY = 50_000  # objects; at the default of 700, reading a library is mostly collecting
FIRST_IN_HELP = ("serving", "syncing")


def run() -> None:
    gc.set_threshold(COLLECT_EVERY)
    console.tolerate_any_encoding()
    for name in [*FIRST_IN_HELP, *(module.name for module in pkgutil.iter_modules(cli.__path__))]:
        importlib.import_module(f"{cli.__name__}.{name}")
    try:
        app(prog_name="zotero-isle")
    except Exception as error:
        console.warn(str(explained(error)))
        sys.exit(1)
