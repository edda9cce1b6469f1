"""Which of the tags and collections that we look after each paper was last known to have."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set

from zotero_isle.store.sidecar import Sidecar

Hold = tuple[str, str]  # a paper's key, and a label


class Holds:
    def __init__(self, sidecar: Sidecar) -> None:
        self._sidecar = sidecar
        self._labels: dict[str, set[str]] = defaultdict(set)
        self._papers: dict[str, set[str]] = defaultdict(set)
        self._link(sidecar.rows("SELECT paper, label FROM holds"))

    def labels(self, key: str) -> Set[str]:
        return self._labels.get(key, frozenset())

    def papers(self, label: str) -> Set[str]:
        return self._papers.get(label, frozenset())

    def __iter__(self) -> Iterator[Hold]:
        return ((key, label) for key, labels in self._labels.items() for label in labels)

    def add(self, holds: Iterable[Hold]) -> None:
        new = [(key, label) for key, label in holds if label not in self.labels(key)]
        self._sidecar.stage_many("INSERT OR IGNORE INTO holds VALUES (?, ?)", sorted(new))
        self._link(new)

    def drop(self, holds: Iterable[Hold]) -> None:
        held = [(key, label) for key, label in holds if label in self.labels(key)]
        self._sidecar.stage_many("DELETE FROM holds WHERE paper = ? AND label = ?", held)
        for key, label in held:
            self._labels[key].discard(label)
            self._papers[label].discard(key)

    def _link(self, holds: Iterable[Hold]) -> None:
        for key, label in holds:
            self._labels[key].add(label)
            self._papers[label].add(key)
