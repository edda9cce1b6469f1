"""The user's own tags and collections: what to suggest, and which suggestions apply themselves."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from zotero_isle.store.saved_map import MAIN
from zotero_isle.sync.context import Context
from zotero_isle.sync.labels import REFUSED, is_refused, label_of, labels_on, parts_of, relabel
from zotero_isle.sync.maps import Maps
from zotero_isle.zotero.operations import Operation

if TYPE_CHECKING:
    from zotero_isle.tagging.tagger import Lacking, Suggestion

RULE = "rule"  # the kind of fact


class Rules:
    def __init__(self, context: Context, maps: Maps) -> None:
        self._context, self._maps, self._facts = context, maps, context.stores.facts
        self._due: dict[str, list[Operation]] = {}
        self._unchecked: set[str] | None = None  # None for all papers

    def suggestions(self, key: str) -> list["Suggestion"]:
        """Without those that were rejected, removed, already applied or marked generic."""
        atlas = self._maps.get(MAIN)
        if key not in atlas.papers:
            return []
        found = (each for each in atlas.tagger.suggest(key) if not self._is_generic(each))
        return [each for each in found if self._is_open(key, label_of(each.kind, each.value))]

    def lacking(self, kind: Any, value: str) -> list["Lacking"]:
        label = label_of(kind, value)
        found = self._maps.get(MAIN).tagger.lacking(kind, value)
        return [each for each in found if self._is_open(each.key, label)]

    def reject(self, keys: Iterable[str], kind: str, value: str) -> None:
        label = label_of(kind, value)
        for key in keys:
            if key in self._context.view.papers:
                self._facts.set(REFUSED, key, label, to=True)
        self.recheck()
        self._context.stores.commit()

    def auto_apply(self, kind: str, value: str, on: bool) -> None:
        if on and (error := self._context.unwritable):
            raise error
        label, papers = label_of(kind, value), self._context.view.papers
        self._facts.set(RULE, label, to=on or None)
        if on:  # from now on, taking it off any paper is a refusal
            holders = (key for key, paper in papers.items() if label in labels_on(paper))
            self._context.stores.holds.add((key, label) for key in holders)
        self.recheck()
        self._context.stores.commit()

    def rules(self) -> list[tuple[str, str]]:
        """The kind and the value of each label that applies itself."""
        return sorted(parts_of(fact.subject) for fact in self._facts.of_kind(RULE))

    def recheck(self, keys: Iterable[str] | None = None) -> None:
        if keys is None:
            self._unchecked = None
        elif self._unchecked is not None:
            self._unchecked.update(keys)

    def due(self) -> list[Operation]:
        """For arrivals only: an older paper may well lack a label on purpose."""
        papers, spots = self._context.view.papers, self._context.stores.map(MAIN).current.spots
        ruled = {fact.subject for fact in self._facts.of_kind(RULE)}
        if self._unchecked is None:
            self._due, self._unchecked = {}, set(papers) if ruled else set()
        for key in sorted(self._unchecked):
            self._due.pop(key, None)
            if ruled and (spot := spots.get(key)) and spot.review in ("new", "novel"):
                sure = (label_of(s.kind, s.value) for s in self.suggestions(key) if s.sure)
                if operations := relabel(key, ruled.intersection(sure)):
                    self._due[key] = operations
        self._unchecked = set()
        return [operation for operations in self._due.values() for operation in operations]

    def _is_generic(self, suggestion: "Suggestion") -> bool:
        """A rule for the tag outweighs a mark on its words."""
        is_marked = suggestion.kind == "tag" and self._maps.get(MAIN).is_marked(suggestion.name)
        return is_marked and ("tag", suggestion.value) not in self.rules()

    def _is_open(self, key: str, label: str) -> bool:
        paper = self._context.view.papers[key]
        return label not in labels_on(paper) and not is_refused(self._facts, paper, label)
