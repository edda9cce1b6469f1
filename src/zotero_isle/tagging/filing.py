"""How the user has filed the library: the labels to predict, and the papers to learn them from."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from zotero_isle.graph.relation import Rows
from zotero_isle.graph.relations import Relations
from zotero_isle.library.paper import Paper

Kind = Literal["tag", "collection"]
Members = Mapping[str, frozenset[str]]  # tag name or collection key: the keys of its papers

KINDS: tuple[Kind, ...] = ("tag", "collection")
FEWEST_EXAMPLES = 5


def labels_of(paper: Paper, kind: Kind) -> Sequence[str]:
    if kind == "collection":
        return paper.collections
    return [tag.name for tag in paper.tags if not tag.automatic]


def members_of(papers: Sequence[Paper], kind: Kind) -> Members:
    keys = defaultdict(list)
    for paper in papers:
        for label in labels_of(paper, kind):
            keys[label].append(paper.key)
    return {label: frozenset(keys[label]) for label in sorted(keys)}


def label_matrix(relations: Relations, groups: Sequence[frozenset[str]]) -> sparse.csr_array:
    """Papers by labels. Keys that have left the library are skipped."""
    row = relations.row
    cells = [(row[key], j) for j, keys in enumerate(groups) for key in keys if key in row]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    ones = np.ones(len(cells), np.float32)
    return sparse.csr_array((ones, (rows, columns)), (len(relations), len(groups)))


def examples(relations: Relations, filed: NDArray[np.bool_]) -> Rows:
    """The papers whose labels, or lack of them, count as the user's decision.

    An unfiled paper was either passed over or not yet looked at. Taking it as passed over can
    only make suggestions more cautious, so that is assumed unless most papers like it are filed,
    or it has just come into a library whose filing is up to date.
    """
    near = relations.neighbour_lists
    known = near.similarity > 0
    among_filed = (known & filed[near.rows]).sum(axis=1) > known.sum(axis=1) / 2
    return np.flatnonzero(filed | ~(among_filed | _just_arrived(relations.papers, filed)))


def _just_arrived(papers: Sequence[Paper], filed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    added = np.array([paper.date_added for paper in papers])
    later = added > max(added[filed])
    # When the later papers are nearly all of the library, the user has rather stopped filing.
    return later & (np.count_nonzero(later) <= 3 * np.count_nonzero(~later))
