"""A bridge as the text of a Zotero note."""

from collections.abc import Callable
from html import escape

from zotero_isle.library.paper import Paper
from zotero_isle.topics.bridges.bridge import Bridge, Evidence


def as_note(bridge: Bridge, title: str, paper: Callable[[str], Paper], library: str) -> str:
    """`library` is as in Zotero's links: "library", or "groups/" and an id."""
    parts = [f"<h1>{escape(title)}</h1>"]
    for number, step in enumerate(bridge.steps, start=1):
        entries = "".join(_entry(paper(found.key), found, library) for found in step.papers)
        parts.append(f"<h2>{number}. {escape(step.name)}</h2>")
        parts.append(f"<p><em>{escape(' · '.join(step.terms))}</em></p><ul>{entries}</ul>")
    return "".join(parts)


def _entry(paper: Paper, evidence: Evidence, library: str) -> str:
    link = escape(f"zotero://select/{library}/items/{paper.key}")
    credit = " ".join([*(c.family for c in paper.creators[:1]), str(paper.year or "")]).strip()
    sentence = evidence.abstract[slice(*evidence.sentence)]
    return (
        f'<li><p><a href="{link}">{escape(paper.title or paper.key)}</a>'
        + (f" ({escape(credit)})" if credit else "")
        + "</p>"
        + (f"<blockquote><p>{escape(sentence)}</p></blockquote>" if sentence else "")
        + "</li>"
    )
