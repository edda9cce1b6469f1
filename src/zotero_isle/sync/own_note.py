"""The note that this installation writes, in as many parts as it needs."""

from collections.abc import Callable, Mapping
from typing import Any

from zotero_isle.store.clock import time_of_day
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.sync.context import Context
from zotero_isle.sync.note_format import Header, Part, Payload, read_note, write_notes
from zotero_isle.sync.questions import Asked, ask
from zotero_isle.sync.settings import change_settings
from zotero_isle.sync.shelf import Edition, Shelf
from zotero_isle.zotero.operations import SetNote, fingerprint, new_key

REMEMBERED = 50  # writes of one part that may or may not have arrived


class OwnNote:
    """Its record has `clock`, the count at the last write, and `parts`: for each note's key, the
    `digests` that we may have left there, latest last, and whether it is known to have been
    `created` and `seen` intact.
    """

    def __init__(self, context: Context, shelf: Shelf) -> None:
        self._context, self._shelf, self._values = context, shelf, context.stores.values

    @property
    def _record(self) -> dict[str, Any]:
        return self._values["note"]

    @property
    def parts(self) -> Mapping[str, dict[str, Any]]:
        return self._record.get("parts", {})

    @property
    def published(self) -> bool:
        return bool(self._record.get("published"))

    def wrote(self, key: str, part: Part) -> bool:
        return key in self.parts and part.digest in self.parts[key]["digests"]

    def check(self) -> None:
        """Compare the note, just read, with what we left. If it differs, start another."""
        self._follow_given_keys()
        for key, known in self.parts.items():
            note, part = self._context.view.notes.get(key), self._shelf.part(key)
            if note is None or note.trashed:
                continue
            if part is None or not self.wrote(key, part):
                self._abandon(part, was_seen=known["seen"])
                return
            digests = known["digests"][known["digests"].index(part.digest) :]
            self._update_part(key, digests=digests, created=True, seen=True)
            self._update(published=True, mangled=0)

    @property
    def is_deleted(self) -> bool:
        notes = self._context.view.notes
        return any(
            notes[key].trashed if key in notes else known["created"]
            for key, known in self.parts.items()
        )

    @property
    def is_mangled(self) -> bool:
        """Twice running, a new note came back changed. More would fare no better."""
        return bool(self._record.get("mangled", 0) >= 2)

    @property
    def is_current(self) -> bool:
        return self._record.get("clock") == self._context.stores.clock.count and all(
            (part := self._shelf.part(key))
            and part.digest == known["digests"][-1]
            and key not in self._shelf.copies
            for key, known in self.parts.items()
        )

    @property
    def names_tagger(self) -> bool:
        """Whether other computers can tell from it who writes the tags."""
        return self.published and self._record.get("tagger") == self._context.installation.tagger

    def draft(self, scenes: object, snapshot: Snapshot) -> Callable[[], list[SetNote]]:
        """The slow part is a job, which needs nothing that may change meanwhile."""
        context, keys, notes = self._context, list(self.parts), self._context.view.notes
        header = Header(
            context.source.library,
            context.view.owner,
            context.installation.id,
            context.installation.computer,
            context.stores.clock.count,
            time_of_day(),
        )

        def encode() -> list[SetNote]:
            payload = Payload.of(scenes, snapshot.to_json(rounded=True))
            keys.extend(new_key() for _ in range(payload.parts_needed - len(keys)))
            return [
                SetNote(key, html, fingerprint(notes[key].html) if key in notes else None)
                for key, html in zip(keys, write_notes(payload, header, keys), strict=True)
            ]

        return encode

    def intend(self, operation: SetNote) -> None:
        """Before the write, so that the note is known as ours even after a crash."""
        part = read_note(operation.html)
        assert part is not None and part.header is not None
        earlier = self.parts.get(operation.key, {}).get("digests", [])
        digests = [digest for digest in earlier if digest != part.digest]
        self._update_part(
            operation.key, digests=[*digests[:1], *digests[1:][-REMEMBERED:], part.digest]
        )
        self._update(clock=part.header.clock, tagger=self._context.installation.tagger)

    def confirm(self, key: str) -> None:
        if key in self.parts:
            self._update_part(key, created=True)
            self._update(published=True)

    def start_another(self) -> None:
        self._context.stores.clock.tick()  # or its parts could not be told from the old note's
        self._values.stage("note", {"published": self.published})

    def forget(self) -> None:
        self._values.stage("note", {})

    def question(self) -> Asked | None:
        if self.is_deleted:
            kind, text = "note-trashed", "The note that carries this map was deleted in Zotero."
        elif self.is_mangled:
            kind, text = "note-mangled", "Zotero keeps changing the note that carries this map."
        else:
            return None
        choices = {
            "new": ("Write a new note", self._replace),
            "stop": ("Keep the map on this computer only", self._stop),
        }
        return ask(kind, f"{text} Nothing is written until you choose.", choices)

    def _replace(self) -> None:
        notes = self._context.view.notes
        self.discard([key for key in self.parts if key in notes])
        self.start_another()

    def _stop(self) -> None:
        change_settings(self._context.stores, write_note=False)
        self._replace()

    def discard(self, keys: list[str]) -> None:
        """Have these notes trashed, as they are now, once ours holds all that they do."""
        notes = self._context.view.notes
        marked = {key: fingerprint(notes[key].html) for key in keys}
        self._values.stage("discard", self._values.get("discard", {}) | marked)

    def discards(self) -> dict[str, str]:
        notes = self._context.view.notes
        waiting = {
            key: expected
            for key, expected in self._values.get("discard", {}).items()
            if key in notes and not notes[key].trashed and fingerprint(notes[key].html) == expected
        }
        self._values.stage("discard", waiting)
        return waiting

    def _abandon(self, part: Part | None, was_seen: bool) -> None:
        if part and not part.fault and not part.edited:
            self._context.installation.fork()  # a copy of this installation wrote it
        mangled = 0 if was_seen else self._record.get("mangled", 0) + 1
        self.start_another()
        self._update(mangled=mangled)

    def _follow_given_keys(self) -> None:
        """The desktop's API creates a note under a key of its own, which we then write into it."""
        for key, part in self._shelf.copies.items():
            meant = part.header.key if part.header else ""
            if self.wrote(meant, part) and meant not in self._context.view.notes:
                parts = {
                    key if each == meant else each: known for each, known in self.parts.items()
                }
                self._update(parts=parts)

    def reclaim(self) -> None:
        """After the sidecar was lost, carry on with the note that this installation wrote."""
        if self.published or self.parts:
            return
        own = [edition for edition in self._shelf.owned() if self._is_reclaimable(edition)]
        if own:
            newest = max(own, key=lambda edition: edition.header.clock if edition.header else 0)
            for key, part in newest.parts.items():
                self._update_part(key, digests=[part.digest], created=True, seen=True)
            self._update(published=True)

    def _is_reclaimable(self, edition: Edition) -> bool:
        author = edition.header and edition.header.installation
        discarded = not edition.parts.keys().isdisjoint(self._values.get("discard", ()))
        return author == self._context.installation.id and not (
            edition.fault or edition.edited or discarded
        )

    def _update(self, **changes: object) -> None:
        self._values.stage("note", self._record | changes)

    def _update_part(self, key: str, **changes: object) -> None:
        known = self.parts.get(key, {"created": False, "seen": False})
        self._update(parts={**self.parts, key: known | changes})
