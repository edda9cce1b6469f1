"""The service beside a Zotero: imports, writes, and drags meanwhile."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from tests.libraries import field_items
from tests.service.harness import Listener, StandInAddon, eventually
from zotero_isle.errors import IsleError
from zotero_isle.graph.relations import Relations
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.isle.default import Isle
from zotero_isle.service.client import Client
from zotero_isle.tagging import learner
from zotero_isle.zotero.errors import BusyError


def region_tags(double, key):
    return [tag for tag in double.library.tags(key) if tag.startswith("isle/")]


def settle(service):
    service.call("sync", yes=True)
    eventually(lambda: not service.call("status")["busy"])


@pytest.fixture
def with_addon(serve, zotero):
    """Zotero 9, which only the add-on can write to."""
    double = zotero("local9")
    service = serve(double.source, for_addon=True)
    return double, service, StandInAddon(service.address, double.library)


def test_nothing_is_written_before_a_start_and_a_yes(with_addon, items):
    double, service, addon = with_addon
    service.call("start", by="topic")
    (question,) = eventually(lambda: service.call("status")["questions"])
    assert question["kind"] == "first-write" and question["details"][0].startswith("isle/")
    assert not addon.of("write")

    service.call("reply", id=question["id"], choice="yes")
    eventually(lambda: double.library.notes() and region_tags(double, items[0]["key"]))


def test_an_import_is_placed_and_tagged_with_the_map_closed(with_addon):
    double, service, addon = with_addon
    settle(service)
    (key,) = double.library.add(field_items("genetics", 1, seed=5))
    service.call("changed", keys=[key])
    tags = eventually(lambda: region_tags(double, key))
    assert tags == [f"isle/{service.call('paper', key=key)['region']['name']}"]
    assert eventually(lambda: addon.of("notice"))[0]["keys"] == [key]
    assert service.call("inbox")["keys"] == [key]


def test_the_add_on_lists_the_library_in_place_of_the_api(with_addon):
    double, service, _ = with_addon
    settle(service)
    double.requests.clear()
    papers = service.call("status")["papers"]
    double.library.add(field_items("genetics", 1, seed=5))
    service.call("changed")
    eventually(lambda: service.call("status")["papers"] == papers + 1)
    assert not [r for r in double.requests if r.path.endswith("items/top") and "format" in r.query]


def test_a_large_import_is_one_batch_with_one_notice(with_addon, monkeypatch):
    double, service, addon = with_addon
    settle(service)
    monkeypatch.setattr("zotero_isle.service.pulling.BATCH_SECONDS", 600)
    batches = len(service.call("history")["batches"])
    for part in range(3):
        service.call("changed", keys=double.library.add(field_items("genetics", 30, seed=part + 1)))
        eventually(lambda part=part: service.call("status")["papers"] == 66 + 30 * part)
    service.library.pulling.jobs[1].within()  # the import has gone quiet

    eventually(lambda: len(service.call("history")["batches"]) > batches)
    settle(service)
    assert [notice["count"] for notice in addon.of("notice")] == [90]
    assert len(service.call("history")["batches"]) == batches + 1


def test_a_write_that_zotero_quit_in_is_finished_when_it_is_back(serve, zotero, items):
    class Quitting(StandInAddon):
        def write(self, operations):
            super().write(operations[:10])
            raise IsleError("Zotero quits, and never answers.")

    double = zotero("local9")
    service = serve(double.source, for_addon=True)
    Quitting(service.address, double.library)
    with pytest.raises(IsleError, match="stopped answering"):
        service.call("sync", yes=True)
    assert 0 < sum(bool(region_tags(double, item["key"])) for item in items) < len(items)

    StandInAddon(service.address, double.library)
    eventually(lambda: all(region_tags(double, item["key"]) for item in items))
    settle(service)
    assert {len(region_tags(double, item["key"])) for item in items} == {1}
    assert len(double.library.notes()) == 1


def test_the_item_being_edited_waits(with_addon, items):
    double, service, _ = with_addon
    eventually(lambda: service.call("status")["addon"])
    service.call("editing", key=(key := items[0]["key"]))
    settle(service)
    assert not region_tags(double, key)
    service.call("editing", key=None)
    eventually(lambda: region_tags(double, key))


def test_zotero_is_left_alone_while_the_addon_reports_nothing(with_addon):
    double, service, _ = with_addon
    settle(service)
    eventually(lambda: not any(job.pending or job.busy for job in service.library.pulling.jobs))
    eventually(lambda: not any(job.pending or job.busy for job in service.library.writing.jobs))
    assert not double.written


@pytest.mark.parametrize("mode", ["local10", "web"])
def test_without_the_addon_it_watches_by_itself(serve, zotero, mode):
    double = zotero(mode)
    settle(serve(double.source))
    (key,) = double.library.add(field_items("genetics", 1, seed=5))
    eventually(lambda: region_tags(double, key))


def test_the_map_outlasts_zotero_and_catches_up(serve, zotero, items, monkeypatch):
    monkeypatch.setattr("zotero_isle.service.pulling.RETRY_SECONDS", {"zotero-closed": 0.05})
    double = zotero()
    service = serve(double.source)
    settle(service)
    double.stop()
    assert eventually(lambda: service.call("status")["error"])["code"] == "zotero-closed"
    region = service.call("paper", key=items[0]["key"])["region"]["id"]
    service.call("rename-region", region=region, name="Spies")
    double.start()
    eventually(lambda: region_tags(double, items[0]["key"]) == ["isle/Spies"])
    assert service.call("status")["error"] is None


@pytest.mark.parametrize("mode", ["web", "local9"])
def test_a_failed_pull_is_tried_again_whoever_asked_for_it(serve, zotero, monkeypatch, mode):
    monkeypatch.setattr("zotero_isle.service.pulling.THOROUGH_SECONDS", 0.1)
    double = zotero(mode)
    service = serve(double.source)
    if not double.web:
        StandInAddon(service.address, double.library)
    settle(service)
    workspace = service.library.workspace
    fetch = workspace.fetch

    def fail_once(*options):
        if not threading.current_thread().name.startswith("AnyIO"):  # not the request's own
            return fetch(*options)
        del workspace.fetch
        service.library.pulling.soon()
        raise BusyError("Zotero is busy.")

    workspace.fetch = fail_once
    with pytest.raises(IsleError, match="busy"):
        service.call("sync")
    eventually(lambda: not service.call("status")["error"])


def test_a_refused_dialog_does_not_come_back_unasked(serve, zotero, items):
    double = zotero()
    double.dialog = "deny"
    service = serve(double.source)
    service.call("start", by="topic")
    eventually(lambda: service.call("status")["questions"])
    service.call("reply", id="first-write", choice="yes")
    eventually(lambda: service.call("status")["error"])
    service.call("place", placements={items[0]["key"]: [0, 0]})
    service.library.writing.jobs[1].within()
    eventually(lambda: not service.call("status")["busy"])
    assert double.dialogs == 1


def test_switching_tagging_off_stops_a_long_write(serve, zotero, items, monkeypatch):
    monkeypatch.setattr("zotero_isle.service.writing.BATCH", 2)
    double = zotero("web")
    service = serve(double.source)
    service.call("start", by="topic")
    eventually(lambda: service.call("status")["questions"])
    double.between_objects = lambda _: service.call("set-settings", tagging=False)
    service.call("reply", id="first-write", choice="yes")
    eventually(lambda: double.written and not service.call("status")["busy"])
    assert sum(bool(region_tags(double, item["key"])) for item in items) <= 2


def test_what_the_user_asks_for_is_there_on_return(with_addon, items):
    double, service, _ = with_addon
    keys = [item["key"] for item in items[:3]]
    assert service.call("tag-papers", keys=keys, tag="to <read>")["written"] == 3
    assert double.library.tags(keys[0]) == ["to <read>"]
    service.call("make-collection", keys=keys, name="Chapter 2")
    assert "Chapter 2" in service.call("records")["collectionNames"].values()


def test_a_group_opens_when_it_is_named(serve, zotero):
    double = zotero()
    double.add_group(77, "Lab", field_items("opera", 5))
    service = serve(double.source)
    page = Listener(service.address)
    eventually(lambda: service.call("status", library="group:77")["phase"] == "ready")
    assert len(service.call("scene", library="group:77")["keys"]) == 5
    assert len(service.call("scene")["keys"]) == 36
    eventually(lambda: any(event["library"] == "group:77" for event in page.events))


class Stall:
    """Holds up the first to call it."""

    def __init__(self):
        self.reached, self._over = threading.Event(), threading.Event()

    def __call__(self, *_, **__):
        if not self.reached.is_set():
            self.reached.set()
            self._over.wait()

    def drag_meanwhile(self, service, key):
        answers = []
        drag = threading.Thread(
            target=lambda: answers.append(service.call("place", placements={key: [0.5, 0.5]}))
        )
        try:
            assert self.reached.wait(30)
            drag.start()
            drag.join(30)
            return bool(answers)
        finally:
            self._over.set()


def test_a_drag_does_not_wait_for_a_pull(with_addon, items):
    double, service, _ = with_addon
    settle(service)
    double.faults.before(1, stall := Stall())
    service.call("changed")
    assert stall.drag_meanwhile(service, items[0]["key"])


def test_a_drag_does_not_wait_for_a_large_import(with_addon, items, monkeypatch):
    double, service, _ = with_addon
    settle(service)
    novelty, stall = Relations.novelty, Stall()
    monkeypatch.setattr(Relations, "novelty", lambda *arguments: stall() or novelty(*arguments))
    service.call("changed", keys=double.library.add(field_items("opera", 40)))
    assert stall.drag_meanwhile(service, items[0]["key"])


def test_a_drag_does_not_wait_for_a_write(with_addon, items):
    _, service, addon = with_addon
    settle(service)
    stall, write = Stall(), addon.write
    addon.write = lambda operations: (stall(), write(operations))[1]
    service.call("place", placements={items[1]["key"]: [2, 2]})
    assert stall.drag_meanwhile(service, items[0]["key"])


def test_a_drag_does_not_wait_for_a_refit(service, items, monkeypatch):
    monkeypatch.setattr(Isle, "refit", stall := Stall())
    service.call("place", placements={items[1]["key"]: [2, 2]})
    assert stall.drag_meanwhile(service, items[0]["key"])


def test_questions_that_come_while_labels_are_learned_share_that_work(service, items, monkeypatch):
    made, real, askers = [], learner.Predictor, 4
    all_asked, tagger = threading.Barrier(askers), service.library.learning.tagger

    def ask_together():
        all_asked.wait(30)
        return tagger()

    def learn_slowly(*given):
        made.append(1)
        time.sleep(0.2)
        return real(*given)

    monkeypatch.setattr(service.library.learning, "tagger", ask_together)
    monkeypatch.setattr(learner, "Predictor", learn_slowly)
    with ThreadPoolExecutor(askers) as pool:
        ask = partial(Client(service.address).call, "suggestions", key=items[9]["key"])
        answers = [future.result() for future in [pool.submit(ask) for _ in range(askers)]]
    assert answers == answers[:1] * askers and len(made) == 1


@pytest.fixture
def slow_encoder(monkeypatch):
    stall, done = Stall(), []

    def vectors(_, papers):
        rows = np.random.default_rng(0).normal(size=(len(papers), 16)).astype(np.float32)
        return rows / np.linalg.norm(rows, axis=1, keepdims=True)

    monkeypatch.setattr(TextVectors, "ready", lambda *_: bool(done))
    monkeypatch.setattr(TextVectors, "fill", lambda *_: stall() or done.append(1) or True)
    monkeypatch.setattr(TextVectors, "of", vectors)
    return stall


def test_vectors_that_come_after_a_drag_only_offer_rearrange(slow_encoder, service, items):
    before = service.call("place", placements={items[0]["key"]: [0.5, 0.5]}) and service.call(
        "scene"
    )
    assert slow_encoder.drag_meanwhile(service, items[0]["key"])
    eventually(lambda: service.call("status")["hasVectors"])
    after = service.call("scene")
    assert after["offerRearrange"] and after["x"] == pytest.approx(before["x"], abs=0.02)


def test_vectors_redraw_an_untouched_map(slow_encoder, service):
    before = service.call("scene")
    slow_encoder._over.set()
    eventually(lambda: service.call("status")["hasVectors"])
    after = service.call("scene")
    assert after["x"] != before["x"] and not after["offerRearrange"]
