"""Other installations, known by their notes: taking in their work, and asking about them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from zotero_isle.errors import IsleError
from zotero_isle.store.saved_map import MAIN
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.sync.context import Context
from zotero_isle.sync.installation import TAGGER
from zotero_isle.sync.maps import Maps
from zotero_isle.sync.merge import precedence
from zotero_isle.sync.note_format import Header, TooNew
from zotero_isle.sync.own_note import OwnNote
from zotero_isle.sync.questions import Action, Asked, ask
from zotero_isle.sync.shelf import Edition, Incomplete, Shelf

SILENCE = timedelta(days=30)  # after which the tagging computer may be gone


class Computer(NamedTuple):
    id: str
    name: str
    this: bool
    tags: bool
    written: str  # when its note was, by its own clock


class Computers:
    def __init__(self, context: Context, maps: Maps, shelf: Shelf, own: OwnNote) -> None:
        self._context, self._maps, self._shelf, self._own = context, maps, shelf, own
        self._stores, self._installation = context.stores, context.installation

    def merge(self) -> None:
        """Take in every whole edition that we have not seen."""
        known, merged = self._stores.values.get("merged", []), []
        for edition in self._shelf.editions:
            if edition.fault or edition.header is None or self._is_own(edition):
                continue
            if edition.header.edition not in known:
                if (snapshot := edition.read()) is None:
                    continue
                self._take(edition.header, snapshot)
            merged.append(edition.header.edition)
        self._stores.values.stage("merged", merged)

    def _take(self, header: Header, snapshot: Snapshot) -> None:
        claims = [fact for fact in snapshot.facts if fact.kind == TAGGER]
        if not self._context.is_ours(header.owner):
            self._installation.hear(claims, precedence=0 if self._own.published else 1)
            return
        # Until a note of ours is out, the first of theirs decides the layout.
        published = self._own.published or bool(self._stores.values.get("adopted"))
        main = snapshot.maps.get(MAIN)
        order = precedence(
            self._stores.map(MAIN).drawing, main.drawing if main else None, published
        )
        self._installation.hear(claims, order if self._own.published else 1)
        self._stores.facts.merge(fact for fact in snapshot.facts if fact.kind != TAGGER)
        self._maps.drop_deleted()
        for info in self._maps.list():
            if info.id in snapshot.maps:
                self._maps.merge(info.id, snapshot.maps[info.id], published=published)
        self._stores.values.stage("adopted", True)

    @property
    def have_notes(self) -> bool:
        """Whether our user has agreed before, somewhere, that this library be written to."""
        return any(not edition.fault for edition in self._shelf.owned())

    def take_over(self) -> None:
        self._installation.take_over(self._context.view.owner)

    def retire(self, installation: str) -> None:
        """Have another computer's note trashed. Its work stays, in ours."""
        editions = [
            edition
            for edition in self._others()
            if edition.header and edition.header.installation == installation
        ]
        if not editions:
            raise IsleError(
                f"No other computer with a note here has the id {installation!r}: "
                "choose one from the list of computers."
            )
        if any(isinstance(edition.fault, TooNew) for edition in editions):
            raise IsleError("A newer zotero-isle wrote that note: upgrade, so its work is kept.")
        self._own.discard([key for edition in editions for key in edition.parts])

    def blocking(self) -> list[str]:
        """Questions about notes that may hold a map, or a tagger, that we know nothing of."""
        unknown = self._installation.tagger is None
        return [
            self._about_note(edition).question.id
            for edition in self._others()
            if isinstance(edition.fault, TooNew)
            or (unknown and isinstance(edition.fault, Incomplete))
        ]

    def questions(self) -> Iterator[Asked]:
        discarded = self._stores.values.get("discard", {})
        for edition in self._others():
            if (edition.fault or edition.edited) and edition.id not in discarded:
                yield self._about_note(edition)
        if (tagger := self._installation.tagger) and self._may_be_gone(tagger["installation"]):
            name = f"“{tagger['computer']}”" if tagger["computer"] else "another computer"
            yield ask(
                "take-over",
                f"The map's tags are written from {name}, which may no longer be in use.",
                {"yes": ("Tag from this computer", self.take_over), "no": ("Leave it", None)},
                about=tagger["installation"],
            )

    def _may_be_gone(self, tagger: str) -> bool:
        if self._installation.writes_tags or not self._context.settings.tagging:
            return False
        headers = [edition.header for edition in self._shelf.editions if edition.header]
        written = [header.written for header in headers if header.installation == tagger]
        long_ago = (datetime.now(UTC) - SILENCE).isoformat()
        return tagger == self._installation.former_id or max(written, default="") < long_ago

    def _about_note(self, edition: Edition) -> Asked:
        choices: dict[str, tuple[str, Action | None]] = {"keep": ("Leave it", None)}
        if isinstance(edition.fault, TooNew):
            kind, advice = "note-newer", "Upgrade zotero-isle on this computer to read it."
        elif isinstance(edition.fault, Incomplete):
            kind, advice = "note-incomplete", "It is read once Zotero has synced the rest."
        elif edition.fault:
            kind, advice = "note-damaged", "It is neither used nor overwritten."
        else:
            kind, advice = "note-edited", "Its map is intact, and it is not overwritten."
        if kind != "note-newer":
            discard = partial(self._own.discard, list(edition.parts))
            choices["trash"] = ("Move it to the trash", discard)
        text = f"A map note in this library {edition.fault or 'was edited by hand'}. {advice}"
        return ask(kind, text, choices, about=edition.id, keys=list(edition.parts))

    def _others(self) -> list[Edition]:
        return [edition for edition in self._shelf.owned() if not self._is_own(edition)]

    def _is_own(self, edition: Edition) -> bool:
        return all(self._own.wrote(key, part) for key, part in edition.parts.items())

    def list(self) -> list[Computer]:
        """This one first. One that is being retired is left out."""
        installation, tagger = self._installation, self._installation.tagger or {}
        found = {installation.id: (installation.computer, "")}
        discarded = self._stores.values.get("discard", {})
        kept = (each for each in self._shelf.owned() if each.parts.keys().isdisjoint(discarded))
        headers = [edition.header for edition in kept if edition.header]
        for header in sorted(headers, key=lambda header: header.clock):
            found[header.installation] = (header.computer, header.written)
        return [
            Computer(id_, name, id_ == installation.id, id_ == tagger.get("installation"), written)
            for id_, (name, written) in found.items()
        ]
