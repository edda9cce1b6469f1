"""Which tags are ours, and which of them each paper should have."""

import unicodedata
from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from typing import NamedTuple

from zotero_isle.atlas.state import DOUBTED, SURE
from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.store.saved_map import MAIN
from zotero_isle.sync.context import Context
from zotero_isle.sync.labels import is_refused, labels_on, region_label, region_of, relabel
from zotero_isle.sync.maps import FORMER_TAG, Maps
from zotero_isle.sync.scopes import MapInfo
from zotero_isle.zotero.operations import MAX_NAME_LENGTH, Operation

KEPT = "kept"  # the kind of fact: an undo put a tag back, for as long as the paper's region is this


class Names(NamedTuple):
    """Tags and regions are given as labels."""

    current: dict[str, str]  # region: its tag, on the maps that write tags
    regions: dict[str, str]  # each tag that is ours: its region
    prefixes: dict[str, str]  # of each map that writes tags


class ClusterTags:
    def __init__(self, context: Context, maps: Maps) -> None:
        self._context, self._maps, self._facts = context, maps, context.stores.facts
        self.names = Names({}, {}, {})
        self._due: dict[str, Operation] = {}
        self._unchecked: set[str] | None = None  # None for all papers

    def refresh_names(self) -> Names:
        former = self._facts.of_kind(FORMER_TAG)
        regions = {f"tag:{fact.subject}": fact.value for fact in former}
        present, current, prefixes = {}, {}, {}
        for info in self._maps.list():
            if not info.tags:
                continue
            prefixes[info.id] = prefix = self._prefix_of(info)
            for region in self._context.stores.map(info.id).current.regions.values():
                label = region_label(info.id, region.id)
                regions |= {_tag(prefix, name): label for name in region.former_names}
                current[label] = _tag(prefix, region.name)
                present[current[label]] = label
        names = Names(current, regions | present, prefixes)
        if names != self.names:
            self.names = names
            self.recheck()
        return names

    def remember_names(self, map_id: str | None = None) -> None:
        """Before the prefix or a map goes, so that the tags made from it remain ours."""
        for tag, region in self.refresh_names().regions.items():
            if map_id in (None, region_of(region)[0]):
                self._facts.set(FORMER_TAG, tag.removeprefix("tag:"), to=region)

    @contextmanager
    def keeping_names(self) -> Iterator[None]:
        """Another computer may change the prefix, or a map, before it has heard of all our tags."""
        before = self.refresh_names().regions
        yield
        for tag in sorted(before.keys() - self.refresh_names().regions.keys()):
            self._facts.set(FORMER_TAG, tag.removeprefix("tag:"), to=before[tag])

    def check_unused(self, prefix: str) -> None:
        """A tag of the user's would become ours to remove if a region had, or took, its name."""
        ours = self.refresh_names().regions
        for paper in (*self._context.view.papers.values(), *self._context.view.trash.values()):
            for tag in paper.tags:
                if tag.name.startswith(prefix) and f"tag:{tag.name}" not in ours:
                    raise IsleError(
                        f"Your own tag “{tag.name}” starts with “{prefix}”, and could be taken "
                        "for the map's: choose a prefix that none of your tags has."
                    )

    def recheck(self, keys: Iterable[str] | None = None) -> None:
        if keys is None:
            self._unchecked = None
        elif self._unchecked is not None:
            self._unchecked.update(keys)

    def due(self) -> dict[str, Operation]:
        """What would put each paper's tags right. Only papers with news are looked at."""
        papers = self._context.view.papers
        self.refresh_names()
        if self._unchecked is None:
            self._due = {}
        for key in papers if self._unchecked is None else sorted(self._unchecked):
            self._due.pop(key, None)
            if key in papers and (operations := self._change(papers[key])):
                self._due[key] = operations[0]
        self._unchecked = set()
        return self._due

    def wanted(self, paper: Paper, present: Set[str]) -> set[str]:
        """A tag is harder to gain than to keep, so that a paper near the line is left alone."""
        tagged = {self.names.regions[tag] for tag in present}
        wanted = set()
        for region, confidence in self._regions_of(paper.key):
            if (tag := self.names.current.get(region)) is None or confidence < DOUBTED:
                continue
            earned = confidence >= SURE or region in tagged
            if tag in present or (earned and not is_refused(self._facts, paper, region)):
                wanted.add(tag)
        return wanted

    def ours_on(self, paper: Paper) -> set[str]:
        return {label for label in labels_on(paper) if label in self.names.regions}

    def keep(self, paper: Paper, tag: str) -> None:
        if tag not in self.wanted(paper, {tag}):
            self._facts.set(KEPT, paper.key, tag, to=self._whereabouts(paper.key))

    def _change(self, paper: Paper) -> list[Operation]:
        present = self.ours_on(paper)
        if (wanted := self.wanted(paper, present)) == present:
            return []
        here = self._whereabouts(paper.key)
        remove = [tag for tag in present - wanted if self._facts.get(KEPT, paper.key, tag) != here]
        return relabel(paper.key, wanted - present, remove, automatic=wanted)

    def _regions_of(self, key: str) -> Iterator[tuple[str, float]]:
        for map_id in self.names.prefixes:
            spot = self._context.stores.map(map_id).current.spots.get(key)
            on_map = map_id not in self._maps.loaded or key in self._maps.loaded[map_id].papers
            if spot and on_map and not spot.hidden and spot.review != "novel":
                for region in filter(None, (spot.region, spot.second)):
                    yield region_label(map_id, region), spot.confidence

    def _whereabouts(self, key: str) -> str:
        spot = self._context.stores.map(MAIN).current.spots.get(key)
        return (spot and spot.region) or ""

    def _prefix_of(self, info: MapInfo) -> str:
        prefix = self._context.settings.tag_prefix
        return prefix if info.id == MAIN else f"{prefix}{info.name}/"


def _tag(prefix: str, name: str) -> str:
    """As Zotero stores it."""
    return "tag:" + unicodedata.normalize("NFC", prefix + name)[:MAX_NAME_LENGTH].strip()
