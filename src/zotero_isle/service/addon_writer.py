"""The add-on as a Writer: operations go out on its event stream, and outcomes come back."""

import itertools
from collections.abc import Sequence
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from zotero_isle.errors import IsleError
from zotero_isle.service.errors import error_with
from zotero_isle.service.events import Events, Stream
from zotero_isle.zotero.operations import Operation, Outcome, to_json

ANSWER_SECONDS = 120


class AddonGone(IsleError):
    code = "addon-gone"

    def __init__(self) -> None:
        super().__init__("Zotero did not finish writing: keep it open, and the rest will follow.")


class AddonWriter:
    def __init__(self, events: Events, library: str) -> None:
        self._events = events
        self._library = library
        self._numbers = itertools.count(1)
        self._waiting: dict[int, tuple[Stream, Future[list[Outcome]]]] = {}

    def apply(self, operations: Sequence[Operation]) -> list[Outcome]:
        if (stream := self._events.writer) is None:
            raise AddonGone
        batch = next(self._numbers)
        answer: Future[list[Outcome]] = Future()
        self._waiting[batch] = stream, answer
        event = {"type": "write", "library": self._library, "batch": batch}
        self._events.publish(event | {"operations": list(map(to_json, operations))}, [stream])
        try:
            outcomes = answer.result(0 if stream.closed else ANSWER_SECONDS)
        except TimeoutError:
            raise AddonGone from None
        finally:
            del self._waiting[batch]
        if len(outcomes) != len(operations):
            raise IsleError("The add-on's answer does not fit: run `zotero-isle install` again.")
        return outcomes

    def report(self, batch: int, outcomes: list[Outcome], error: str | None) -> None:
        """A late or repeated report is dropped: its operations are planned again, harmlessly."""
        with suppress(KeyError, InvalidStateError):
            _, answer = self._waiting[batch]
            if error is None:
                answer.set_result(outcomes)
            else:
                answer.set_exception(error_with("write-failed", error))

    def give_up_on_closed_streams(self) -> None:
        for stream, answer in list(self._waiting.values()):
            if stream.closed:
                with suppress(InvalidStateError):
                    answer.set_exception(AddonGone())
