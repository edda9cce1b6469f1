"""The key to zotero.org."""

import sys

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.console import say, warn
from zotero_isle.zotero.errors import KEYS_PAGE, NoKeyError


@app.command(rich_help_panel="Setting up")
def login() -> None:
    """Keep a zotero.org API key in the system's keyring, for --web."""
    from zotero_isle.zotero import login as account

    # The key is never an argument, which would leave it in the shell's history.
    if sys.stdin.isatty():
        warn(f"Create a key with library, notes and write access at {KEYS_PAGE}.")
        key = typer.prompt("API key", hide_input=True, err=True)
    elif not (key := sys.stdin.readline().strip()):
        raise NoKeyError
    say(f"Logged in as {account.login(key)}.")


@app.command(rich_help_panel="Setting up")
def logout() -> None:
    """Remove the API key from the keyring."""
    from zotero_isle.zotero import login as account

    say("Logged out." if account.logout() else "No key was kept.")
