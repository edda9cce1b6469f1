"""Small libraries, written as titles."""

import numpy as np

from tests.libraries import FIELDS, planted_library
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Paper
from zotero_isle.library.zotero_json import read_papers
from zotero_isle.topics.explorer import Explorer
from zotero_isle.topics.names import Namer


def shelves(*groups):
    """Papers from groups of titles separated by "|", and each group's rows."""
    titles = [[title.strip() for title in group.split("|")] for group in groups]
    flat = [title for group in titles for title in group]
    ends = np.cumsum([len(group) for group in titles])
    rows = np.split(np.arange(len(flat)), ends[:-1])
    return [Paper(f"K{row}", title=title) for row, title in enumerate(flat)], rows


def planted(fields=4, each=20):
    items, keys = planted_library(fields, each)
    return read_papers(items), keys


def between(one, other, count=3):
    """Papers that are about two of the planted fields alike."""
    a, b = FIELDS[one].split(), FIELDS[other].split()
    return [
        Paper(
            f"{one}-{other}-{n}",
            title=" ".join([*a[2 * n : 2 * n + 3], *b[2 * n : 2 * n + 3]]),
            abstract=f"Funded by nobody. On {a[2 * n]} and {b[2 * n]}. Thanks to reader {n}.",
        )
        for n in range(count)
    ]


def explore(papers, collections=(), generic=None):
    relations = Relations(papers, collections)
    return Explorer(relations, Namer(relations, generic))
