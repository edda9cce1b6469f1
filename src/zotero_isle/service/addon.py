"""What the add-on does for us: a request goes out on its event stream, and a report comes back."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any

from zotero_isle.errors import IsleError
from zotero_isle.service.errors import error_with
from zotero_isle.service.events import Events, Stream
from zotero_isle.zotero.operations import Operation, Outcome, to_json

ANSWER_SECONDS = 120


class AddonGone(IsleError):
    code = "addon-gone"

    def __init__(self) -> None:
        super().__init__("Zotero stopped answering: keep it open, and the rest will follow.")


class Addon:
    """A `Writer`, which can also list the library."""

    def __init__(self, events: Events, library: str) -> None:
        self._events = events
        self._library = library
        self._numbers = itertools.count(1)
        self._waiting: dict[int, tuple[str, Stream, Future[Any]]] = {}

    def apply(self, operations: Sequence[Operation]) -> list[Outcome]:
        outcomes = self._ask("write", operations=list(map(to_json, operations)))
        if len(outcomes) != len(operations):
            raise IsleError("The add-on's answer does not fit: run `zotero-isle install` again.")
        return outcomes

    def item_versions(self) -> dict[str, int]:
        """As `Remote.item_versions`, but in no order, and without holding Zotero's thread."""
        return self._ask("list")

    def report(self, kind: str, batch: int, result: object, error: str | None) -> None:
        """A late or repeated report is dropped: its operations are planned again, harmlessly."""
        with suppress(KeyError, InvalidStateError):
            asked, _, answer = self._waiting[batch]
            if asked == kind and error is None:
                answer.set_result(result)
            elif asked == kind:
                answer.set_exception(error_with(f"{kind}-failed", str(error)))

    def give_up_on_closed_streams(self) -> None:
        for _, stream, answer in list(self._waiting.values()):
            if stream.closed:
                with suppress(InvalidStateError):
                    answer.set_exception(AddonGone())

    def _ask(self, kind: str, **fields: object) -> Any:
        if (stream := self._events.writer) is None:
            raise AddonGone
        batch = next(self._numbers)
        answer: Future[Any] = Future()
        self._waiting[batch] = kind, stream, answer
        event = {"type": kind, "library": self._library, "batch": batch}
        self._events.publish(event | fields, [stream])
        try:
            return answer.result(0 if stream.closed else ANSWER_SECONDS)
        except TimeoutError:
            raise AddonGone from None
        finally:
            del self._waiting[batch]
