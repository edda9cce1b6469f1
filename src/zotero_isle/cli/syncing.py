"""`sync` and `clean`: the commands that write to Zotero."""

import sys
from typing import Annotated, Any

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say, warn
from zotero_isle.cli.options import on_library
from zotero_isle.cli.serving import watch as keep_watching
from zotero_isle.errors import IsleError
from zotero_isle.wording import counted

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would be written.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Write without asking.")]


@app.command(rich_help_panel="Zotero")
@on_library
def sync(
    library: Connection,
    dry_run: DryRun = False,
    yes: Yes = False,
    watch: Annotated[bool, typer.Option("--watch", help="Go on, for each new import.")] = False,
    accept_library: Annotated[
        bool, typer.Option("--accept-library", help="The library is meant to be empty, or another.")
    ] = False,
) -> None:
    """Read the library, map it, and write the map's tags and note to Zotero."""
    if dry_run and watch:
        raise IsleError("--watch keeps writing, which --dry-run forbids: leave one of them out.")
    synced = library.call("sync", dryRun=dry_run, yes=yes, acceptLibrary=accept_library)
    _tell_what_was_read(synced)
    if dry_run:
        _tell_plan(synced)
        return
    while synced["questions"] and _answer(library, synced["questions"][0]):
        earlier, synced = synced, library.call("sync")
        synced["written"] += earlier["written"]
    _tell_what_was_written(synced, library)
    if watch:
        library.close()
        keep_watching(library)
    elif synced["failed"]:
        raise IsleError(f"Zotero did not take {counted(synced['failed'], 'change')}: sync again.")


@app.command(rich_help_panel="Zotero")
@on_library
def clean(
    library: Connection,
    dry_run: DryRun = False,
    yes: Yes = False,
    auto_applied: Annotated[
        bool, typer.Option("--auto-applied", help="Also remove your tags that your rules applied.")
    ] = False,
) -> None:
    """Remove the map's tags from Zotero and trash its notes. The map stays on this computer."""
    found = library.call("clean", dryRun=True)
    what = f"{counted(found['tags'], 'region tag')} and {counted(found['notes'], 'note')}"
    if dry_run:
        say(f"Would remove {what}.")
        return
    if found["autoApplied"] and not (auto_applied or yes) and sys.stdin.isatty():
        auto_applied = typer.confirm(
            f"Also remove what your rules applied ({found['autoApplied']:,})?"
        )
    cleaned = library.call("clean", autoApplied=auto_applied)
    if left := cleaned["deferred"] + cleaned["failed"]:
        raise IsleError(
            f"{counted(left, 'item')} could not be cleaned: run `zotero-isle install`, restart "
            "Zotero so that the add-on can do it, and clean again."
        )
    say(f"Removed {what}." + " The notes are in Zotero's trash." * bool(found["notes"]))
    if found["autoApplied"] and not auto_applied:
        say(f"Kept what your rules applied ({found['autoApplied']:,}): --auto-applied removes it.")


def _tell_what_was_read(synced: dict[str, Any]) -> None:
    words = {"added": "new", "changed": "changed", "removed": "removed"}
    news = ", ".join(f"{synced[name]:,} {word}" for name, word in words.items() if synced[name])
    size = f"{counted(synced['papers'], 'paper')} in {counted(synced['regions'], 'region')}"
    say(f"{synced['name']}: {size}{f' ({news})' if news else ''}.")


def _tell_plan(synced: dict[str, Any]) -> None:
    planned = synced["planned"]
    if planned["papers"]:
        say(f"Would change the tags of {counted(planned['papers'], 'paper')}:")
    for name, count in planned["tags"].items():
        say(f"  {name}: {counted(count, 'paper')}")
    if planned["note"]:
        say("Would write the note that carries the map.")
    elif not planned["papers"]:
        say("Would write nothing.")
    for question in synced["questions"]:
        say(f"Would ask: {question['text']}")
    if synced["unwritable"]:
        warn(synced["unwritable"])


def _tell_what_was_written(synced: dict[str, Any], library: Connection) -> None:
    if library.source.file:
        say("See the map with `zotero-isle serve`, or `export` it. The file is never changed.")
    elif synced["unwritable"]:
        say("Nothing was written: `zotero-isle settings --group-writes` allows it in this group.")
    else:
        say(f"Wrote {counted(synced['written'], 'change')} to Zotero.")
    if synced["deferred"]:
        warn(
            f"{counted(synced['deferred'], 'paper')} left untagged, as Zotero's local API could "
            "damage their Extra field: `zotero-isle install` adds the add-on, which tags them."
        )


def _answer(library: Connection, question: dict[str, Any]) -> bool:
    """Put a question to the user. Returns whether syncing should go on."""
    first_write = question["kind"] == "first-write"
    for line in question["details"]:
        say(f"  {line}")
    say(question["text"])
    choices = question["choices"]
    if not (first_write or sys.stdin.isatty()):
        advice = "Run `zotero-isle sync` in a terminal to answer, or answer on the map."
        if question["kind"] != "take-over":  # the one question that holds nothing back
            raise IsleError(advice)
        warn(advice)
        return False
    for number, choice in enumerate(choices, 1):
        say(f"  {number}. {choice['label']}")
    chosen = _choice(choices)
    if chosen is None and first_write:
        raise IsleError("Nothing was written: run `zotero-isle sync --yes` to go ahead.")
    if chosen:
        library.call("reply", id=question["id"], choice=chosen)
    return chosen is not None and not (first_write and chosen == "no")


def _choice(choices: list[dict[str, str]]) -> str | None:
    """By its number, or as y or n where there is a yes or a no. None at the end of input."""
    ids = [choice["id"] for choice in choices]
    typed = {str(number): id_ for number, id_ in enumerate(ids, 1)}
    typed |= {word: id_ for id_ in ids if id_ in ("yes", "no") for word in (id_, id_[0])}
    try:
        while (answer := input("Your choice: ").strip().lower()) not in typed:
            warn(f"Type a number from 1 to {len(ids)}.")
    except EOFError:
        say()
        return None
    return typed[answer]
