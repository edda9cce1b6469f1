"""The `topics` and `bridge` commands."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from zotero_isle.cli.app import app
from zotero_isle.cli.connection import Connection
from zotero_isle.cli.console import say, warn
from zotero_isle.cli.options import on_library
from zotero_isle.errors import IsleError
from zotero_isle.wording import counted

Entry = dict[str, Any]
Terms = list[str] | None


class Favour(StrEnum):
    PHRASES = "phrases"
    TAGS = "tags"
    AUTHORS = "authors"


class Keepsake(StrEnum):
    COLLECTION = "collection"
    NOTE = "note"


def _terms(help_: str) -> Any:
    return typer.Option(help=help_, metavar="TERM", show_default=False)


@app.command()
@on_library
def topics(
    library: Connection,
    name: Annotated[str | None, typer.Argument(help="A topic whose papers to list.")] = None,
    depth: Annotated[int, typer.Option(min=1, help="Levels of the tree to show.")] = 2,
    straddling: Annotated[bool, typer.Option("--straddling", help="Papers in two topics.")] = False,
    generic: Annotated[bool, typer.Option("--generic", help="The generic terms.")] = False,
    mark: Annotated[Terms, _terms("Keep a term out of names and concepts.")] = None,
    rescue: Annotated[Terms, _terms("Allow a term that was found generic.")] = None,
    unmark: Annotated[Terms, _terms("Forget that a term was marked or rescued.")] = None,
) -> None:
    """Show the library's topics as a tree."""
    for terms, is_generic in ((unmark, None), (mark, True), (rescue, False)):
        for term in terms or ():
            library.call("mark-term", term=term, generic=is_generic)
    if generic or mark or rescue or unmark:
        for kind, terms in library.call("generic-terms").items():
            say(f"{kind.capitalize()}: {', '.join(terms) or 'none'}")
    elif straddling:
        found = library.call("straddlers")
        say(f"{counted(found['count'], 'paper')} in two topics.")
        for paper in found["papers"]:
            say(f"{_line(paper)}\n    {' / '.join(paper['topics'])}")
    elif name:
        _show_topic(library, name)
    elif branches := library.call("topics")["topics"]:
        _show_tree(branches, depth)
    else:
        say("There are too few related papers for topics yet.")


@app.command()
@on_library
def bridge(
    library: Connection,
    source: Annotated[
        str, typer.Argument(metavar="FROM", help="An item key, title, region, tag, author or term.")
    ],
    target: Annotated[str, typer.Argument(metavar="TO", help="Another.")],
    via: Annotated[str | None, typer.Option(help="A topic, or any end, to pass through.")] = None,
    detail: Annotated[int, typer.Option(min=1, max=5, help="Coarse (1) to fine (5) steps.")] = 3,
    favour: Annotated[Favour | None, typer.Option(help="The kind of term to prefer.")] = None,
    save: Annotated[Keepsake | None, typer.Option(help="Keep the bridge in Zotero.")] = None,
) -> None:
    """Show how the library connects two papers, regions or terms."""
    if not source.strip() or not target.strip():
        raise IsleError("An end of the bridge is empty. Give a key, a region or a term for each.")
    request = {"source": source, "target": target, "via": via, "detail": detail, "favour": favour}
    found = library.call("bridge", **request)
    say(found["title"])
    if not found["connected"]:
        say("No real connection: no chain of papers with shared terms, authors or tags joins them.")
        return
    for number, step in enumerate(found["steps"], start=1):
        say(f"\n{number}. {step['name']}\n   {', '.join(step['terms'])}")
        for paper in step["papers"]:
            sentence = " ".join(paper["abstract"][1].split())
            say(f"   {_line(paper)}" + (f"\n      “{sentence}”" if sentence else ""))
    if found["tenuous"]:
        say("\nThis connection is weak: at one point it hangs on a word or two.")
    if found["detours"]:
        say(f"\nAlso near, for --via: {'; '.join(each['name'] for each in found['detours'])}")
    if save:
        library.call("save-bridge", kind=save, **request)
        warn(f"Saved as a {save} in Zotero.")


def _show_tree(branches: list[Entry], depth: int, indent: str = "") -> None:
    for branch in branches if depth else ():
        say(f"{indent}{branch['name']} ({branch['size']:,})")
        _show_tree(branch["children"], depth - 1, f"{indent}  ")


def _show_topic(library: Connection, name: str) -> None:
    topic = library.call("topic", name=name)
    columns = library.call("records", keys=[*topic["keys"], *topic["also"]])
    rows = zip(columns["keys"], columns["title"], columns["year"], strict=True)
    lines = {key: _line({"key": key, "title": title, "year": year}) for key, title, year in rows}
    say(f"{topic['name']}: {', '.join(topic['terms'])}")
    for heading, keys in (("", topic["keys"]), ("\nAlso belong here:", topic["also"])):
        if keys:
            say("\n".join([heading, *(lines[key] for key in keys if key in lines)]))


def _line(paper: Entry) -> str:
    return f"{paper['key']}  {paper['title']}" + (f" ({paper['year']})" if paper["year"] else "")
