"""A bridge as the text of a Zotero note."""

from collections.abc import Mapping
from html import escape

from zotero_isle.library.paper import Paper
from zotero_isle.topics.bridges.bridge import Bridge, Evidence

LONGEST_TITLE = 90  # of either end


def title(bridge: Bridge) -> str:
    ends = (end.name for end in (bridge.source, bridge.target))
    return " → ".join(n if len(n) <= LONGEST_TITLE else f"{n[:LONGEST_TITLE]}…" for n in ends)


def as_note(bridge: Bridge, papers: Mapping[str, Paper], library: str = "library") -> str:
    """`library` is as in Zotero's links: "library", or "groups/" and an id."""
    parts = [f"<h1>{escape(title(bridge))}</h1>"]
    for number, step in enumerate(bridge.steps, start=1):
        entries = "".join(_entry(papers[found.key], found, library) for found in step.papers)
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
