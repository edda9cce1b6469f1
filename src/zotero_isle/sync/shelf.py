"""The map notes that a library holds, sorted into editions."""

from collections import defaultdict
from dataclasses import dataclass

from zotero_isle.store.mirror import Note
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.sync.context import Context
from zotero_isle.sync.note_format import Damaged, Header, Part, Payload, read_note


class Incomplete(ValueError):
    pass


@dataclass
class Edition:
    """The notes that one installation wrote at one time, or what is left of them."""

    header: Header | None
    parts: dict[str, Part]  # by the note's key
    fault: ValueError | None

    @property
    def id(self) -> str:
        return min(self.parts)

    @property
    def edited(self) -> bool:
        return any(part.edited for part in self.parts.values())

    def read(self) -> Snapshot | None:
        """None if it turns out to have a fault."""
        try:
            return Snapshot.from_json(Payload.joined(list(self.parts.values())).state())
        except ValueError as error:
            self.fault = error if isinstance(error, Damaged) else Damaged("is damaged")
            return None


class Shelf:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._notes: object = None
        self._read: dict[str, tuple[Note, Part | None]] = {}
        self.editions: list[Edition] = []  # other members' too
        self.copies: dict[str, Part] = {}  # under another key than the one that they name

    def refresh(self) -> None:
        notes = self._context.view.notes
        if notes is self._notes:
            return
        live = {key: note for key, note in notes.items() if note.html and not note.trashed}
        self._notes = notes
        if live == {key: note for key, (note, _) in self._read.items()}:
            return
        self._read = {
            key: known if (known := self._read.get(key)) and known[0] == note else _read(note)
            for key, note in live.items()
        }
        groups: dict[object, dict[str, Part]] = defaultdict(dict)
        self.copies = {}
        for key, (_, part) in self._read.items():
            if part and self._is_copy(key, part):
                self.copies[key] = part
            elif part:
                header = part.header
                written = (header.installation, header.edition, header.clock) if header else key
                groups[written][key] = part
        self.editions = sorted(map(_edition, groups.values()), key=lambda edition: edition.id)

    def part(self, key: str) -> Part | None:
        return self._read[key][1] if key in self._read else None

    def owned(self) -> list[Edition]:
        """Our user's. In a group, a note whose header is lost could be anyone's."""
        context = self._context
        return [
            edition
            for edition in self.editions
            if context.is_ours(edition.header.owner if edition.header else "unknown")
        ]

    def owned_keys(self) -> list[str]:
        """Of every note that our user's installations wrote here, and nobody has added to."""
        strays = [
            key
            for key, part in self.copies.items()
            if part.header
            and part.header.library == self._context.source.library
            and self._context.is_ours(part.header.owner)
            and not part.edited
        ]
        parts = (each for edition in self.owned() for each in edition.parts.items())
        return [*(key for key, part in parts if not part.edited), *strays]

    def _is_copy(self, key: str, part: Part) -> bool:
        """Zotero gives a new key to a note that is duplicated, imported or copied to a group."""
        if part.header is None or (part.fault and not part.edited):
            return False
        return (part.header.key, part.header.library) != (key, self._context.source.library)


def _read(note: Note) -> tuple[Note, Part | None]:
    return note, read_note(note.html)


def _edition(parts: dict[str, Part]) -> Edition:
    numbers = {key: part.header.part if part.header else 0 for key, part in parts.items()}
    ordered = {key: parts[key] for key in sorted(parts, key=numbers.__getitem__)}
    header = next(iter(ordered.values())).header
    fault = next((part.fault for part in parts.values() if part.fault), None)
    if not fault and header and sorted(numbers.values()) != list(range(header.parts)):
        fault = Incomplete("has not arrived in full")
    return Edition(header, ordered, fault)
