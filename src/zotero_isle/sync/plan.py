"""A write plan: operations, each with the reason for it."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from zotero_isle.zotero.operations import ChangeTags, Operation, SetNote


class Origin(StrEnum):
    NOTE = "note"
    GENERATED = "generated"  # a cluster tag
    AUTO_APPLIED = "auto-applied"  # a label of the user's, by their rule
    ACCEPTED = "accepted"  # asked for, and so the user's own
    UNDO = "undo"
    CLEAN = "clean"


class Write(NamedTuple):
    operation: Operation
    origin: Origin


@dataclass(frozen=True)
class Plan:
    writes: tuple[Write, ...] = ()
    needs_consent: bool = False
    summary: str = ""  # if empty, the history describes what was done
    undoes: int | None = None
    counts: Mapping[str, int] = field(default_factory=dict)  # of a `clean`
    draft: Callable[[], list[SetNote]] | None = None  # the note, yet to be encoded

    def __bool__(self) -> bool:
        return bool(self.writes or self.draft)

    def encoded(self) -> "Plan":
        """With the note's operations first. Slow for a large map, and safe on any thread."""
        if self.draft is None:
            return self
        notes = tuple(Write(operation, Origin.NOTE) for operation in self.draft())
        return replace(self, writes=notes + self.writes, draft=None)

    @property
    def operations(self) -> list[Operation]:
        return [write.operation for write in self.encoded().writes]

    @property
    def tags(self) -> dict[str, int]:
        """Each tag that it adds, with the number of papers, commonest first."""
        changes = (each for each, _ in self.writes if isinstance(each, ChangeTags))
        return dict(Counter(tag.name for change in changes for tag in change.add).most_common())
