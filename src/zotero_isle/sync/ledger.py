"""The account of our writes.

A batch is recorded before it is sent, and settled by the first pull after it. Settling goes by what
Zotero then holds wherever the writer's answer was lost, so a crash at any point is harmless.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from zotero_isle.library.paper import Paper
from zotero_isle.store.batches import BatchRow
from zotero_isle.store.clock import time_of_day
from zotero_isle.sync.cluster_tags import KEPT, ClusterTags
from zotero_isle.sync.context import Context
from zotero_isle.sync.labels import APPLIED, REFUSED, effect_of, labels_on, lift_refusal
from zotero_isle.sync.plan import Origin, Plan, Write
from zotero_isle.wording import counted
from zotero_isle.zotero.operations import (
    ChangeCollections,
    Operation,
    Outcome,
    SetNote,
    from_json,
    to_json,
)

ARRIVED = (Outcome.DONE, Outcome.UNCHANGED)
UNSENT = "unsent"
_TITLE_LENGTH = 60
_UNASKED = {Origin.GENERATED: "region tags on", Origin.AUTO_APPLIED: "your rules applied to"}


class Begun(NamedTuple):
    id: int
    operations: list[Operation]
    plan: Plan


class Written(NamedTuple):
    done: int = 0
    deferred: int = 0  # they wait for the add-on
    failed: int = 0


class Ledger:
    def __init__(self, context: Context, tags: ClusterTags) -> None:
        self._context, self._tags, self._stores = context, tags, context.stores
        self._unsettled = {row.id: row for row in self._stores.batches.unsettled()}
        self._sending: set[int] = set()
        self.turn = 0  # rises whenever a write begins or ends

    @property
    def is_sending(self) -> bool:
        return bool(self._sending)

    def hints(self) -> set[str]:
        """The items that the next pull must read, since a write may raise no version."""
        rows = list(self._unsettled.values())
        writes = (write for row in rows for write in row.writes if write["outcome"] != UNSENT)
        return {write["operation"]["key"] for write in writes}

    def begin(self, plan: Plan) -> Begun:
        begun = Begun(self._stores.batches.next_id(), plan.operations, plan)
        writes = [_stored(write) for write in plan.writes]
        self._put(BatchRow(begun.id, time_of_day(), plan.summary, 0, plan.undoes, False, writes))
        self._sending.add(begun.id)
        self.turn += 1
        return begun

    def finish(
        self, begun: Begun, outcomes: Sequence[Outcome] | None, given_keys: Mapping[str, str]
    ) -> Written:
        """With no `outcomes`, any may have arrived. With too few, the rest were not sent."""
        self._sending.discard(begun.id)
        self.turn += 1
        if outcomes is None:
            return Written()
        row = self._unsettled[begun.id]
        padded = [*map(str, outcomes), *[UNSENT] * (len(row.writes) - len(outcomes))]
        writes = [
            write | {"operation": _rekeyed(write["operation"], given_keys), "outcome": outcome}
            for write, outcome in zip(row.writes, padded, strict=True)
        ]
        papers = self._context.view.papers
        self._put(_described(row._replace(writes=writes), begun.plan.summary, papers))
        done, deferred = padded.count(Outcome.DONE), padded.count(Outcome.DEFERRED)
        return Written(done, deferred, sum(each not in ARRIVED for each in outcomes) - deferred)

    def settle(self) -> set[str]:
        """After a pull that began when all had been sent. Returns the keys that were written to."""
        keys = self.hints()
        if self._unsettled:
            self._tags.refresh_names()
        for row in self._unsettled.values():
            self._settle(row)
        self._unsettled = {}
        return keys

    def _settle(self, row: BatchRow) -> None:
        done, whole = [], True
        for write in row.writes:
            operation, origin = from_json(write["operation"]), Origin(write["origin"])
            outcome = write["outcome"] or self._found(operation)
            if (origin, outcome) == (Origin.AUTO_APPLIED, Outcome.UNCHANGED):
                self._account(operation, Origin.ACCEPTED)  # the user was quicker, so it is theirs
            elif outcome in ARRIVED:
                self._account(operation, origin)
            if origin != Origin.NOTE:
                whole = whole and outcome not in (None, UNSENT)
                done += [write | {"outcome": outcome}] if outcome == Outcome.DONE else []
        batches, values = self._stores.batches, self._stores.values
        batches.delete(row.id)
        if not done:
            return
        unasked = all(write["origin"] in _UNASKED for write in done)
        row = row._replace(writes=done, settled=True)
        # A write that was cut short and its remainder are one batch, to be undone as one.
        if unasked and (start := batches.get(values.get("cutShort", 0))):
            row = start._replace(writes=start.writes + done)
        batches.put(_described(row, "" if unasked else row.summary, self._context.view.papers))
        values.stage("cutShort", row.id if unasked and not whole else 0)

    def _put(self, row: BatchRow) -> None:
        self._stores.batches.put(row)
        self._unsettled[row.id] = row

    def _found(self, operation: Operation) -> Outcome | None:
        added, removed = effect_of(operation)
        if not (added or removed) or (paper := self._context.view.find(operation.key)) is None:
            return None
        has = labels_on(paper)
        return Outcome.DONE if has.issuperset(added) and has.isdisjoint(removed) else None

    def _account(self, operation: Operation, origin: Origin) -> None:
        added, removed = effect_of(operation)
        key, facts, regions = operation.key, self._stores.facts, self._tags.names.regions
        self._stores.holds.drop((key, label) for label in removed)
        self._stores.holds.add((key, label) for label in added)
        if origin == Origin.GENERATED or (paper := self._context.view.find(key)) is None:
            return
        for label in added:
            facts.set(APPLIED, key, label, to=origin == Origin.AUTO_APPLIED or None)
            if origin != Origin.AUTO_APPLIED:
                lift_refusal(facts, paper, regions.get(label, label))
            if label in regions:
                self._tags.keep(paper, label)
        for label in removed:
            facts.set(APPLIED, key, label, to=None)
            facts.set(KEPT, key, label, to=None)
            if origin == Origin.UNDO:  # or the next plan would only do it again
                facts.set(REFUSED, key, regions.get(label, label), to=True)


def _stored(write: Write) -> dict[str, Any]:
    operation = write.operation
    if isinstance(operation, SetNote):
        operation = replace(operation, html="")
    return {"operation": to_json(operation), "origin": str(write.origin), "outcome": None}


def _rekeyed(operation: dict[str, Any], given_keys: Mapping[str, str]) -> dict[str, Any]:
    """With the keys that Zotero gave to new notes and collections, in place of ours."""
    if operation["op"] == SetNote.op:
        return operation | {"key": given_keys.get(operation["key"], operation["key"])}
    if operation["op"] == ChangeCollections.op:
        return operation | {"add": [given_keys.get(key, key) for key in operation["add"]]}
    return operation


def _described(row: BatchRow, summary: str, papers: Mapping[str, Paper]) -> BatchRow:
    done = [each for each in row.writes if each["outcome"] == Outcome.DONE]
    phrases = []
    for origin, what in _UNASKED.items():
        if keys := {each["operation"]["key"] for each in done if each["origin"] == origin}:
            phrases.append(f"{what} {_named(keys, papers)}")
    changes = sum(each["origin"] != Origin.NOTE for each in done)
    summary = summary or "; ".join(phrases)
    return row._replace(summary=summary[:1].upper() + summary[1:], changes=changes)


def _named(keys: set[str], papers: Mapping[str, Paper]) -> str:
    """Imports come one by one, so a count alone would not tell their batches apart."""
    paper = papers.get(min(keys))
    if len(keys) == 1 and paper and paper.title:
        return f"“{paper.title[:_TITLE_LENGTH]}{'…' * (len(paper.title) > _TITLE_LENGTH)}”"
    return counted(len(keys), "paper")
