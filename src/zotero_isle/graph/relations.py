"""Everything that relates the papers of one library."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from zotero_isle.graph import convolution
from zotero_isle.graph.attributes import Context, Links
from zotero_isle.graph.conventions import Conventions
from zotero_isle.graph.kinds import KINDS, LABELS
from zotero_isle.graph.lazy import lazy
from zotero_isle.graph.mixture import Mixture
from zotero_isle.graph.neighbours import Neighbours, largest
from zotero_isle.graph.novelty import novelty, usual_closeness
from zotero_isle.graph.relation import (
    DenseRelation,
    Floats,
    Relation,
    Rows,
    SparseRelation,
    VectorRelation,
)
from zotero_isle.graph.shared import shared
from zotero_isle.graph.threads import one_thread
from zotero_isle.library.paper import Collection, Paper

_KEPT_NEIGHBOURS = 20
_MOST_DRIFT = 0.1  # the share of papers that may change before everything is measured afresh
_content = attrgetter(
    *("item_type", "title", "abstract", "creators", "venue", "year", "date_added"),
    *("tags", "collections", "related"),
)


class Relations:
    """An immutable value whose rows are `papers` in order. Parts are computed on first use."""

    def __init__(
        self,
        papers: Sequence[Paper],
        collections: Sequence[Collection] = (),
        vectors: Floats | None = None,
        links: Links | None = None,
    ) -> None:
        self.papers, self.collections, self.vectors = tuple(papers), tuple(collections), vectors
        by_key = {collection.key: collection for collection in collections}
        self.context = Context(Conventions(self.papers), by_key, dict(links or {}))
        self._sparse: dict[str, SparseRelation] = {}
        self._hidden: tuple[str, ...] = ()
        self._drift = 0

    def __len__(self) -> int:
        return len(self.papers)

    @lazy
    def row(self) -> dict[str, int]:
        return {paper.key: row for row, paper in enumerate(self.papers)}

    @property
    def stop_words(self) -> frozenset[str]:
        return self.context.conventions.stop_words

    def abstract(self, row: int) -> str:
        """A paper's abstract, unless it is boilerplate."""
        return self.context.conventions.abstract(self.papers[row])

    @lazy
    def direct(self) -> dict[str, Relation]:
        """The relations read from the records, by kind, leaving out those that no paper has."""
        parts: dict[str, Relation] = {}
        for name, kind in KINDS.items():
            if kind.read and name not in self._hidden:
                if name not in self._sparse:
                    found = kind.read(self.papers, self.context)
                    self._sparse[name] = SparseRelation.of(found, len(self))
                if self._sparse[name].matrix.nnz:
                    parts[name] = self._sparse[name]
        if self.vectors is not None and "vectors" not in self._hidden:
            parts["vectors"] = VectorRelation.of(self.vectors)
        return parts

    @lazy
    def parts(self) -> dict[str, Relation]:
        """The direct relations, and "graph": their mixture diffused over its neighbour graph."""
        return {**self.direct, "graph": DenseRelation(self.convolved)}

    @lazy
    def mixed(self) -> Mixture:
        weights = {name: KINDS[name].mix for name in self.direct}
        return Mixture(len(self), self.direct, weights)

    @lazy
    def subject(self) -> Mixture:
        """Without dates and venues, whose few large groups would crowd out the topics."""
        weights = {name: KINDS[name].subject for name in self.direct}
        return Mixture(len(self), self.direct, weights) if any(weights.values()) else self.mixed

    @lazy
    def _found(self) -> tuple[Neighbours, Floats]:
        sketch = convolution.sketch(self.subject, len(self))
        found = Neighbours.search(
            self.mixed, sketch, _KEPT_NEIGHBOURS, self.mixed.rare_attributes()
        )
        if isinstance(authors := self.direct.get("author"), SparseRelation):
            sketch = convolution.with_authors(sketch, authors.matrix)
        return found, convolution.convolve(sketch, found)

    @property
    def _degree(self) -> int:
        return 10 if len(self) >= 200 else 4

    @property
    def convolved(self) -> Floats:
        """Unit rows whose products are the "graph" relation."""
        return self._found[1]

    @property
    def neighbour_lists(self) -> Neighbours:
        return self._found[0]

    @lazy
    def neighbours(self) -> sparse.csr_array:
        """Row i holds the mixed similarity of paper i to its nearest few."""
        return self.neighbour_lists.graph(self._degree)

    def nearest(self, row: int, count: int) -> list[tuple[int, float]]:
        similarity = self.mixed.between(None, np.array([row])).T
        similarity[0, row] = 0
        rows, values = largest(similarity, count)
        return [
            (int(i), min(float(v), 1.0)) for i, v in zip(rows[0], values[0], strict=True) if v > 0
        ]

    def shared(self, row: int, other: int) -> list[tuple[str, str]]:
        return shared(self.papers[row], self.papers[other], self.context)

    @one_thread()
    def novelty(self, rows: ArrayLike) -> Floats:
        """0 to 1; from 0.5 a paper is unlike anything in the library outside these `rows`."""
        return novelty(self.subject, self.neighbour_lists, self._usual, np.asarray(rows, np.intp))

    @lazy
    def _usual(self) -> float:
        return usual_closeness(self.subject, self.neighbour_lists)

    def without(self, kinds: Iterable[str]) -> "Relations":
        """The same papers, as if they were not related in these ways."""
        other = Relations(self.papers, self.collections, self.vectors)
        other.context, other._sparse = self.context, self._sparse
        other._hidden = (*self._hidden, *kinds)
        return other

    @lazy
    def unlabelled(self) -> "Relations":
        """The same relations without the user's manual tags and collections."""
        return self.without(LABELS) if any(name in self.direct for name in LABELS) else self

    def sources(self, earlier: "Relations") -> Rows:
        """Each paper's row in `earlier`, or -1 if it is new or has changed."""
        rows = np.full(len(self), -1)
        start = len(earlier) if self.papers[: len(earlier)] == earlier.papers else 0
        rows[:start] = np.arange(start)
        for i, paper in enumerate(self.papers[start:], start):
            if (row := earlier.row.get(paper.key)) is not None:
                old = earlier.papers[row]
                rows[i] = row if paper is old or _content(paper) == _content(old) else -1
        return rows

    @one_thread()
    def updated(
        self,
        papers: Sequence[Paper],
        collections: Sequence[Collection] = (),
        vectors: Floats | None = None,
        links: Links | None = None,
    ) -> "Relations":
        """The relations of a new full list of papers. `links` of None keeps the present ones."""
        new = Relations(
            papers, collections, vectors, self.context.links if links is None else links
        )
        if not self._sparse:
            return new
        sources = new.sources(self)
        fresh = [new.papers[row] for row in np.flatnonzero(sources < 0)]
        arrived = sum(paper.key not in self.row for paper in fresh)
        gone = len(self) + arrived - len(new)
        drift = self._drift + arrived + gone
        if max(drift, len(fresh)) > _MOST_DRIFT * len(self):
            return new
        new._drift = drift
        new.context = Context(self.context.conventions, new.context.collections, new.context.links)
        same = np.array_equal(sources, np.arange(len(self)))
        for name, part in list(self._sparse.items()):
            if (read := KINDS[name].read) and not new._outdates(self, name):
                new._sparse[name] = (
                    part if same else part.updated(sources, read(fresh, new.context))
                )
        new._inherit_graph(self, sources, same)
        if vars(self).get("unlabelled", self) is not self and new.unlabelled is not new:
            new.unlabelled._inherit_graph(self.unlabelled, sources, same)
        return new

    def _outdates(self, earlier: "Relations", name: str) -> bool:
        if name == "collections":
            return self.collections != earlier.collections
        return name == "usage" and self.context.links != earlier.context.links

    def _inherit_graph(self, earlier: "Relations", sources: Rows, same: bool) -> None:
        if "_found" not in vars(earlier) or not _same_vectors(
            self.vectors, earlier.vectors, sources
        ):
            return
        if "_usual" in vars(earlier):
            self._usual = earlier._usual
        if same:
            self._found = earlier._found
            return
        found = earlier.neighbour_lists.updated(self.mixed, sources)
        self._found = found, convolution.carried_over(earlier.convolved, sources, found)


def _same_vectors(new: Floats | None, old: Floats | None, sources: Rows) -> bool:
    """Vectors depend on content alone, so a sample tells whether one encoder made both."""
    if new is None or old is None:
        return new is old
    sample = np.flatnonzero(sources >= 0)[:: len(sources) // 50 + 1]
    return new.shape[1] == old.shape[1] and np.allclose(
        new[sample], old[sources[sample]], atol=0.02
    )
