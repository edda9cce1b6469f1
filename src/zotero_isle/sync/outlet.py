"""Sending a plan: what is recorded before it goes, and after."""

from collections.abc import Mapping, Sequence

from zotero_isle.sync.ledger import ARRIVED, Begun, Written
from zotero_isle.sync.parts import Parts
from zotero_isle.sync.plan import Origin, Plan
from zotero_isle.sync.planner import FIRST_WRITE
from zotero_isle.zotero.operations import Outcome, SetNote

_NO_USE_REPEATING = (Outcome.DEFERRED, Outcome.REFUSED, Outcome.GONE)


def begin(parts: Parts, plan: Plan) -> Begun:
    if plan.needs_consent:
        raise ValueError("the user has not agreed to the first write")
    plan = plan.encoded()
    for operation, origin in plan.writes:
        if origin == Origin.NOTE and isinstance(operation, SetNote):
            parts.own.intend(operation)
    if plan.counts:  # a clean: write nothing more until the user agrees anew
        parts.context.stores.values.stage("consent", False)
        parts.dismiss(FIRST_WRITE)
        parts.own.forget()
    begun = parts.ledger.begin(plan)
    try:
        parts.commit()
    except BaseException:
        parts.ledger.finish(begun, [], {})
        raise
    return begun


def finish(
    parts: Parts, begun: Begun, outcomes: Sequence[Outcome] | None, given_keys: Mapping[str, str]
) -> Written:
    written = parts.ledger.finish(begun, outcomes, given_keys)
    for (operation, origin), outcome in zip(begun.plan.writes, outcomes or (), strict=False):
        if outcome in _NO_USE_REPEATING:
            parts.planner.parked.add(operation.key)
        elif outcome in ARRIVED and origin == Origin.NOTE:
            parts.own.confirm(operation.key)
    parts.commit()
    return written
