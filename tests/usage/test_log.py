import json

import pytest

from zotero_isle.errors import IsleError
from zotero_isle.library.paper import Paper
from zotero_isle.usage import log as usage_log
from zotero_isle.usage.features import View
from zotero_isle.usage.log import LONG_PAUSE, MOST_DOCUMENTS, UsageLog


def back_and_forth(keys, start=0, edited=""):
    return [View(key, start + 200 * n, 190, key in edited) for n, key in enumerate(keys * 3)]


@pytest.fixture
def store():
    return {"settings": "not ours"}


@pytest.fixture
def log(store):
    log = UsageLog(store)
    log.turn(True)
    return log


def others(log, key):
    return [link.other for link in log.used_with(key)]


def test_nothing_is_recorded_while_it_is_off():
    store = {}
    UsageLog(store).record(back_and_forth("AB"))
    assert store == {}


def test_papers_read_in_turn_are_linked_and_a_glance_is_not(log):
    log.record([*back_and_forth("AB"), View("C", 2400, 4)])
    (link,) = log.used_with("A")
    assert (link.other, link.kind, link.confirmed) == ("B", "common", False)
    assert 0.8 < link.strength < 1
    assert log.read_keys() == {"A", "B"}


def test_a_reference_has_a_direction(log):
    log.record(back_and_forth("AB", edited="B"))
    assert [log.used_with(key)[0].kind for key in "AB"] == ["informed", "consulted"]


def test_each_shared_task_strengthens_a_link(log):
    log.record(back_and_forth("AB"))
    once = log.strengths()["A", "B"]
    assert log.record(back_and_forth("AB", start=90_000))
    assert log.strengths()["A", "B"] == pytest.approx(1 - (1 - once) ** 2)


@pytest.mark.parametrize("start", [1190 + LONG_PAUSE + 1, -90_000])
def test_a_long_pause_or_a_jump_of_the_clock_ends_a_task(log, start):
    assert not log.record(back_and_forth("AB"))
    assert log.record(back_and_forth("CD", start))
    assert log.strengths().keys() == {("A", "B"), ("C", "D")}


def test_the_user_can_end_a_task(log):
    log.record(back_and_forth("AB"))
    log.new_task()
    log.new_task()
    log.record(back_and_forth("CD", start=1200))
    assert (log.task_count, others(log, "A")) == (2, ["B"])


def test_the_record_is_bounded(log, monkeypatch):
    monkeypatch.setattr(usage_log, "MOST_TASKS", 2)
    log.record(View(str(n), n * 10, 10) for n in range(MOST_DOCUMENTS * 5))
    assert log.task_count == 3  # and the open one


def test_a_verdict_overrules_the_classifier_until_it_is_withdrawn(log):
    log.record(back_and_forth("AB"))
    log.judge("B", "A", False)
    log.judge("Z", "A", True)
    assert [link[1:] for link in log.used_with("A")] == [("Z", "common", 1.0, True)]
    log.judge("A", "B", None)
    assert others(log, "A") == ["Z", "B"]


def test_links_and_verdicts_follow_a_merge(log, store):
    log.record(back_and_forth("ABC", edited="A"))
    log.judge("A", "B", True)
    merged = UsageLog(store, [Paper("Z", replaces=("A",))])
    assert merged.used_with("Z")[0] == ("Z", "B", "consulted", 1.0, True)
    assert (others(merged, "Z"), others(merged, "A")) == (["B", "C"], [])
    assert others(UsageLog(store, [Paper("B", replaces=("A",))]), "B") == ["C"]


def test_it_is_stored_as_json_and_forgotten_whole(log, store):
    log.record(back_and_forth(["FIRST", "SECOND"]))
    log.judge("FIRST", "SECOND", True)
    assert UsageLog(json.loads(json.dumps(store))).links() == log.links() != []
    log.forget()
    assert store == {"settings": "not ours", "usage": {"format": 1, "on": True, "task": 0}}


def test_a_newer_record_is_left_alone():
    with pytest.raises(IsleError, match="newer"):
        UsageLog({"usage": {"format": 2}})
