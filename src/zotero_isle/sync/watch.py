"""What the user did to the labels that we look after: removed, renamed, or deleted them all."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from zotero_isle.atlas.state import Delta
from zotero_isle.library.paper import Paper
from zotero_isle.sync import labels
from zotero_isle.sync.cluster_tags import KEPT, ClusterTags
from zotero_isle.sync.context import Context
from zotero_isle.sync.labels import APPLIED, EVERY_PAPER, REFUSED, labels_on, parts_of, region_of
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.questions import Asked, ask
from zotero_isle.sync.renames import SEVERAL, Papers, Renames
from zotero_isle.sync.rules import RULE
from zotero_isle.sync.settings import change_settings
from zotero_isle.wording import counted

MANY = 20  # more than anyone removes by hand between two looks


class Watch:
    def __init__(self, context: Context, maps: Maps, tags: ClusterTags) -> None:
        self._context, self._maps, self._tags = context, maps, tags
        self._facts, self._holds = context.stores.facts, context.stores.holds
        self._renames = Renames(context, maps, tags)
        self._unchecked = set(context.view.papers)
        self._unresolved: set[str] = set()
        self._gone: Papers = {}

    def recheck(self, keys: Iterable[str] = ()) -> None:
        self._unchecked.update(keys, self._unresolved)

    @property
    def paused(self) -> bool:
        return bool(self._gone)

    def look(self) -> None:
        """Compare the papers, as just read, with the labels that they were known to have."""
        if not self._unchecked:
            return
        names = self._tags.refresh_names()
        lost, gained = self._differences(self._unchecked | self._unresolved)
        self._unchecked = set()
        ours = {label: lost.pop(label) for label in list(lost) if label in names.regions}
        for label, keys in lost.items():
            self._lose_users_label(label, keys, gained)
        self._gone, waiting = {}, {}
        if not self._context.installation.writes_tags:
            waiting = self._still_wanted(ours)
        elif self._is_wholesale(removed := self._not_renamed(ours, gained)):
            self._gone = waiting = removed
        else:
            self._refuse(removed)
        self._unresolved = {key for keys in waiting.values() for key in keys}
        self._gain(gained)

    def question(self) -> Asked | None:
        if not self._gone or not self._context.settings.tagging:
            return None
        count = len(set().union(*self._gone.values()))
        return ask(
            "tags-gone",
            f"The map's tags have gone from {counted(count, 'paper')} at once, as after "
            "“Delete Automatic Tags”. Tagging is paused until you choose.",
            {
                "restore": ("Put them back", self.forget_missing),
                "refuse": ("Tag only other papers", partial(self._resolve, refuse=True)),
                "stop": ("Stop tagging", self._stop),
            },
            papers=count,
        )

    def forget_missing(self) -> None:
        self._resolve(refuse=False)

    def _resolve(self, refuse: bool) -> None:
        if refuse:
            self._refuse(self._gone, for_good=False)
        view, ours = self._context.view, self._tags.names.regions
        self._holds.drop(
            (key, label)
            for key, label in self._holds
            if label in ours and not ((paper := view.find(key)) and label in labels_on(paper))
        )
        self._gone = {}
        self.recheck()

    def _stop(self) -> None:
        change_settings(self._context.stores, tagging=False)
        self.forget_missing()

    def _differences(self, keys: set[str]) -> tuple[Papers, Papers]:
        lost, gained = defaultdict(set), defaultdict(set)
        for paper in filter(None, map(self._context.view.papers.get, keys)):
            has, held = labels_on(paper), self._holds.labels(paper.key)
            for label in held - has:
                lost[label].add(paper.key)
            for label in has - held:
                gained[label].add(paper.key)
        return lost, gained

    def _gain(self, gained: Papers) -> None:
        """A label that is back is no longer refused."""
        names, papers = self._tags.refresh_names(), self._context.view.papers
        refused = {fact.detail for fact in self._facts.of_kind(REFUSED)}
        applied = {fact.detail for fact in self._facts.of_kind(APPLIED)}
        for label, keys in gained.items():
            meaning = names.regions.get(label, label)
            if label in names.regions or label in applied or self._facts.get(RULE, label):
                self._holds.add((key, label) for key in keys)
            decides = label not in names.regions or self._context.installation.writes_tags
            if meaning in refused and decides:
                for key in keys:
                    labels.lift_refusal(self._facts, papers[key], meaning)
        values = self._context.stores.values
        explained = {label for label, keys in gained.items() if not keys <= self._unresolved}
        if news := explained.difference(values.get("labels", ())):
            values.stage("labels", [*values.get("labels", ()), *sorted(news)])

    def _still_wanted(self, lost: Papers) -> Papers:
        """The tagging computer judges these. We keep them in mind, in case we take over."""
        papers, waiting = self._context.view.papers, {}
        for tag, keys in lost.items():
            waiting[tag] = {key for key in keys if tag in self._tags.wanted(papers[key], {tag})}
            self._holds.drop((key, tag) for key in keys - waiting[tag])
        return waiting

    def _not_renamed(self, lost: Papers, gained: Papers) -> Papers:
        papers, removed = self._context.view.papers, {}
        for tag, keys in sorted(lost.items()):
            successor = self._renames.successor(tag, keys, gained)
            if successor and self._renames.follow_region_tag(tag, successor):
                left = {key for key in keys if successor not in labels_on(papers[key])}
            else:
                left = {key for key in keys if not self._was_retagged(papers[key], tag)}
            self._holds.drop((key, tag) for key in keys - left)
            if left:
                removed[tag] = left
        return removed

    def _was_retagged(self, paper: Paper, lost: str) -> bool:
        """Under another name, or by a computer that had not yet heard that we took over."""
        regions, held = self._tags.names.regions, self._holds.labels(paper.key)
        return any(
            regions[label] == regions[lost] or (tag.automatic and label not in held)
            for tag in paper.tags
            if (label := f"tag:{tag.name}") in regions
        )

    def _is_wholesale(self, removed: Papers) -> bool:
        count = sum(map(len, removed.values()))
        if count < SEVERAL:
            return False
        ours = self._tags.names.regions
        return (len(removed) > 1 and count >= MANY) or not any(
            tag.automatic and f"tag:{tag.name}" in ours
            for paper in self._context.view.papers.values()
            for tag in paper.tags
        )

    def _refuse(self, removed: Papers, for_good: bool = True) -> None:
        papers = self._context.view.papers
        for tag, keys in removed.items():
            region = self._tags.names.regions[tag]
            self._holds.drop((key, tag) for key in keys)
            for key in sorted(keys):
                self._facts.set(REFUSED, key, region, to=True)
                self._facts.set(KEPT, key, tag, to=None)
            if len(keys) < SEVERAL or any(key in papers for key in self._holds.papers(tag)):
                self._doubt(region, keys)
            elif for_good:  # it was deleted from the whole library
                self._facts.set(REFUSED, EVERY_PAPER, region, to=True)

    def _doubt(self, region: str, keys: set[str]) -> None:
        """Ask in the inbox where these papers do belong."""
        map_id, region_id = region_of(region)
        if map_id not in self._tags.names.prefixes:
            return
        spots = self._context.stores.map(map_id).current.spots
        doubted = {
            key: spot._replace(review="doubt")
            for key in sorted(keys)
            if (spot := spots.get(key)) and spot.region == region_id and not spot.placed
        }
        self._maps.get(map_id).adopt(Delta(doubted))
        self._maps.record(map_id, following=True)

    def _lose_users_label(self, label: str, keys: set[str], gained: Papers) -> None:
        kind, value = parts_of(label)
        successor = self._renames.successor(label, keys, gained) if kind == "tag" else None
        self._holds.drop((key, label) for key in keys)
        if kind == "collection" and self._context.view.name_of(value) is None:
            return
        if successor:
            self._renames.follow_users_tag(label, successor)
            return
        for key in sorted(keys):
            self._facts.set(REFUSED, key, label, to=True)
            self._facts.set(APPLIED, key, label, to=None)
