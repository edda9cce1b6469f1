"""A label is a tag, a collection or a region, as one string: `tag:Cold War`."""

from collections.abc import Iterable

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper, Tag
from zotero_isle.store.facts import Facts
from zotero_isle.zotero.operations import ChangeCollections, ChangeTags, Operation

# Kinds of fact, each about a paper and a label.
REFUSED = "refused"
APPLIED = "applied"  # by a rule of the user's
EVERY_PAPER = "*"


def label_of(kind: str, value: str) -> str:
    if kind not in ("tag", "collection"):
        raise IsleError(f"A label is a tag or a collection, not a {kind!r}.")
    return f"{kind}:{value}"


def region_label(map_id: str, region_id: str) -> str:
    return f"region:{map_id}/{region_id}"


def parts_of(label: str) -> tuple[str, str]:
    kind, _, value = label.partition(":")
    return kind, value


def region_of(label: str) -> tuple[str, str]:
    map_id, _, region_id = parts_of(label)[1].partition("/")
    return map_id, region_id


def labels_on(paper: Paper) -> set[str]:
    tags = {f"tag:{tag.name}" for tag in paper.tags}
    return tags.union(f"collection:{key}" for key in paper.collections)


def is_refused(facts: Facts, paper: Paper, label: str) -> bool:
    """A merged paper keeps the refusals of its duplicates."""
    return any(facts.get(REFUSED, key, label) for key in _refusers(paper))


def lift_refusal(facts: Facts, paper: Paper, label: str) -> None:
    for key in _refusers(paper):
        facts.set(REFUSED, key, label, to=None)


def _refusers(paper: Paper) -> tuple[str, ...]:
    return (paper.key, EVERY_PAPER, *paper.replaces)


def effect_of(operation: Operation) -> tuple[list[str], list[str]]:
    """The labels that an operation adds, and those that it removes."""
    if isinstance(operation, ChangeTags):
        added = [tag.name for tag in operation.add]
        return _labels("tag", added), _labels("tag", operation.remove)
    if isinstance(operation, ChangeCollections):
        return _labels("collection", operation.add), _labels("collection", operation.remove)
    return [], []


def relabel(
    key: str, add: Iterable[str] = (), remove: Iterable[str] = (), automatic: Iterable[str] = ()
) -> list[Operation]:
    """The operations with this effect. Tags are manual, but for the `automatic` labels."""
    add, remove, automatic = sorted(add), sorted(remove), set(automatic)
    tags = tuple(Tag(name, f"tag:{name}" in automatic) for name in _values("tag", add))
    operations: list[ChangeTags | ChangeCollections] = [
        ChangeTags(key, tags, _values("tag", remove)),
        ChangeCollections(key, _values("collection", add), _values("collection", remove)),
    ]
    return [operation for operation in operations if operation.add or operation.remove]


def _labels(kind: str, values: Iterable[str]) -> list[str]:
    return [f"{kind}:{value}" for value in values]


def _values(kind: str, labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(value for each, value in map(parts_of, labels) if each == kind)
