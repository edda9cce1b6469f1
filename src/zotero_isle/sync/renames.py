"""Tags that were renamed in Zotero, which shows only that one has gone and another come."""

from collections import Counter

from zotero_isle.errors import IsleError
from zotero_isle.sync.cluster_tags import ClusterTags
from zotero_isle.sync.context import Context, View
from zotero_isle.sync.labels import APPLIED, REFUSED, labels_on, parts_of, region_of
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.rules import RULE
from zotero_isle.sync.scopes import define_map, list_maps

Papers = dict[str, set[str]]  # for each label, the keys of some papers

MOST = 0.9  # of a tag's papers: others may be edited, or not yet synced, at the same time
SEVERAL = 3


def follow_mapped_tags(context: Context, before: View) -> bool:
    """The map of a tag goes with it, placements and all. Returns whether any did."""
    papers, followed = context.view.papers, False
    for info in list_maps(context):
        if info.kind != "tag" or _holders(context.view, label := f"tag:{info.value}"):
            continue
        keys = _holders(before, label) & papers.keys()
        gained = Counter(
            each for key in keys for each in labels_on(papers[key]) - labels_on(before.papers[key])
        )
        for successor, count in gained.most_common(1):
            kind, value = parts_of(successor)
            holders = _holders(context.view, successor)
            mapped = holders & context.stores.map(info.id).current.spots.keys()
            whole = count >= max(MOST * len(keys), SEVERAL) and len(mapped) >= MOST * len(holders)
            if kind == "tag" and whole:
                define_map(context, info._replace(value=value))
                followed = True
    return followed


def _holders(view: View, label: str) -> set[str]:
    name = parts_of(label)[1]
    return {key for key, paper in view.papers.items() for tag in paper.tags if tag.name == name}


class Renames:
    def __init__(self, context: Context, maps: Maps, tags: ClusterTags) -> None:
        self._context, self._maps, self._tags = context, maps, tags
        self._facts, self._holds = context.stores.facts, context.stores.holds

    def successor(self, label: str, keys: set[str], gained: Papers) -> str | None:
        """The tag that has taken the place of one that has left all its papers."""
        papers = self._context.view.papers
        if len(keys) < MOST * sum(key in papers for key in self._holds.papers(label)):
            return None
        known = set(self._context.stores.values.get("labels", ()))
        prefix = f"tag:{self._context.settings.tag_prefix}"
        shared = Counter(other for key in keys for other in labels_on(papers[key]))
        for other, count in sorted(shared.items(), key=lambda pair: (-pair[1], pair[0])):
            if count < MOST * len(keys) or len(gained.get(other, set()) & keys) <= len(keys) / 2:
                continue
            novel = other not in known and parts_of(other)[0] == "tag"
            if label in self._tags.names.regions and other.startswith(prefix):
                if novel or other in self._tags.names.regions:
                    return other
            elif novel and len(keys) >= SEVERAL:
                return other
        return None

    def follow_region_tag(self, tag: str, successor: str) -> bool:
        """Rename the tag's region, or merge it. False if the new name cannot mean either."""
        names = self._tags.names
        region, target = names.regions[tag], names.regions.get(successor)
        map_id, region_id = region_of(region)
        # Between two names that the map has had, only a change from the present one is news.
        if region not in names.current or (target and names.current[region] != tag):
            return bool(target)
        atlas = self._maps.get(map_id)
        try:
            if target and target != region and names.current.get(target) == successor:
                if region_of(target)[0] != map_id or not self._was_typed(successor):
                    return False
                atlas.merge_regions(region_id, region_of(target)[1])
            else:
                name = parts_of(successor)[1].removeprefix(names.prefixes[map_id])
                atlas.rename_region(region_id, name)
        except IsleError:
            return False
        self._maps.record(map_id)
        self._tags.refresh_names()
        return True

    def follow_users_tag(self, label: str, successor: str) -> None:
        """Its rule, its refusals and the record of what the rule applied go with it."""
        for fact in (*self._facts.of_kind(APPLIED), *self._facts.of_kind(REFUSED)):
            if fact.detail == label:
                self._facts.set(fact.kind, fact.subject, successor, to=True)
                self._facts.set(fact.kind, fact.subject, label, to=None)
        self._facts.set(RULE, successor, to=self._facts.get(RULE, label))
        self._facts.set(RULE, label, to=None)

    def _was_typed(self, tag: str) -> bool:
        """Renaming makes a tag manual. An automatic one was written by a computer of ours."""
        return any(
            f"tag:{each.name}" == tag and not each.automatic
            for paper in self._context.view.papers.values()
            for each in paper.tags
        )
