"""The four meta-paths: which papers share an author, a term of the title, a year or a venue."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

import numpy as np

from zotero_isle.graph.conventions import Conventions, author_id
from zotero_isle.graph.relations import Relations
from zotero_isle.graph.terms import terms
from zotero_isle.isle.paper.weights import Paths
from zotero_isle.library.paper import Paper

ATTRIBUTES: dict[str, Callable[[Paper, Conventions], Iterable[Hashable]]] = {
    "author": lambda paper, _: map(author_id, paper.creators),
    "topic": lambda paper, conventions: terms(paper.title, conventions.stop_words),
    "year": lambda paper, _: [paper.year],
    "venue": lambda paper, conventions: [conventions.venue(paper)],
}


def meta_paths(relations: Relations, names: Sequence[str]) -> Paths:
    """A 0/1 matrix for each name, with nothing on its diagonal."""
    paths = np.zeros((len(names), len(relations), len(relations)), bool)
    for path, name in zip(paths, names, strict=True):
        holders = defaultdict(list)
        for row, paper in enumerate(relations.papers):
            for value in filter(None, ATTRIBUTES[name](paper, relations.context.conventions)):
                holders[value].append(row)
        for rows in holders.values():
            if len(rows) > 1:
                path[np.ix_(rows, rows)] = True
        np.fill_diagonal(path, False)
    return paths
