"""One open library: its stores, its maps, and its traffic with Zotero.

It has no threads. One thread at a time may use it, except that `fetch`, `Plan.encoded` and a
writer's `apply`, which are the slow parts, may run beside the rest.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from zotero_isle.atlas.state import Delta
from zotero_isle.errors import IsleError
from zotero_isle.library import paper
from zotero_isle.store.batches import Batch
from zotero_isle.store.cache import Cache
from zotero_isle.store.paths import Paths
from zotero_isle.store.saved_map import MAIN
from zotero_isle.store.stores import Stores
from zotero_isle.sync import named_maps, outlet
from zotero_isle.sync.computers import Computer
from zotero_isle.sync.context import Context, View
from zotero_isle.sync.installation import Installation
from zotero_isle.sync.intake import Changes, Fetched, Intake, Progress
from zotero_isle.sync.ledger import Begun, Written
from zotero_isle.sync.parts import Parts
from zotero_isle.sync.plan import Plan
from zotero_isle.sync.planner import FIRST_WRITE
from zotero_isle.sync.pull import Watcher
from zotero_isle.sync.questions import Question
from zotero_isle.sync.scopes import MapInfo
from zotero_isle.sync.settings import Settings, change_settings, checked
from zotero_isle.zotero.operations import Outcome
from zotero_isle.zotero.source import Source

if TYPE_CHECKING:
    from zotero_isle.atlas.library_map import LibraryMap
    from zotero_isle.zotero.remote import Remote


class Workspace:
    def __init__(
        self,
        source: Source,
        *,
        method: str | None = None,
        on_change: Callable[[str, Delta], None] = lambda *_: None,
    ) -> None:
        """`on_change` hears of every change to a map, whatever caused it."""
        self.source, self.paths = source, Paths.of(source.folder_name)
        self.remote: Remote | None = None
        with ExitStack() as stack:
            self._stores = stores = Stores(self.paths)
            stack.callback(stores.close)
            self.cache = stack.enter_context(Cache(self.paths.cache))
            if not source.file:
                from zotero_isle.zotero import remote

                self.remote = stack.enter_context(remote.Remote(source))
            installation = Installation(source, stores)
            self._context = Context(source, stores, installation, View.of(self.cache))
            self._parts = parts = Parts(self._context, method, on_change)
            self._intake = Intake(parts, self.cache, self.remote)
            self.values, self.maps = stores.values, parts.maps
            self.labels, self.requests = parts.rules, parts.requests
            parts.shelf.refresh()
            stores.commit()
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def name(self) -> str:
        return self.cache.name

    @property
    def papers(self) -> Mapping[str, paper.Paper]:
        return self._context.view.papers

    @property
    def collections(self) -> Sequence[paper.Collection]:
        return self._context.view.collections

    @property
    def unwritable(self) -> IsleError | None:
        """Why nothing is written here. A writer may have reasons of its own."""
        return self._context.unwritable

    @property
    def settings(self) -> Settings:
        return self._context.settings

    def configure(self, **changes: Any) -> None:
        before = self.settings
        if (prefix := checked(replace(before, **changes)).tag_prefix) != before.tag_prefix:
            self._parts.tags.check_unused(prefix)
            self._parts.tags.remember_names()
        change_settings(self._stores, **changes)
        if self.settings.method != before.method:
            self.maps.reload()
        if changes.get("tagging"):
            self.ask_again()
        self._parts.commit()

    def atlas(self, map_id: str = MAIN) -> "LibraryMap":
        return self.maps.get(map_id)

    def save(self, map_id: str = MAIN) -> Delta:
        """What has changed on a map, which is on disk on return."""
        delta = self.maps.record(map_id)
        self._stores.commit()
        return delta

    def create_map(self, name: str, kind: str, value: str) -> MapInfo:
        info = named_maps.create(self._parts, self._intake, name, kind, value)
        self._parts.commit()
        return info

    def delete_map(self, map_id: str) -> None:
        named_maps.delete(self._parts, map_id)
        self._parts.commit()

    def tag_from_map(self, map_id: str, on: bool) -> None:
        named_maps.set_tagging(self._parts, map_id, on)
        self._parts.commit()

    def fetch(
        self,
        progress: Progress | None = None,
        hints: Iterable[str] = (),
        watcher: Watcher | None = None,
        accept: bool = False,
    ) -> Fetched:
        """The options are those of `sync.pull.pull`. Absorb the result before the next fetch."""
        return self._intake.fetch(progress, hints, watcher, accept)

    def absorb(self, fetched: Fetched) -> Changes:
        return self._intake.absorb(fetched)

    @property
    def needs_pull(self) -> bool:
        """True until the first pull, and after each write. Meanwhile every plan is empty."""
        return not self._parts.is_fresh

    def plan(self, notes: bool = True, editing: Collection[str] = (), encode: bool = True) -> Plan:
        """What to write. Without `notes` the note waits, and so do the tags of `editing`."""
        if self.needs_pull:
            return Plan()
        self.maps.record_all()
        self._parts.commit()
        plan = self._parts.planner.plan(notes, editing)
        self._stores.commit()
        return plan.encoded() if encode else plan

    def begin(self, plan: Plan) -> Begun:
        return outlet.begin(self._parts, plan)

    def finish(
        self,
        begun: Begun,
        outcomes: Sequence[Outcome] | None,
        given_keys: Mapping[str, str] | None = None,
    ) -> Written:
        """Give None if the writer failed, and fewer outcomes if the rest were not sent."""
        given_keys = given_keys or (self.remote.given_keys if self.remote else {})
        return outlet.finish(self._parts, begun, outcomes, given_keys)

    def retry_deferred(self) -> None:
        self._parts.planner.parked.clear()

    @property
    def consented(self) -> bool:
        """Whether the user has agreed to the first write, here or on another computer."""
        return self._parts.planner.consented

    def consent(self) -> None:
        """Agree to the first write without its preview."""
        if not self.unwritable:
            self._parts.planner.consent()
            self._stores.commit()

    def ask_again(self) -> None:
        """Bring back the first-write question after "not now", or after a clean."""
        self._parts.dismiss(FIRST_WRITE, False)
        self._stores.commit()

    def questions(self) -> list[Question]:
        dismissed = self.values.get("dismissed", ())
        return [each.question for each in self._parts.asked() if each.question.id not in dismissed]

    def reply(self, question_id: str, choice: str) -> None:
        self._parts.reply(question_id, choice)
        self._parts.commit()

    def history(self) -> list[Batch]:
        return self._stores.batches.history()

    def computers(self) -> list[Computer]:
        return self._parts.computers.list()

    def take_over(self) -> None:
        """Tag from this computer."""
        if self.unwritable:
            raise self.unwritable
        self._parts.computers.take_over()
        self._parts.commit()

    def retire(self, installation: str) -> None:
        self._parts.computers.retire(installation)
        self._parts.commit()

    def export(self, map_id: str = MAIN) -> str:
        from zotero_isle.sync import transfer

        text = transfer.export(self._context, self.maps, map_id)
        self._stores.commit()
        return text

    def import_(self, content: bytes | str) -> int:
        """Returns the number of placements."""
        from zotero_isle.sync import transfer

        count = transfer.import_(self._parts, content)
        self._parts.commit()
        return count
