"""Plans for what the user asks for. They need no consent, and no turn at tagging."""

from collections.abc import Iterable
from unicodedata import normalize

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.sync.cluster_tags import ClusterTags
from zotero_isle.sync.context import Context, NotWritable
from zotero_isle.sync.labels import APPLIED, effect_of, label_of, labels_on, relabel
from zotero_isle.sync.plan import Origin, Plan, Write
from zotero_isle.sync.shelf import Shelf
from zotero_isle.wording import counted
from zotero_isle.zotero.operations import (
    MAX_NAME_LENGTH,
    CreateCollection,
    Operation,
    Outcome,
    SetNote,
    TrashNote,
    fingerprint,
    from_json,
    new_key,
)


class Requests:
    def __init__(self, context: Context, tags: ClusterTags, shelf: Shelf) -> None:
        self._context, self._tags, self._shelf = context, tags, shelf

    def of(self, operations: Iterable[Operation], summary: str) -> Plan:
        if error := self._context.unwritable:
            raise error
        return Plan(tuple(Write(each, Origin.ACCEPTED) for each in operations), summary=summary)

    def label(self, keys: Iterable[str], kind: str, value: str) -> Plan:
        """Give papers a tag, or put them in a collection."""
        if kind == "tag":
            value = name = _tidy(value, "tag")
        elif (found := self._context.view.name_of(value)) is not None:
            name = found
        else:
            raise IsleError(f"This library has no collection {value!r}: choose one that it has.")
        label, papers = label_of(kind, value), self._papers(keys)
        facts = self._context.stores.facts
        # Accepting what a rule applied makes it the user's own, which the ledger then notes.
        lacking = [
            paper.key
            for paper in papers
            if label not in labels_on(paper) or facts.get(APPLIED, paper.key, label)
        ]
        operations = [operation for key in lacking for operation in relabel(key, [label])]
        return self.of(operations, f"“{name}” added to {counted(len(lacking), 'paper')}")

    def make_collection(self, keys: Iterable[str], name: str) -> Plan:
        made, papers = CreateCollection(new_key(), _tidy(name, "collection")), self._papers(keys)
        label = label_of("collection", made.key)
        filing = [operation for paper in papers for operation in relabel(paper.key, [label])]
        summary = f"Collection “{made.name}” made of {counted(len(papers), 'paper')}"
        return self.of([made, *filing], summary)

    def undo(self, batch_id: int) -> Plan:
        """Reverse a batch's tags and filing, and trash a note that it made."""
        if error := self._context.unwritable:
            raise error
        batches = self._context.stores.batches
        batch = next((each for each in batches.history() if each.id == batch_id), None)
        if batch is None or (row := batches.get(batch_id)) is None:
            raise IsleError(f"There is no batch {batch_id}: choose one from the history.")
        if batch.undone:
            raise IsleError("That batch is undone already: undo its undoing to bring it back.")
        self._tags.refresh_names()
        writes = [
            Write(inverse, Origin.UNDO)
            for write in reversed(row.writes)
            if write["outcome"] == Outcome.DONE and write["origin"] != Origin.NOTE
            for inverse in self._inverse(from_json(write["operation"]))
        ]
        if not writes:
            raise IsleError("That batch changed no tags or filing: reverse it in Zotero.")
        return Plan(tuple(writes), summary=f"Undone: {batch.summary}", undoes=batch_id)

    def clean(self, auto_applied: bool = False) -> Plan:
        """Remove our tags, and then our notes, so that a clean that is cut short can be resumed."""
        context = self._context
        if context.source.file:
            raise NotWritable("A library file is never written to, so it needs no cleaning.")
        self._tags.refresh_names()
        tagger = context.installation.tagger
        # In a group, another member's regions may have the same names as ours.
        tagged_by_us = context.is_ours(tagger["owner"]) if tagger else not context.source.group
        applied = {(fact.subject, fact.detail) for fact in context.stores.facts.of_kind(APPLIED)}
        operations, counts = [], {"notes": 0, "tags": 0, "autoApplied": 0}
        for key, paper in (*context.view.papers.items(), *context.view.trash.items()):
            ours = self._tags.ours_on(paper) if tagged_by_us else set()
            ruled = {label for label in labels_on(paper) if (key, label) in applied}
            counts["tags"] += len(ours)
            counts["autoApplied"] += len(ruled)
            operations += relabel(key, remove=ours | ruled if auto_applied else ours)
        for key in self._shelf.owned_keys():
            operations.append(TrashNote(key, fingerprint(context.view.notes[key].html)))
            counts["notes"] += 1
        writes = tuple(Write(operation, Origin.CLEAN) for operation in operations)
        return Plan(writes, summary="Library cleaned", counts=counts)

    def _inverse(self, operation: Operation) -> list[Operation]:
        if isinstance(operation, SetNote):
            return [TrashNote(operation.key)] if operation.expected is None else []
        added, removed = effect_of(operation)
        regions = self._tags.names.regions
        if paper := self._context.view.find(operation.key):  # its tag may have been renamed since
            tagged = {regions[tag] for tag in added if tag in regions}
            added += [tag for tag in self._tags.ours_on(paper) if regions[tag] in tagged]
        ours = [tag for tag in removed if tag in regions]
        return relabel(operation.key, removed, set(added) - set(removed), automatic=ours)

    def _papers(self, keys: Iterable[str]) -> list[Paper]:
        try:
            return [self._context.view.papers[key] for key in dict.fromkeys(keys)]
        except KeyError as error:
            raise IsleError(
                f"No paper in this library has the key {error.args[0]!r}: sync, and try again."
            ) from None


def _tidy(name: str, kind: str) -> str:
    name = normalize("NFC", name).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise IsleError(f"Give the {kind} a name of 1 to {MAX_NAME_LENGTH} characters.")
    return name
