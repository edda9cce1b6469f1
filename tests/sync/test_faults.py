"""Disks, processes, clocks and servers that fail."""

import os
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from tests.double import FAULTS, ZoteroDouble
from tests.libraries import planted_library
from tests.sync.desk import both_routes, is_quiet, map_notes, tagged
from zotero_isle.errors import IsleError
from zotero_isle.store import clock
from zotero_isle.store.errors import CannotSave, LibraryInUse, SidecarDamaged
from zotero_isle.store.sidecar import set_aside
from zotero_isle.sync import note_format


def fill_the_disk(desk, full=True):
    """SQLite then fails as on a full disk, whenever the file would have to grow."""
    sidecar = desk._stores.sidecar
    sidecar.rows("VACUUM")
    sidecar.rows(f"PRAGMA max_page_count = {1 if full else 10**9}")


def test_a_full_disk_refuses_a_drag_and_loses_nothing(laptop, fields, spy):
    laptop.place(spy, 3, 3)
    fill_the_disk(laptop)
    saved = {}
    with pytest.raises(CannotSave, match="is full"):
        for number, key in enumerate(fields["genetics"]):
            saved = laptop.placements()
            laptop.place(key, 5, number)
    assert laptop.restart().placements() == saved and spy in saved


def test_what_a_full_disk_refused_is_saved_once_there_is_room(laptop, double, fields):
    fill_the_disk(laptop)
    for number, key in enumerate(fields["genetics"]):
        with suppress(CannotSave):
            laptop.place(key, 5, number)
    written = len(double.written)
    with pytest.raises(CannotSave):
        laptop.sync()
    assert len(double.written) == written
    fill_the_disk(laptop, full=False)
    laptop.sync()
    assert len(laptop.restart().placements()) == 10 and is_quiet(double, laptop)


def test_a_damaged_sidecar_is_kept_and_the_note_restores_the_map(laptop, spy):
    laptop.place(spy, 3, 3)
    laptop.sync()
    laptop.close()
    path = laptop.paths.sidecar
    path.write_bytes(broken := path.read_bytes()[:9000])
    with pytest.raises(SidecarDamaged, match="move that file away"):
        laptop.open()
    assert set_aside(path).read_bytes() == broken
    laptop.open().sync()
    assert laptop.placements() == {spy: (3, 3)}


def test_a_second_process_is_turned_away_and_a_killed_one_loses_nothing(laptop, double, spy):
    laptop.close()
    script = f"""
from zotero_isle.sync.workspace import Source, Workspace
workspace = Workspace(Source(web=True))
for x in range(10**6):
    workspace.atlas().place({{"{spy}": (x, 0)}})
    workspace.save()
    print(x, flush=True)
"""
    environment = os.environ | {"ZOTERO_ISLE_HOME": str(laptop.home)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as child:
        try:
            answers = [child.stdout.readline() for _ in range(5)]
            with pytest.raises(LibraryInUse):
                laptop.open()
        finally:
            child.kill()
        last = int([*answers, *child.stdout][-1])
    assert laptop.open().placements()[spy] in ((last, 0), (last + 1, 0))


def test_a_clock_that_jumps_decides_nothing(laptop, desktop, double, monkeypatch, spy):
    for x, (desk, year) in enumerate([(laptop, 2099), (desktop, 1970), (laptop, 1971)]):
        wrong = type("Wrong", (), {"now": lambda _, year=year: datetime(year, 1, 1, tzinfo=UTC)})
        monkeypatch.setattr(clock, "datetime", wrong)
        desk.sync()
        desk.place(spy, x, 3)
        desk.sync()
    desktop.sync()
    assert laptop.placements() == desktop.placements() == {spy: (2, 3)}
    assert laptop.computers()[0].tags


@both_routes
@pytest.mark.parametrize("count", [0, 1, 2, 12, 99])
def test_a_crash_mid_write_duplicates_nothing(new_desk, double, library, monkeypatch, count):
    monkeypatch.setattr(note_format, "CHUNK_BYTES", 1000)
    desk = new_desk("new")
    desk.consent()
    desk.crash_after(count)
    desk.sync()
    assert tagged(library) == {key: {desk.tag_of(key)} for key in desk.papers}
    assert len(map_notes(library)) == len(desk.values["note"]["parts"]) > 1
    assert [batch.count for batch in desk.history()] == [30]
    assert not desk.questions() and not desk.atlas().inbox() and is_quiet(double, desk)


def test_a_crash_in_a_clean_is_finished_by_the_next(laptop, library, double):
    begun = laptop.begin(laptop.requests.clean())
    for operation in begun.operations[:10]:
        library.edit(operation.key, tags=[])
    assert is_quiet(double, laptop.restart())
    laptop.apply(laptop.requests.clean())
    assert not tagged(library) and not map_notes(library)


def faults_to_try():
    """Each request of a first sync meets one fault, or with ZOTERO_ISLE_EVERY_FAULT all of them."""
    for number in range(1, 100):
        names = list(FAULTS)
        every = os.environ.get("ZOTERO_ISLE_EVERY_FAULT")
        yield number, names if every else [names[number % len(names)]]


@pytest.mark.parametrize("mode", ["web", "local10"])
def test_a_fault_at_any_request_leaves_the_next_sync_right(new_desk, monkeypatch, mode):
    items, tried = planted_library(fields=2, each=3)[0], 0
    for number, names in faults_to_try():
        for name in names:
            with ZoteroDouble(mode, items) as double:
                desk = new_desk(f"{number} {name}", double.install(monkeypatch).source)
                double.faults.at(number, name, times=4)  # more than the client retries
                with suppress(IsleError):
                    desk.sync(yes=True)
                if len(double.requests) < number:
                    assert tried > 10
                    print(f"{tried} faults")
                    return
                double.faults.clear()
                desk.sync(yes=True)
                expected = {key: {desk.tag_of(key)} for key in desk.papers if desk.spot(key).region}
                assert tagged(double.library) == expected != {}, (number, name)
                assert len(map_notes(double.library)) == 1 and not desk.questions(), (number, name)
                desk.close()
                tried += 1
    raise AssertionError("a small sync took a hundred requests")
