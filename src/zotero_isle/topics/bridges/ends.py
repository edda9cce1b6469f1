"""What a bridge starts from, passes through or leads to."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from zotero_isle.errors import IsleError
from zotero_isle.graph.terms import fold
from zotero_isle.isle.method import Rows
from zotero_isle.topics.names import Namer
from zotero_isle.topics.words import terms_of


class Group(Protocol):
    """A region, a topic, or any other papers with a name."""

    @property
    def name(self) -> str: ...
    @property
    def keys(self) -> Sequence[str]: ...


class End(NamedTuple):
    name: str
    keys: Sequence[str]


class NotFound(IsleError):
    code = "not-found"


def resolve(
    namer: Namer, wanted: str | Group, regions: Iterable[Group], topics: Iterable[Group]
) -> tuple[str, Rows]:
    """A name and its papers. `regions` and `topics` are read only as far as is needed."""
    relations = namer.relations
    if not isinstance(wanted, str):
        name, keys = wanted.name, wanted.keys
    elif (key := wanted.strip()) in relations.row or (key := key.upper()) in relations.row:
        name, keys = relations.papers[relations.row[key]].title or key, [key]
    else:
        readings = _readings(namer, " ".join(wanted.split()), regions, topics)
        name, keys = next((end for end in readings if end.keys), End(wanted, ()))
    rows = [relations.row[key] for key in dict.fromkeys(keys) if key in relations.row]
    if not rows:
        raise NotFound(
            f"Nothing in this library matches “{name[:100]}”. Give an item key, a title, "
            "a region, a tag, an author, or words that occur in a title or abstract."
        )
    return name, np.array(rows, dtype=np.intp)


def _readings(
    namer: Namer, text: str, regions: Iterable[Group], topics: Iterable[Group]
) -> Iterator[End]:
    """What the text could mean, the most definite first."""
    papers, phrases, filing = namer.relations.papers, namer.lexicon.phrases, namer.filing
    folded, terms = fold(text), terms_of(text, namer.relations.stop_words)
    if not folded:
        return
    yield from (End(group.name, group.keys) for group in regions if fold(group.name) == folded)
    headings = [n for n, heading in enumerate(filing.headings) if fold(heading.name) == folded]
    filed = filing.members[:, headings].sum(axis=1).nonzero()[0]
    phrase = phrases.find(terms)
    mentioning = [] if phrase is None else phrases.counts[:, [phrase]].nonzero()[0].tolist()
    titled = [paper for paper in papers if fold(paper.title) == folded]
    if titled and len(mentioning) + len(filed) < 3:
        yield End(titled[0].title, [titled[0].key])
    yield End(text, [papers[row].key for row in sorted({*filed, *mentioning})])
    yield End(text, [p.key for p in papers if any(fold(c.family) == folded for c in p.creators)])
    if "&" in text:  # how two phrases make the name of a topic
        yield from (End(topic.name, topic.keys) for topic in topics if fold(topic.name) == folded)
    yield End(text, [papers[row].key for row in phrases.papers_with(terms)])
