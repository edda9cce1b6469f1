"""The parts of an open library, and what each must hear of the others' changes."""

from collections.abc import Callable, Iterator

from zotero_isle.atlas.state import Delta
from zotero_isle.errors import IsleError
from zotero_isle.sync.cluster_tags import KEPT, ClusterTags
from zotero_isle.sync.computers import Computers
from zotero_isle.sync.context import Context
from zotero_isle.sync.installation import TAGGER
from zotero_isle.sync.labels import APPLIED, EVERY_PAPER, REFUSED
from zotero_isle.sync.ledger import Ledger
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.own_note import OwnNote
from zotero_isle.sync.planner import Planner
from zotero_isle.sync.questions import Asked
from zotero_isle.sync.requests import Requests
from zotero_isle.sync.rules import RULE, Rules
from zotero_isle.sync.scopes import MAP
from zotero_isle.sync.shelf import Shelf
from zotero_isle.sync.watch import Watch


class Parts:
    def __init__(
        self, context: Context, method: str | None, on_change: Callable[[str, Delta], None]
    ) -> None:
        self.context, self._on_change = context, on_change
        self.maps = maps = Maps(context, method, self._map_changed)
        self.tags = tags = ClusterTags(context, maps)
        self.rules = Rules(context, maps)
        self.watch = Watch(context, maps, tags)
        self.shelf = Shelf(context)
        self.own = own = OwnNote(context, self.shelf)
        self.computers = Computers(context, maps, self.shelf, own)
        self.ledger = Ledger(context, tags)
        self.requests = Requests(context, tags, self.shelf)
        self.planner = Planner(context, maps, tags, self.rules, self.watch, own, self.computers)
        self.pulled_in: int | None = None  # the ledger's turn at the last undisturbed pull

    @property
    def is_fresh(self) -> bool:
        """Whether our view of Zotero includes all that we wrote. Only then can it be judged."""
        return self.pulled_in == self.ledger.turn

    def commit(self) -> None:
        """Let the parts react to what has changed, and save."""
        self.react()
        if self.is_fresh and not self.context.unwritable:
            self.watch.look()
            self.react()
        self.context.stores.commit()

    def react(self) -> None:
        subjects: dict[str, set[str]] = {}
        for fact in self.context.stores.facts.take_changed():
            subjects.setdefault(fact.kind, set()).add(fact.subject)
        if MAP in subjects:
            self.maps.drop_deleted()
        if "prefix" in subjects:
            self.maps.reload()
        if APPLIED in subjects:
            self.maps.follow(sorted(subjects[APPLIED]))
        if REFUSED in subjects:
            self.maps.tell_refusals()
        keys = subjects.get(REFUSED, set()) | subjects.get(KEPT, set())
        self.tags.recheck(None if EVERY_PAPER in keys else keys)
        self.rules.recheck(None if RULE in subjects else keys)
        if RULE in subjects or TAGGER in subjects:
            self.watch.recheck(self.context.view.papers)

    def asked(self) -> Iterator[Asked]:
        if self.context.unwritable:
            return
        note = self.own.question() if self.is_fresh else None
        yield from filter(None, (self.planner.question(), note))
        if self.planner.consented and not note and (tags := self.watch.question()):
            yield tags
        yield from self.computers.questions()

    def reply(self, question_id: str, choice: str) -> None:
        asked = next((each for each in self.asked() if each.question.id == question_id), None)
        if asked is None:
            raise IsleError(f"The question {question_id!r} is no longer open: nothing was changed.")
        if choice not in asked.actions:
            raise IsleError(f"{choice!r} is no answer to it: choose {', '.join(asked.actions)}.")
        if action := asked.actions[choice]:
            action()
        else:
            self.dismiss(question_id)

    def dismiss(self, question_id: str, dismissed: bool = True) -> None:
        values = self.context.stores.values
        others = [each for each in values.get("dismissed", ()) if each != question_id]
        values.stage("dismissed", [*others, question_id] if dismissed else others)

    def _map_changed(self, map_id: str, delta: Delta) -> None:
        self.tags.recheck(delta.spots)
        self._on_change(map_id, delta)
