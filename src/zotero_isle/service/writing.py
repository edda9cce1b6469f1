"""Writing to Zotero: by the add-on whenever it is connected, and otherwise through the API."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from zotero_isle.errors import IsleError
from zotero_isle.service.errors import error_with
from zotero_isle.service.job import Job
from zotero_isle.sync.ledger import Written
from zotero_isle.sync.plan import Plan
from zotero_isle.sync.workspace import Workspace
from zotero_isle.wording import counted
from zotero_isle.zotero.operations import BATCH, Outcome, Writer

if TYPE_CHECKING:
    from zotero_isle.service.running import RunningLibrary

PAUSE_SECONDS = 3
RETRY_SECONDS = 30
ROUNDS = 4  # of writing and reading back, in one sync
DEFERRED = (
    "That cannot be written yet: finish editing the item, or run `zotero-isle install`, since "
    "without the add-on Zotero would damage its Extra field."
)


class Writing:
    def __init__(self, library: "RunningLibrary") -> None:
        self._library = library
        self.editing: str | None = None
        self.api_obstacle: IsleError | None = None
        self._may_retry = self._outdated = False
        self._waiting: list[None] = []  # one for each command that waits for its turn
        self._tags_job = Job(self._write_tags, self._failed)
        self._all_job = Job(self._write_all, self._failed)
        self.jobs = (self._tags_job, self._all_job)
        self._refused = False  # by Zotero's dialog, which must not come back unasked

    def soon(self, tags_now: bool = False) -> None:
        if tags_now:
            self._tags_job.within()
        self._all_job.within(PAUSE_SECONDS)

    def after_pause(self) -> None:
        self._all_job.after(PAUSE_SECONDS)

    def resume(self) -> None:
        """The user has answered a question or changed a setting, so the plan may differ."""
        self._refused, self._outdated = False, True
        self._all_job.within()

    @contextmanager
    def turn(self) -> Iterator[None]:
        """To talk to Zotero for the user, ahead of the rest of a long unasked write."""
        self._waiting.append(None)
        with self._library.talking:
            self._waiting.pop()
            yield

    def retry_deferred(self) -> None:
        self._may_retry = True
        self.soon()

    def addon_came_or_went(self) -> None:
        self._refused, self.editing = False, None
        self.retry_deferred()

    def obstacle(self) -> IsleError | None:
        """Why nothing can be written, as far as the last pull showed."""
        library = self._library
        return library.workspace.unwritable or (None if library.has_addon else self.api_obstacle)

    def plan(self, notes: bool = True) -> Plan:
        library = self._library
        if library.workspace.needs_pull:
            library.pulling.pull()
        with library.locked() as workspace:
            has_rules = bool(workspace.labels.rules())
        if has_rules:
            library.learning.tagger()
        with library.locked() as workspace:
            self._outdated = False
            if self._may_retry:
                self._may_retry = False
                workspace.retry_deferred()
            plan = workspace.plan(notes, [self.editing] if self.editing else [], encode=False)
        library.refresh_status()
        return plan

    def write(self, plan: Plan, notes: bool = True, unasked: bool = False) -> Written:
        """Apply a plan, and then whatever reading it back shows to be still due."""
        totals = [Written()]
        while plan and not plan.needs_consent and len(totals) <= ROUNDS:
            totals.append(self._send(plan, yielding=unasked))
            plan = self.plan(notes)
            if unasked and self._waiting:
                break
        if plan and not plan.needs_consent:
            self._all_job.within(RETRY_SECONDS)
        self._library.status.succeeded("write")
        total = Written(*map(sum, zip(*totals, strict=True)))
        return total._replace(failed=totals[-1].failed)  # earlier failures were planned again

    def request(self, make_plan: Callable[[Workspace], Plan]) -> dict[str, int]:
        """Write what the user asked for, and answer when Zotero has it."""
        library = self._library
        with self.turn():
            with library.locked() as workspace:
                plan = make_plan(workspace)
            if not plan:
                return {"written": 0, "deferred": 0, "failed": 0}
            written = self._send(plan, yielding=False)
            library.pulling.pull(draw=False)
        self.soon()
        if written.deferred and not written.done:
            raise error_with("deferred", DEFERRED)
        return {"written": written.done, "deferred": written.deferred, "failed": written.failed}

    def _write_tags(self) -> None:
        self._write_unasked(notes=False)

    def _write_all(self) -> None:
        self._write_unasked(notes=True)

    def _write_unasked(self, notes: bool) -> None:
        library = self._library
        with library.talking:
            if self._is_time():
                self.write(self.plan(notes), notes, unasked=True)

    def _is_time(self) -> bool:
        library = self._library
        if not library.status.ready or library.status.has_failed("pull") or self._refused:
            return False
        if library.pulling.importing or (library.expects_addon and not library.has_addon):
            return False
        if library.workspace.needs_pull:
            library.pulling.pull()
        if self.obstacle():
            return False
        with library.reading("main") as atlas:
            # Asking to write a map that is about to be redrawn would show the wrong tags.
            settled = atlas.touched or not atlas.awaits_vectors or not library.learning.may_redraw
            return library.workspace.consented or (settled and library.feed.started("main"))

    def _send(self, plan: Plan, yielding: bool) -> Written:
        """With `yielding`, it stops for an import, a request or a new setting."""
        library, writer, plan = self._library, self._writer(), plan.encoded()
        with library.locked() as workspace:
            begun = workspace.begin(plan)
        operations, outcomes = begun.operations, list[Outcome]()
        own_keys, answered = {operation.key for operation in operations}, False
        size = BATCH * (5 if library.has_addon else 1)
        try:
            with library.status.counting("writing") as progress:
                for start in range(0, len(operations), size):
                    outcomes += writer.apply(operations[start : start + size])
                    progress(len(outcomes), len(operations))
                    wanted = self._waiting or self._outdated
                    if yielding and (wanted or library.pulling.has_news_beyond(own_keys)):
                        break
            answered = True
        finally:
            with library.locked() as workspace:
                written = workspace.finish(begun, outcomes if answered else None)
        if written.done:
            text = f"Wrote {counted(written.done, 'change')} to Zotero."
            library.feed.publish("written", count=written.done, text=text)
        return written

    def _writer(self) -> Writer:
        from zotero_isle.zotero.writer import ApiWriter

        if self._library.has_addon:
            return self._library.addon
        assert self._library.workspace.remote
        return ApiWriter(self._library.workspace.remote)

    def _failed(self, error: Exception) -> None:
        self._library.status.failed("write", error)
        self._refused = getattr(error, "code", "") == "read-only"
        self._all_job.within(RETRY_SECONDS)
