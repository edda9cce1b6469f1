"""Slow work is done on a copy, and the map goes on changing meanwhile."""

import numpy as np

from tests.libraries import FIELDS, field_items
from zotero_isle import LibraryMap


class FieldVectors:
    """Stands in for the encoder: papers of one journal point the same way."""

    def of(self, papers):
        journals = [f"Journal of {field.title()}" for field in FIELDS]
        return np.eye(8, dtype=np.float32)[[journals.index(paper.venue) for paper in papers]]


def test_vectors_redraw_an_untouched_map_once(atlas, planted):
    before = atlas.positions()
    atlas.take(atlas.prepare(FieldVectors())())
    assert atlas.positions() != before
    restarted = LibraryMap(planted[0][::-1], state=atlas.state, vectors=None)
    restarted.take(restarted.prepare(FieldVectors())())
    assert restarted.positions() == atlas.positions()


def test_a_drag_during_the_redraw_wins_and_rearrange_is_offered(atlas, fields):
    prepared = atlas.prepare(FieldVectors())()
    atlas.place({fields["opera"][0]: (2.0, 2.0)})
    before = atlas.positions()
    atlas.take(prepared)
    assert atlas.positions() == before
    assert atlas.relations.vectors is not None
    assert atlas.scene()["offerRearrange"]
    atlas.rearrange()
    assert not atlas.scene()["offerRearrange"]


def test_work_on_papers_that_have_changed_since_is_brought_up_to_date(atlas, fields):
    expected, unexpected = field_items("opera", 2, seed=1)
    prepared = atlas.prepare(arriving=[expected])()
    atlas.update([unexpected])
    atlas.take(prepared)
    assert [paper.key for paper in atlas.relations.papers] == list(atlas.papers)
    atlas.update([expected])
    assert atlas.nearest(expected["key"], 1)[0].key in [*fields["opera"], unexpected["key"]]
