"""What to write unasked, and when to hold back."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from zotero_isle.store.saved_map import MAIN
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.sync.cluster_tags import ClusterTags
from zotero_isle.sync.computers import Computers
from zotero_isle.sync.context import Context
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.own_note import OwnNote
from zotero_isle.sync.plan import Origin, Plan, Write
from zotero_isle.sync.questions import Asked, ask
from zotero_isle.sync.rules import Rules
from zotero_isle.sync.settings import change_settings
from zotero_isle.sync.watch import Watch
from zotero_isle.wording import counted
from zotero_isle.zotero.operations import TrashNote

FIRST_WRITE = "first-write"


@dataclass
class Planner:
    context: Context
    maps: Maps
    tags: ClusterTags
    rules: Rules
    watch: Watch
    own: OwnNote
    computers: Computers
    parked: set[str] = field(default_factory=set)  # keys that the present writer cannot write
    preview: Plan | None = None

    @property
    def consented(self) -> bool:
        consent = self.context.stores.values.get("consent")
        return self.computers.have_notes if consent is None else bool(consent)

    @property
    def held_back(self) -> bool:
        dismissed = self.context.stores.values.get("dismissed", ())
        return bool(
            self.context.unwritable
            or not self.context.view.papers
            or self.own.question()
            or any(question not in dismissed for question in self.computers.blocking())
        )

    def plan(self, notes: bool, editing: Collection[str]) -> Plan:
        self.preview = None
        if self.held_back:
            return Plan()
        self.maps.draw()
        if not self.consented:
            self.preview = Plan(tuple(self._labels(())), needs_consent=True)
            return self.preview
        context = self.context
        context.stores.values.stage("consent", True)
        if context.settings.tagging:
            context.installation.claim_if_vacant(context.view.owner)
        writes = list(self._labels(editing))
        if context.settings.write_note and not self.own.is_current:
            # Another computer must learn that we write the tags before it sees them change.
            due = notes or (writes and not self.own.names_tagger)
            if due and self.parked.isdisjoint(self.own.parts):
                scenes = {MAIN: self.maps.get(MAIN).scene()}
                snapshot = Snapshot.of(self.maps.saved(), context.stores.facts)
                return Plan(tuple(writes), draft=self.own.draft(scenes, snapshot))
        else:
            discards = (TrashNote(*marked) for marked in self.own.discards().items())
            writes += [Write(each, Origin.NOTE) for each in discards if each.key not in self.parked]
        return Plan(tuple(writes))

    def _labels(self, editing: Collection[str]) -> Iterator[Write]:
        if not self.context.installation.writes_tags:
            return
        writes = [Write(operation, Origin.AUTO_APPLIED) for operation in self.rules.due()]
        if self.context.settings.tagging and not self.watch.paused:
            # The latest news first, so that an import does not wait behind a long first write.
            due = reversed(self.tags.due().values())
            writes[:0] = [Write(operation, Origin.GENERATED) for operation in due]
        for write in writes:
            if (key := write.operation.key) not in editing and key not in self.parked:
                yield write

    def question(self) -> Asked | None:
        if self.preview is None or self.consented or self.context.unwritable:
            return None
        tags = self.preview.tags
        papers = len({write.operation.key for write in self.preview.writes})
        text = "Save the map in Zotero? This adds a note that carries it"
        if tags:
            text += (
                f", and {counted(len(tags), 'tag')} on {counted(papers, 'paper')}. Tags are "
                "exported as keywords, in BibTeX and RIS for example"
            )
        choices = {
            "yes": ("Write the note and the tags", self.consent),
            "note": ("Write the note only", self._consent_to_note),
            "no": ("Not now", None),
        }
        text += ". Cleaning the library removes it all again."
        return ask(FIRST_WRITE, text, choices, tags=tags, papers=papers)

    def consent(self) -> None:
        self.context.stores.values.stage("consent", True)

    def _consent_to_note(self) -> None:
        change_settings(self.context.stores, tagging=False)
        self.consent()
