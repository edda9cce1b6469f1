"""The kinds of relation between two papers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from zotero_isle.graph import attributes
from zotero_isle.graph.attributes import Attributes, Context
from zotero_isle.library.paper import Paper


class Kind(NamedTuple):
    shown: str  # its name for users
    mix: float  # its weight in the mixed similarity, from which neighbours are found
    read: Callable[[Sequence[Paper], Context], Attributes] | None = None


KINDS = {
    "words": Kind("topic", 0.30, attributes.words),
    "spelling": Kind("topic", 0.15, attributes.spelling),
    "vectors": Kind("topic", 0.25),
    "author": Kind("author", 0.12, attributes.authors),
    "venue": Kind("venue", 0.02, attributes.venue),
    "venue words": Kind("venue", 0.02, attributes.venue_words),
    "year": Kind("year", 0.01, attributes.year),
    "era": Kind("year", 0.02, attributes.era),
    "added": Kind("added", 0.02, attributes.added),
    "keywords": Kind("tags", 0.05, attributes.keywords),
    "tags": Kind("tags", 0.05, attributes.tags),
    "collections": Kind("collections", 0.10, attributes.collections),
    "related": Kind("related", 0.10, attributes.related),
    "usage": Kind("usage", 0.0, attributes.usage),
    "graph": Kind("topic", 0.0),
}
LABELS = ("tags", "collections")  # the user's own filing, which the tagger predicts
