"""Whatever is done to a map, in whatever order, placed papers stay and the map is calm."""

from contextlib import suppress

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.libraries import planted_library
from zotero_isle import LibraryMap
from zotero_isle.atlas.state import MapState, placement
from zotero_isle.errors import IsleError

ITEMS = planted_library(fields=3, each=8)[0]
items = st.sampled_from(ITEMS)
points = st.tuples(st.floats(-2, 3), st.floats(-2, 3))


class OneMap(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.atlas = LibraryMap(ITEMS[::2])
        self.placed, self.saved = {}, MapState({}, {})
        self.atlas.positions()

    def region(self, index):
        regions = self.atlas.regions()
        return regions[index % len(regions)].id if regions else "none"

    def undoably(self, action):
        before = dict(self.atlas.spots)
        with suppress(IsleError):
            if action():
                after = dict(self.atlas.spots)
                self.atlas.undo()
                assert self.atlas.spots == before
                self.atlas.redo()
                assert self.atlas.spots == after

    @rule(item=items, point=points)
    def drag(self, item, point):
        self.undoably(lambda: self.atlas.place({item["key"]: point}))
        if item["key"] in self.atlas.papers:
            self.placed[item["key"]] = point

    @rule(item=items)
    def release(self, item):
        self.undoably(lambda: self.atlas.release([item["key"]]))
        if item["key"] in self.atlas.papers:
            self.placed.pop(item["key"], None)

    @rule()
    def rearrange(self):
        self.undoably(self.atlas.rearrange)

    @rule(one=st.integers(0, 9), other=st.integers(0, 9), name=st.sampled_from("ABa"))
    def edit_regions(self, one, other, name):
        self.undoably(lambda: self.atlas.rename_region(self.region(one), name))
        self.undoably(lambda: self.atlas.merge_regions(self.region(one), self.region(other)))
        self.undoably(lambda: self.atlas.split_region(self.region(other)))

    @rule(arriving=st.lists(items, max_size=4), leaving=st.lists(items, max_size=2))
    def change_the_library(self, arriving, leaving):
        before = self.atlas.positions()
        self.atlas.update(arriving)
        self.atlas.remove(item["key"] for item in leaving)
        self.atlas.refit()
        assert all(before.get(key, xy) == xy for key, xy in self.atlas.positions().items())

    @rule()
    def restart(self):
        before = self.atlas.positions()
        self.atlas = LibraryMap(self.atlas.papers.values(), state=self.atlas.state)
        assert self.atlas.positions() == before

    @invariant()
    def placed_papers_stay(self):
        spots = self.atlas.spots
        assert {key: placement(spot) for key, spot in spots.items() if spot.placed} == self.placed

    @invariant()
    def regions_are_known_and_their_names_differ(self):
        regions = self.atlas.all_regions
        assert {spot.region for spot in self.atlas.spots.values()} <= {None, *regions}
        assert len({region.name.casefold() for region in regions.values()}) == len(regions)

    @invariant()
    def the_changes_add_up_to_the_state(self):
        changes = self.atlas.take_changes()
        self.saved.spots.update(changes.spots)
        self.saved.regions.update(changes.regions)
        assert {k: spot for k, spot in self.saved.spots.items() if spot} == self.atlas.spots
        assert self.saved.regions == self.atlas.all_regions


TestOneMap = OneMap.TestCase
TestOneMap.settings = settings(max_examples=12, stateful_step_count=15)
