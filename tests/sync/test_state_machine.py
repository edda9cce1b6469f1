"""Two installations on one library, and a user who does anything to them in any order.

For a long run: ZOTERO_ISLE_RUNS=300 ZOTERO_ISLE_STEPS=50 pytest tests/sync/test_state_machine.py
"""

import os
import random
import shutil
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.double import ZoteroDouble
from tests.libraries import FIELDS, field_items, planted_library
from tests.sync.causality import Causality
from tests.sync.desk import Desk, map_notes, tagged, users_part
from zotero_isle.atlas.state import DOUBTED, SURE
from zotero_isle.errors import IsleError
from zotero_isle.zotero.writer import ApiWriter

desks, papers = st.integers(0, 1), st.integers(0, 999)
ANSWERS = {"tags-gone": "restore", "take-over": "yes", "note-incomplete": "trash"}


class TwoComputers(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        patch = self.stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr("secrets.randbelow", (seeded := random.Random(0)).randrange)
        patch.setattr("secrets.choice", seeded.choice)
        patch.setattr("secrets.token_hex", lambda size: seeded.randbytes(size).hex())
        web = ZoteroDouble("web", planted_library(fields=3, each=6)[0])
        self.library = web.library
        self.doubles = [web, ZoteroDouble("local10", library=self.library)]
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        self.desks = []
        for double in self.doubles:
            self.stack.enter_context(double).install(patch)
            self.desks.append(Desk(folder / double.mode, double.source))
            self.desks[-1].sync(yes=True)
        self.placements, self.delayed = Causality(), {}
        self.offline, self.removed, self.serial = set(), defaultdict(set), 0

    def pick(self, number, keys=None):
        if keys is None:
            keys = [key for key, item in self.library.items.items() if is_live_paper(item)]
        return list(keys)[number % len(keys)]

    def unique(self):
        self.serial += 1
        return self.serial

    @contextmanager
    def acting(self, number):
        """The user changes the map on one desk."""
        desk = self.desks[number]
        before = desk.placements()
        yield desk
        desk.save()
        self.placements.chose(number, before, desk.placements())

    @contextmanager
    def syncing(self, number):
        self.deliver(number)
        desk, theirs = self.desks[number], users_part(self.library.items)
        before, tags = desk.placements(), tagged(self.library)
        yield desk
        self.placements.heard(number, before, desk.placements())
        assert users_part(self.library.items) == theirs
        assert desk.computers()[0].tags or tagged(self.library) == tags

    @rule(field=st.sampled_from(list(FIELDS)[:4]), count=st.integers(1, 3))
    def import_papers(self, field, count):
        self.library.add(field_items(field, count, seed=self.unique()))

    @rule(paper=papers)
    def edit(self, paper):
        key = self.pick(paper)
        self.library.edit(key, extra=f"Read {self.unique()} times")
        self.library.add_tag(key, "read")

    @rule(paper=papers, erase=st.booleans())
    def trash(self, paper, erase):
        if sum(map(is_live_paper, self.library.items.values())) > 10:
            (self.library.erase if erase else self.library.trash)(self.pick(paper))

    @rule(paper=papers)
    def restore(self, paper):
        items = self.library.items
        if keys := [key for key, item in items.items() if item.get("deleted") and "title" in item]:
            self.library.restore(self.pick(paper, keys))

    @rule(one=papers, other=papers)
    def merge(self, one, other):
        survivor, loser = self.pick(one), self.pick(other)
        if survivor != loser and sum(map(is_live_paper, self.library.items.values())) > 10:
            self.library.merge(survivor, loser)
            self.placements.merged(survivor, loser)
            self.removed.pop(survivor, None)

    @rule(desk=desks, paper=papers, beside=papers)
    def drag(self, desk, paper, beside):
        with self.acting(desk) as desk:
            key, (x, y) = (
                self.pick(paper, desk.papers),
                desk.spot(self.pick(beside, desk.papers))[:2],
            )
            desk.place(key, *(point := (x + self.unique() * 1e-7, y)))
            assert desk.placements()[key] == point

    @rule(desk=desks, action=st.sampled_from(["undo", "undo", "redo"]))
    def undo(self, desk, action):
        with self.acting(desk) as desk:
            getattr(desk.atlas(), action)()

    @rule(desk=desks, paper=papers)
    def release(self, desk, paper):
        with self.acting(desk) as desk:
            if placed := [key for key in desk.placements() if key in desk.papers]:
                desk.atlas().release([self.pick(paper, placed)])

    @rule(desk=desks, paper=papers)
    def rename_region(self, desk, paper):
        desk = self.desks[desk]
        if desk.spot(key := self.pick(paper, desk.papers)).region:
            desk.rename(key, f"Region {self.unique()}")

    @rule(tag=papers)
    def rename_tag(self, tag):
        if self.settle() and (tags := self.live_tags()):
            key, old = self.pick(tag, tags)
            self.library.rename_tag(old, new := f"isle/Tag {self.unique()}")
            self.settle()
            assert new in self.library.tags(key)
            for desk in self.desks:
                assert new in {f"isle/{each.name}" for each in desk.atlas().all_regions.values()}

    @rule(tag=papers)
    def remove_tag(self, tag):
        if self.settle() and (tags := self.live_tags()):
            key, name = self.pick(tag, tags)
            self.library.remove_tag(key, name)
            regions = self.desks[0].atlas().all_regions.values()
            self.removed[key] |= {each.id for each in regions if f"isle/{each.name}" == name}
            self.settle()

    @rule()
    def delete_automatic_tags(self):
        self.library.delete_automatic_tags()

    @rule(desk=desks)
    def take_over(self, desk):
        self.desks[desk].take_over()

    @rule(desk=desks, lose=st.booleans())
    def copy_or_lose_a_sidecar(self, desk, lose):
        if self.settle():
            target, source = self.desks[desk], self.desks[1 - desk]
            with self.syncing(desk):
                target.close()
                target.paths.sidecar.unlink()
                if not lose:
                    shutil.copy(source.paths.sidecar, target.paths.sidecar)
                target.open().sync(accept=True)  # the two routes name the library differently

    @rule(desk=desks)
    def go_offline_or_online(self, desk):
        self.deliver(desk)
        self.offline ^= {desk}
        (self.doubles[desk].stop if desk in self.offline else self.doubles[desk].start)()

    @rule(desk=desks, after=st.integers(0, 5))
    def crash_mid_write(self, desk, after):
        if desk not in self.offline:
            with self.syncing(desk) as desk:
                desk.crash_after(after)

    @rule(desk=desks)
    def write_to_a_zotero_that_syncs_later(self, desk):
        """The other computer may do anything before it sees these tags and this note."""
        if desk not in self.offline:
            with self.syncing(desk) as writer:
                writer.pull()
                self.delayed[desk] = writer.begin(writer.plan())

    def deliver(self, number):
        if begun := self.delayed.pop(number, None):
            desk = self.desks[number]
            desk.finish(begun, ApiWriter(desk.remote).apply(begun.operations))

    @rule(desk=desks)
    def restart(self, desk):
        self.deliver(desk)
        desk = self.desks[desk]
        before = desk.atlas().state
        assert desk.restart().atlas().state == before

    @rule(desk=desks)
    def sync(self, desk):
        if desk in self.offline:
            with pytest.raises(IsleError):
                self.desks[desk].sync()
            return
        with self.syncing(desk) as desk:
            desk.sync()
            for question in desk.questions():
                desk.reply(question.id, ANSWERS[question.kind])

    @rule(desk=desks, field=st.sampled_from(list(FIELDS)[:4]))
    def an_import_moves_nothing(self, desk, field):
        if desk not in self.offline:
            self.sync(desk)
            before = self.desks[desk].atlas().positions()
            self.import_papers(field, 2)
            self.sync(desk)
            after = self.desks[desk].atlas().positions()
            assert len(after) == len(before) + 2 and before.items() <= after.items()

    @invariant()
    def a_removed_tag_stays_away(self):
        for key, ids in self.removed.items():
            regions = [desk.atlas().all_regions[id_] for desk in self.desks for id_ in ids]
            if key in self.library.items:
                assert {f"isle/{each.name}" for each in regions}.isdisjoint(self.library.tags(key))

    def live_tags(self):
        live = {key for key, item in self.library.items.items() if is_live_paper(item)}
        return [
            (k, tag)
            for k, tags in tagged(self.library).items()
            if k in live
            for tag in sorted(tags)
        ]

    def settle(self):
        """Sync both until they are quiet, if both are online."""
        if self.offline:
            return False
        self.deliver(0)
        self.deliver(1)
        for _ in range(6):
            before = self.library.dump(), [desk.values["clock"] for desk in self.desks]
            asked = any(desk.questions() for desk in self.desks)
            self.sync(0)
            self.sync(1)
            now = self.library.dump(), [desk.values["clock"] for desk in self.desks]
            if now == before and not asked and not any(desk.plan() for desk in self.desks):
                return True
        raise AssertionError("the two computers keep writing")

    def teardown(self):
        with self.stack:
            try:
                for desk in list(self.offline):
                    self.go_offline_or_online(desk)
                self.settle()
                self.check_agreement()
                self.check_clean()
            finally:
                for desk in self.desks:
                    desk.close()

    def check_agreement(self):
        one, other = self.desks
        assert one.placements() == other.placements()
        self.placements.check_final(one.placements())
        assert one.region_names() == other.region_names()
        assert one.computers()[0].tags != other.computers()[0].tags
        assert len(map_notes(self.library)) == 2
        self.a_removed_tag_stays_away()
        regions, refusals = one.atlas().all_regions, one.export().count('["refused"')
        untagged = 0
        for key in one.papers:
            spot = one.spot(key)
            assert other.spot(key)[:2] == pytest.approx(spot[:2], abs=1e-4)
            fitting = {f"isle/{regions[id_].name}" for id_ in (spot.region, spot.second) if id_}
            tags = tagged(self.library).get(key, set())
            assert tags <= (fitting if spot.confidence >= DOUBTED else set())
            untagged += bool(
                fitting and spot.confidence >= SURE and spot.review != "novel" and not tags
            )
        assert refusals or not untagged

    def check_clean(self):
        theirs, desk = users_part(self.library.items), self.desks[1]
        desk.lose_sidecar().pull()
        desk.apply(desk.requests.clean())
        assert not tagged(self.library) and not map_notes(self.library)
        assert users_part(self.library.items) == theirs


def is_live_paper(item):
    return item["itemType"] != "note" and not item.get("deleted")


TestTwoComputers = TwoComputers.TestCase
TestTwoComputers.settings = settings(
    max_examples=int(os.environ.get("ZOTERO_ISLE_RUNS", 6)),
    stateful_step_count=int(os.environ.get("ZOTERO_ISLE_STEPS", 25)),
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)
