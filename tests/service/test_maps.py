import json

import pytest

from tests.libraries import field_items
from tests.service.harness import Listener, eventually
from zotero_isle.errors import IsleError
from zotero_isle.store.paths import Paths
from zotero_isle.zotero.source import Source


def positions(scene):
    return dict(zip(scene["keys"], zip(scene["x"], scene["y"], strict=True), strict=True))


def test_patches_keep_a_page_in_step(service, file, items):
    page = Listener(service.address)
    scene = service.call("scene")
    shown, key = positions(scene), items[0]["key"]
    service.call("place", placements={key: [0.123456789, 2]})
    service.call("leave-off", keys=[items[1]["key"]])
    file.write_text(json.dumps(items[:-1] + field_items("genetics", 2, seed=3)))
    eventually(lambda: page.of("notice"))

    now = service.call("scene")
    eventually(lambda: page.of("patch")[-1]["patch"]["revision"] >= now["revision"] - 1)
    for patch in (event["patch"] for event in page.of("patch")):
        if patch["revision"] > scene["revision"]:
            shown = {k: xy for k, xy in shown.items() if k not in patch["removed"]}
            shown |= positions(patch)
    assert shown.keys() == positions(now).keys()
    assert all(xy == pytest.approx(shown[k], abs=1e-3) for k, xy in positions(now).items())
    assert shown[key] == (0.123456789, 2)


def test_a_start_is_offered_once(service):
    assert not service.call("scene")["started"]
    assert service.call("start", by="topic")["patch"]["started"]
    assert service.call("scene")["started"]


def test_rearrange_is_kept_only_as_it_was_previewed(service, items):
    service.call("place", placements={items[0]["key"]: [0, 0], items[20]["key"]: [3, 3]})
    before = positions(service.call("scene"))
    preview = service.call("rearrange-preview")
    assert preview["moved"] and positions(service.call("scene")) == before
    service.call("rearrange-keep")
    assert positions(service.call("scene")) == positions(preview["scene"])

    service.call("rearrange-preview")
    service.call("undo")
    with pytest.raises(IsleError, match="Rearrange again"):
        service.call("rearrange-keep")


def test_a_collection_becomes_a_region_with_its_subcollections(serve, file, items):
    collections = [
        {"key": "INNER222", "name": "Inner", "parentCollection": "THESIS22"},
        {"key": "THESIS22", "name": "Thesis"},
    ]
    items[30]["collections"] = ["INNER222"]
    file.write_text(json.dumps({"items": items, "collections": collections}))
    service = serve(Source(file=file))
    service.call("make-region", collection="THESIS22")
    papers = json.loads(service.call("export", format="json")["text"])["papers"]
    placed = {paper["key"]: paper["region"] for paper in papers if paper["placed"]}
    assert placed == {item["key"]: "Thesis" for item in [*items[:8], items[30]]}


def test_a_named_map_has_placements_of_its_own(service, items):
    main = positions(service.call("scene"))
    thesis = service.call("create-map", name="Thesis", collection="THESIS22")["id"]
    assert len(service.call("scene", map=thesis)["keys"]) == 8
    service.call("place", map=thesis, placements={items[0]["key"]: [5, 5]})
    assert positions(service.call("scene")) == main
    similar = service.call("similar-outside", map=thesis, limit=1)["papers"]
    assert {paper["key"] for paper in similar} == {item["key"] for item in items[8:9]}


def test_teaching_ends_when_no_paper_is_left(service, items):
    keys = [item["key"] for item in items]
    asked = service.call("ask", skip=keys[1:])
    assert asked["paper"]["key"] == keys[0]
    service.call("answer", key=keys[0], region=asked["guesses"][0]["region"])
    assert service.call("explain", key=keys[0])["placed"]
    assert service.call("ask", skip=keys[1:])["paper"] is None


def test_an_empty_library_takes_its_first_papers(serve, tmp_path, items):
    path = tmp_path / "new.json"
    path.write_text("[]")
    service = serve(Source(file=path))
    assert service.call("scene")["keys"] == service.call("inbox")["papers"] == []
    path.write_text(json.dumps(items[:2]))
    assert len(eventually(lambda: service.call("scene")["keys"])) == 2


def test_a_damaged_sidecar_is_set_aside_only_when_the_user_says_so(serve, file):
    sidecar = Paths.of(Source(file=file).folder_name).sidecar
    sidecar.parent.mkdir(parents=True)
    sidecar.write_bytes(b"not a database" * 100)
    service = serve(Source(file=file), ready=False)
    (question,) = eventually(lambda: service.call("status")["questions"])
    assert sidecar.read_bytes().startswith(b"not a database")
    assert service.call("reply", id=question["id"], choice="yes")["phase"] == "ready"
    assert any(path.read_bytes().startswith(b"not a") for path in sidecar.parent.iterdir())


def test_strings_fall_back_to_english(service):
    strings = service.call("strings", locales=["../..", "xx-YY"])
    assert strings["locale"] == "en-US"
    assert "isle-map-canvas" in strings["messages"]
