"""Every later release must open these whole."""

import shutil
from contextlib import closing

from tests.store import released
from zotero_isle.store.export import read_export
from zotero_isle.store.paths import Paths
from zotero_isle.store.snapshot import Snapshot
from zotero_isle.store.stores import Stores
from zotero_isle.sync.note_format import Payload, read_note
from zotero_isle.sync.settings import Settings, read_settings

SNAPSHOT = Snapshot(released.MAPS, released.FACTS)


def test_the_first_sidecar(tmp_path):
    shutil.copy(released.FOLDER / "sidecar.sqlite", tmp_path)
    with closing(Stores(Paths(tmp_path, tmp_path))) as stores:
        assert Snapshot.of([stores.map(id_) for id_ in released.MAPS], stores.facts) == SNAPSHOT
        state = stores.map("main").state
        assert (state.done, state.undone) == (released.DONE, released.UNDONE)
        assert state.drawn and state.awaits_vectors and not stores.map("thesis").state.drawn
        assert list(stores.holds) == released.HOLDS and stores.batches.get(1) == released.BATCH
        assert {name: stores.values[name] for name in released.VALUES} == released.VALUES
        assert read_settings(stores) == Settings("paper", "map/", True, True, False)


def test_the_first_note():
    paths = [released.FOLDER / f"note-{key}.html" for key in released.NOTE_KEYS]
    parts = [read_note(path.read_text("utf-8")) for path in paths]
    assert not any(part.fault or part.edited for part in parts)
    assert [part.header.key for part in parts] == released.NOTE_KEYS
    header, payload = parts[1].header, Payload.joined(parts)
    assert (header.library, header.owner, header.computer) == ("user", "4242", "Zoë's laptop")
    assert (header.installation, header.clock, header.part) == (released.INSTALLATION, 12, 1)
    assert payload.scenes() == {"main": released.SCENE}
    assert Snapshot.from_json(payload.state()) == SNAPSHOT


def test_the_first_export():
    export = read_export((released.FOLDER / "export.json").read_bytes())
    assert export.snapshot == SNAPSHOT and export.generic == released.VALUES["generic"]
    assert export.placements == {"PLACED22": (1 / 3, -2.5)} and export.map_id == "main"
    assert export.histories["main"] == (list(released.DONE), list(released.UNDONE))
