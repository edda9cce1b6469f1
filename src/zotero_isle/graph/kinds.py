"""The kinds of relation between two papers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from zotero_isle.graph import attributes
from zotero_isle.graph.attributes import Attributes, Context
from zotero_isle.library.paper import Paper


class Kind(NamedTuple):
    shown: str  # its name for users
    mix: float  # its weight in the mixed similarity, from which neighbours are found
    subject: float  # and in the part of that which tells what a paper is about
    read: Callable[[Sequence[Paper], Context], Attributes] | None = None


KINDS = {
    "words": Kind("topic", 0.24, 0.30, attributes.words),
    "spelling": Kind("topic", 0.09, 0.12, attributes.spelling),
    "vectors": Kind("topic", 0.15, 0.12),
    "author": Kind("author", 0.14, 0.06, attributes.authors),
    "venue": Kind("venue", 0.02, 0, attributes.venue),
    "venue words": Kind("venue", 0.02, 0, attributes.venue_words),
    "type": Kind("venue", 0.005, 0, attributes.item_type),
    "year": Kind("year", 0.01, 0, attributes.year),
    "era": Kind("year", 0.03, 0, attributes.era),
    "added": Kind("added", 0.025, 0, attributes.added),
    "keywords": Kind("tags", 0.04, 0.04, attributes.keywords),
    "tags": Kind("tags", 0.05, 0.05, attributes.tags),
    "collections": Kind("collections", 0.10, 0.06, attributes.collections),
    "related": Kind("related", 0.10, 0.05, attributes.related),
    "usage": Kind("usage", 0, 0, attributes.usage),
    "graph": Kind("topic", 0, 0),
}
LABELS = ("tags", "collections")  # the user's own filing, which the tagger predicts
