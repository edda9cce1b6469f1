"""What computers share besides their maps. Of two values for one fact, the later stands."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from zotero_isle.store.clock import Clock
from zotero_isle.store.sealed import seal
from zotero_isle.store.sidecar import Sidecar


class Fact(NamedTuple):
    kind: str
    subject: str
    detail: str
    value: Any  # None is a tombstone
    clock: int


class Facts:
    def __init__(self, sidecar: Sidecar, clock: Clock) -> None:
        self._sidecar, self._clock = sidecar, clock
        self._kinds: dict[str, dict[tuple[str, str], Fact]] = defaultdict(dict)
        self._changed: list[Fact] = []
        for kind, subject, detail, value, reading in sidecar.rows("SELECT * FROM facts"):
            fact = Fact(kind, subject, detail, sidecar.unseal(value), reading)
            self._kinds[kind][subject, detail] = fact

    def __iter__(self) -> Iterator[Fact]:
        """Tombstones too."""
        return (fact for facts in self._kinds.values() for fact in facts.values())

    def find(self, kind: str, subject: str = "", detail: str = "") -> Fact:
        return self._kinds[kind].get((subject, detail)) or Fact(kind, subject, detail, None, 0)

    def get(self, kind: str, subject: str = "", detail: str = "") -> Any:
        fact = self._kinds[kind].get((subject, detail))
        return fact.value if fact else None

    def of_kind(self, kind: str) -> list[Fact]:
        return [fact for fact in self._kinds[kind].values() if fact.value is not None]

    def set(self, kind: str, subject: str = "", detail: str = "", *, to: object) -> None:
        if self.get(kind, subject, detail) != to:
            self.put(Fact(kind, subject, detail, to, self._clock.tick()))

    def merge(self, facts: Iterable[Fact]) -> None:
        later = [fact for fact in facts if fact.clock > self.find(*fact[:3]).clock]
        for fact in sorted(later, key=lambda fact: fact.clock):
            self.put(fact)
        if later:
            self._clock.tick(after=max(fact.clock for fact in later))

    def put(self, fact: Fact) -> None:
        row = fact._replace(value=seal(fact.value))
        self._sidecar.stage("INSERT OR REPLACE INTO facts VALUES (?, ?, ?, ?, ?)", *row)
        self._kinds[fact.kind][fact.subject, fact.detail] = fact
        self._changed.append(fact)

    def take_changed(self) -> list[Fact]:
        changed, self._changed = self._changed, []
        return changed
