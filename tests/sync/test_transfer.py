import json

import pytest

from tests.libraries import planted_library
from zotero_isle.errors import IsleError
from zotero_isle.zotero.source import Source


@pytest.fixture
def file_desk(new_desk, tmp_path, planted):
    def make(name, items=planted[0]):
        (path := tmp_path / f"{name}.json").write_text(json.dumps(items))
        desk = new_desk(name, Source(file=path))
        desk.sync()
        return desk

    return make


@pytest.fixture
def original(file_desk, spy):
    desk = file_desk("original")
    desk.place(spy, 1 / 3, 3)
    desk.rename(spy, "Spies")
    desk.labels.reject([spy], "tag", "to read")
    desk.values["generic"] = {"study": True}
    desk.values["usage/verdicts"] = {"private": spy}
    return desk


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_import_restores_the_map_and_its_history(original, file_desk, planted, encoding):
    other = file_desk("other", planted[0][::-1])
    assert other.import_(original.export().replace("\n", "\r\n").encode(encoding)) == 1
    other.restart()
    assert other.atlas().spots == original.atlas().spots
    assert other.region_names() == original.region_names()
    assert other.values["generic"] == {"study": True} and "to read" in other.export()
    assert "private" not in original.export()
    other.atlas().undo()
    other.atlas().undo()
    assert not other.placements()


def test_an_import_keeps_other_placements_and_makes_a_backup(original, fields, spy):
    export = original.export()
    original.place(spy, 9, 9)
    original.place(gene := fields["genetics"][0], 7, 7)
    original.import_(export)
    assert original.placements() == {spy: (1 / 3, 3), gene: (7, 7)}
    (backup,) = original.paths.data.glob("sidecar-before-import-*")
    assert b"private" not in backup.read_bytes()
    original.close()
    backup.replace(original.paths.sidecar)
    assert original.open().placements()[spy] == (9, 9)


def test_edited_papers_count_with_or_without_the_rest(original, file_desk, spy):
    export = json.loads(original.export())
    next(row for row in export["papers"] if row["key"] == spy)["x"] = 8
    for name, content in (("whole", export), ("bare", {"papers": export["papers"]})):
        desk = file_desk(name)
        desk.import_(json.dumps(content))
        assert desk.placements() == {spy: (8, 3)}


def test_an_import_reaches_the_other_computer(laptop, desktop, spy):
    laptop.place(spy, 1, 1)
    export = laptop.export()
    laptop.place(spy, 2, 2)
    laptop.sync()
    desktop.sync()
    desktop.import_(export)
    desktop.sync()
    laptop.sync()
    assert laptop.placements() == desktop.placements() == {spy: (1, 1)}


def test_another_librarys_export_changes_nothing(original, file_desk):
    other = file_desk("other", planted_library(seed=9)[0])
    before = other.export()
    with pytest.raises(IsleError, match="None of this export's papers"):
        other.import_(original.export())
    assert other.export() == before
