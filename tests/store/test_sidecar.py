import sqlite3
from contextlib import closing
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zotero_isle.atlas.state import Spot
from zotero_isle.store import sidecar
from zotero_isle.store.columns import Stamp, Stamped
from zotero_isle.store.errors import CannotSave, SidecarDamaged, SidecarTooNew
from zotero_isle.store.paths import Paths
from zotero_isle.store.stores import Stores


@pytest.fixture
def paths(tmp_path):
    paths = Paths(tmp_path / "Données de Zoë #1?", tmp_path / "cache")
    with closing(Stores(paths)) as stores:
        stores.map("main").append(placement("A", 0.123456))
        stores.values["greeting"] = "مرحبا"
    return paths


def placement(key, x):
    return Stamped({key: Spot(x, 2, 3, 4, placed=True)}, {key: Stamp(5, 6)})


def read(paths):
    with closing(Stores(paths)) as stores:
        return stores.map("main").current, dict(stores.values)


def test_only_what_was_committed_is_there(paths):
    with closing(Stores(paths)) as stores:
        stores.map("main").append(placement("B", 1))
        stores.values.stage("greeting", "lost")
    assert read(paths) == (placement("A", 0.123456), {"greeting": "مرحبا"})


def test_a_long_record_of_changes_is_replaced_by_its_result(paths):
    with closing(Stores(paths)) as stores:
        for x in range(300):
            stores.map("main").append(placement("A", x))
        stores.compact()
        stores.commit()
        assert stores.sidecar.rows("SELECT count(*) FROM layout") == [(1,)]
    assert read(paths)[0] == placement("A", 299)


def test_a_migration_is_backed_up_first(paths, monkeypatch):
    before = read(paths)
    monkeypatch.setattr(sidecar, "MIGRATIONS", [*sidecar.MIGRATIONS, "CREATE TABLE more (x);"])
    assert read(paths) == read(paths) == before
    (backup,) = paths.data.glob("sidecar-version-*")
    monkeypatch.undo()
    content = paths.sidecar.read_bytes()
    with pytest.raises(SidecarTooNew, match="upgrade"):
        read(paths)
    assert paths.sidecar.read_bytes() == content
    backup.replace(paths.sidecar)
    assert read(paths) == before


def test_a_failed_migration_changes_nothing(paths, monkeypatch):
    before = read(paths)
    monkeypatch.setattr(
        sidecar, "MIGRATIONS", [*sidecar.MIGRATIONS, "DELETE FROM layout; nonsense;"]
    )
    with pytest.raises(SidecarDamaged):
        read(paths)
    monkeypatch.undo()
    assert read(paths) == before


def test_a_read_only_sidecar_is_refused_before_any_work(paths, monkeypatch):
    # File modes do not bind the superuser, so the file is opened read-only instead.
    connect = partial(sqlite3.connect, f"{paths.sidecar.as_uri()}?mode=ro", uri=True)
    monkeypatch.setattr(sqlite3, "connect", lambda _, **options: connect(**options))
    with pytest.raises(CannotSave, match="make it writable"):
        Stores(paths)


def test_a_folder_that_cannot_be_made_is_explained(paths):
    with pytest.raises(CannotSave, match="ZOTERO_ISLE_HOME"):
        Stores(Paths(paths.sidecar / "below a file", paths.cache))


def test_another_programs_database_is_left_alone(paths):
    paths.sidecar.unlink()
    with closing(sqlite3.connect(paths.sidecar)) as database:
        database.execute("CREATE TABLE recipes (name)")
    content = paths.sidecar.read_bytes()
    with pytest.raises(SidecarDamaged):
        read(paths)
    assert paths.sidecar.read_bytes() == content


def test_a_changed_digit_is_noticed(paths):
    paths.sidecar.write_bytes(paths.sidecar.read_bytes().replace(b"0.123456", b"0.923456"))
    with pytest.raises(SidecarDamaged):
        read(paths)


def test_damage_anywhere_is_explained_or_harmless(paths):
    whole, content = read(paths), paths.sidecar.read_bytes()

    @given(
        st.integers(0, len(content) // 512 - 1), st.binary(min_size=1, max_size=1), st.booleans()
    )
    def check(sector, filler, cut):
        rest = b"" if cut else content[(sector + 1) * 512 :]
        paths.sidecar.write_bytes(content[: sector * 512] + filler * 512 + rest)
        try:
            assert read(paths) == whole
        except SidecarDamaged as error:
            assert str(paths.sidecar) in str(error)

    check()
