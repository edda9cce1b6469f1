import pytest

from tests.libraries import field_items
from zotero_isle.store import cache


def our_tags(double):
    tags = (double.library.tags(key) for key in double.library.items)
    return [tag for each in tags for tag in each if tag.startswith("isle/")]


@pytest.mark.parametrize(("mode", "options"), [("local10", []), ("web", ["--web"])])
def test_sync_writes_once_and_clean_takes_it_back(isle, zotero, items, mode, options):
    double = zotero(mode)
    double.library.add_tag(items[0]["key"], "mine")

    assert isle("sync", "--yes", *options).status == 0
    assert len(our_tags(double)) >= 30
    assert len(double.library.notes()) == 1

    double.written.clear()
    assert "Wrote 0 changes" in isle("sync", *options).out
    assert not double.written

    assert isle("clean", *options).status == 0
    assert not our_tags(double)
    assert not double.library.notes()
    assert double.library.tags(items[0]["key"]) == ["mine"]


def test_the_first_write_is_previewed_and_waits_for_a_yes(isle, zotero):
    double = zotero()
    dry = isle("sync", "--dry-run", "--yes")
    assert dry.status == 0
    assert "isle/" in dry.out

    unanswered = isle("sync")
    assert unanswered.failed_with("--yes")
    assert "keywords" in unanswered.out
    assert isle("sync", typed="n\n").status == 0
    assert not double.written

    assert isle("sync", typed="what?\ny\n").status == 0
    assert our_tags(double)


def test_a_damaged_cache_costs_only_a_new_pull(isle, zotero, tmp_path):
    double = zotero()
    isle("sync", "--yes")
    before = isle.papers()
    (mirror,) = tmp_path.rglob(cache.FILE_NAME)
    mirror.write_bytes(mirror.read_bytes()[:6000])
    double.written.clear()
    assert isle("sync").status == 0
    assert isle.papers() == before and before.keys().isdisjoint(double.written)
    assert len(double.library.notes()) == 1


def test_a_later_sync_tags_an_import_and_moves_nothing_else(isle, zotero):
    double = zotero()
    isle("sync", "--yes")
    before = isle.papers()
    (key,) = double.library.add(field_items("genetics", 1, seed=7))

    assert "1 new" in isle("sync").out
    after = isle.papers()
    assert double.library.tags(key) == [f"isle/{after.pop(key)['region']}"]
    assert after == before


def test_a_batch_is_undone_from_the_history(isle, zotero):
    double = zotero()
    isle("sync", "--yes")
    number = isle("history").out.split()[0]
    assert isle("history", "--undo", number).status == 0
    assert not our_tags(double)
    assert "(undone)" in isle("history").out


def test_a_group_is_mapped_without_writing_until_that_is_switched_on(isle, zotero, items):
    double = zotero("web")
    group = double.add_group(77, "Lab Reading", items)
    options = ["--web", "--group", "lab reading"]
    assert "--group-writes" in isle("sync", "--yes", *options).out
    assert not double.written

    isle("settings", "--group-writes", *options)
    isle("sync", "--yes", *options)
    assert len(group.notes()) == 1
    assert not double.library.notes()


def test_a_library_that_is_suddenly_another_needs_accepting(isle, zotero):
    double = zotero()
    isle("sync", "--yes")
    double.swap_database(field_items("opera", 5))
    assert isle("sync").failed_with("--accept-library")
    assert "5 papers" in isle("sync", "--accept-library").out


def test_a_script_learns_that_a_question_holds_the_writes_back(isle, zotero):
    double = zotero("web")
    isle("sync", "--web", "--yes")
    double.library.trash(*double.library.notes())
    assert isle("sync", "--web", "--yes").failed_with("in a terminal")


def test_the_map_is_usable_while_zotero_is_closed(isle, zotero, items):
    double = zotero()
    isle("sync", "--yes")
    double.stop()
    placed = isle("place", items[0]["key"], 0.5, 0.5)
    assert (placed.status, "last read" in placed.err) == (0, True)
    assert "1 paper placed" in isle("status").out


def closed(double, _):
    double.stop()


def api_off(double, _):
    double.local_api = False


def wrong_key(_, monkeypatch):
    monkeypatch.setenv("ZOTERO_API_KEY", "WrongKey234")


def read_only_key(double, _):
    double.access["write"] = False


def denied(double, _):
    double.dialog = "deny"


@pytest.mark.parametrize(
    ("mode", "trouble", "advice"),
    [
        ("local10", closed, "start it"),
        ("local10", api_off, "Settings"),
        ("local10", denied, "Always Allow"),
        ("local9", None, "zotero-isle install"),
        ("web", wrong_key, "zotero-isle login"),
        ("web", read_only_key, "write access"),
        ("web", closed, "network"),
    ],
)
def test_each_known_failure_is_one_sentence(isle, zotero, monkeypatch, mode, trouble, advice):
    double = zotero(mode)
    if trouble:
        trouble(double, monkeypatch)
    options = ["--web"] * double.web
    ran = isle("sync", "--yes", *options)
    assert ran.failed_with(advice)
    assert double.key not in ran.err and "WrongKey234" not in ran.err
    if trouble is not denied:
        doctor = isle("doctor", *options)
        assert (doctor.status, doctor.out.count(advice)) == (1, 1)


def test_the_doctor_passes_a_healthy_library(isle, zotero):
    zotero()
    isle("sync", "--yes")
    doctor = isle("doctor")
    assert (doctor.status, "PROBLEM" in doctor.out) == (0, False)


def test_login_keeps_a_key_that_works_and_no_other(isle, zotero, monkeypatch):
    double, kept = zotero("web"), []
    monkeypatch.setattr("keyring.set_password", lambda *entry: kept.append(entry[-1]))
    assert isle("login", typed="WrongKey234\n").failed_with("API key")
    assert isle("login", typed=f" {double.key}\r\n").status == 0
    assert kept == [double.key]
