import csv
import io
import json

import numpy as np

from zotero_isle import LibraryMap
from zotero_isle.atlas import exports


def is_inside(outline, x, y):
    crossings = 0
    for ring in outline:
        start = np.reshape(ring, (-1, 2))
        end = np.roll(start, 1, axis=0)
        spans = (start[:, 1] > y) != (end[:, 1] > y)
        (x0, y0), (x1, y1) = start[spans].T, end[spans].T
        crossings += (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)).sum()
    return crossings % 2 == 1


def test_a_coast_holds_its_own_papers_and_no_others(atlas, fields):
    atlas.place({fields["opera"][0]: (900.0, 900.0)})
    scene = json.loads(json.dumps(atlas.scene()))
    for x, y, own in zip(scene["x"], scene["y"], scene["region"], strict=True):
        inside = [n for n, r in enumerate(scene["regions"]) if is_inside(r["outline"], x, y)]
        assert inside == [own]


def test_a_patch_brings_the_old_scene_up_to_date(atlas, fields):
    def papers(scene):
        ids = [scene["regions"][n]["id"] for n in scene["region"]]
        rows = zip(scene["x"], scene["y"], scene["status"], ids, strict=True)
        return dict(zip(scene["keys"], rows, strict=True))

    old = atlas.scene()
    atlas.place({fields["opera"][0]: (2.0, 2.0)})
    patch, new = atlas.patch(atlas.take_changes().spots), atlas.scene()
    assert len(patch["keys"]) < len(old["keys"])
    assert papers(old) | papers(patch) == papers(new)
    assert (patch["regions"], patch["undo"]) == (new["regions"], "place")


def hostile_map():
    titles = ['=HYPERLINK("x")', "-1, +2", "<b>[a](b)</b> *c*", "1. Zwölf, 十二", ""]
    items = [{"key": f"KEY{n}", "itemType": "book", "title": t} for n, t in enumerate(titles)]
    atlas = LibraryMap(items)
    atlas.place({"KEY0": (-0.5, 0.25)})
    atlas.rename_region(atlas.spots["KEY0"].region, "@Spies # <i>")
    return atlas


def test_json_has_every_paper():
    papers = json.loads(exports.as_json(hostile_map()))["papers"]
    assert len(papers) == 5
    assert papers[0] == {
        "key": "KEY0",
        "title": '=HYPERLINK("x")',
        "x": -0.5,
        "y": 0.25,
        "region": "@Spies # <i>",
        "placed": True,
    }


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    rows = list(csv.DictReader(io.StringIO(exports.as_csv(hostile_map()))))
    assert [row["title"] for row in rows[:2]] == ['\'=HYPERLINK("x")', "'-1, +2"]
    assert (rows[0]["x"], rows[0]["region"]) == ("-0.5", "'@Spies # <i>")


def test_text_stays_text_in_markdown():
    lines = exports.as_markdown(hostile_map()).splitlines()
    assert r"## @Spies \# \<i\>" in lines
    assert {r"- \-1, +2", r"- 1\. Zwölf, 十二", "- Untitled"} <= set(lines)
