"""The papers, and all that is computed from them, each part when it is first needed."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Collection, Paper

if TYPE_CHECKING:
    from zotero_isle.graph.relations import Relations
    from zotero_isle.graph.vectors import TextVectors
    from zotero_isle.isle.method import Method
    from zotero_isle.tagging.tagger import Tagger
    from zotero_isle.topics.explorer import Explorer
    from zotero_isle.topics.names import Namer

METHODS = ("isle", "paper")

Part = TypeVar("Part")


class Model:
    """Parts are imported on first use too, so that a stored map is drawn without them."""

    def __init__(
        self, method: str, seed: int, vectors: "TextVectors | None", tag_prefix: str
    ) -> None:
        if method not in METHODS:
            raise IsleError(f"There is no method {method!r}. Choose {' or '.join(METHODS)}.")
        self.method_name, self.seed, self.tag_prefix = method, seed, tag_prefix
        self.vectors = vectors
        self.wants_vectors = method != "paper"
        self.papers: dict[str, Paper] = {}
        self.collections: tuple[Collection, ...] = ()
        self.links: dict[tuple[str, str], float] = {}
        self.generic: dict[str, bool] = {}
        self._parts: dict[str, Any] = {}
        self._current: set[str] = set()
        self._edition = object()  # shared with a copy until either changes

    def add(self, papers: Iterable[Paper]) -> dict[str, Paper | None]:
        """Returns, for each paper that is new or changed, what it was."""
        former: dict[str, Paper | None] = {}
        for paper in map(self._without_own_tags, papers):
            if (old := self.papers.get(paper.key)) != paper:
                former.setdefault(paper.key, old)
                self.papers[paper.key] = paper
        if former:
            self.outdate()
        return former

    def outdate(self) -> None:
        """Every part is brought up to date at its next use, reusing what it can."""
        self._current.clear()
        self._edition = object()

    def copy(self) -> "Model":
        twin = copy(self)
        twin.papers, twin._parts, twin._current = {**self.papers}, {**self._parts}, {*self._current}
        return twin

    def take_parts(self, twin: "Model") -> None:
        """Use what a copy has built; if the papers have changed since, as a head start."""
        self.vectors = twin.vectors
        self._parts |= {name: twin._parts[name] for name in twin._current}
        self._current = {*twin._current} if twin._edition is self._edition else set()

    def use_vectors(self, vectors: "TextVectors") -> None:
        self.vectors = vectors
        self._current.clear()

    def was_built(self, part: str) -> bool:
        """Whether a part can be had for no more than an update."""
        return part in self._parts

    def _without_own_tags(self, paper: Paper) -> Paper:
        """Learning from a tag that we applied would only confirm the map to itself."""
        tags = tuple(tag for tag in paper.tags if not tag.name.startswith(self.tag_prefix))
        return replace(paper, tags=tags) if self.tag_prefix and tags != paper.tags else paper

    def _part(self, name: str, make: Callable[[Any], Part]) -> Part:
        if name not in self._current:
            self._parts[name] = make(self._parts.get(name))
            self._current.add(name)
        return self._parts[name]

    @property
    def relations(self) -> "Relations":
        return self._part("relations", self._make_relations)

    @property
    def has_vectors(self) -> bool:
        return self.vectors is not None and self.relations.vectors is not None

    def _make_relations(self, old: "Relations | None") -> "Relations":
        from zotero_isle.graph.relations import Relations

        papers = list(self.papers.values())
        vectors = self.vectors.of(papers) if self.vectors and self.wants_vectors else None
        make = Relations if old is None else old.updated
        return make(papers, self.collections, vectors, self.links)

    @property
    def method(self) -> "Method":
        return self._part("method", self._make_method)

    def _make_method(self, old: Any) -> "Method":
        if self.method_name == "paper":
            from zotero_isle.isle.paper.method import PaperIsle

            return PaperIsle(self.relations, self.seed, old)
        from zotero_isle.isle.default import Isle

        return Isle(self.relations, self.seed, old)

    @property
    def namer(self) -> "Namer":
        from zotero_isle.topics.names import Namer

        def make(old: Namer | None) -> Namer:
            return (old.updated if old else Namer)(self.relations, self.generic)

        return self._part("namer", make)

    @property
    def tagger(self) -> "Tagger":
        from zotero_isle.tagging.tagger import Tagger

        return self._part("tagger", lambda old: (old.updated if old else Tagger)(self.relations))

    @property
    def explorer(self) -> "Explorer":
        from zotero_isle.topics.explorer import Explorer

        return self._part(
            "explorer", lambda old: (old.updated if old else Explorer)(self.relations, self.namer)
        )
