import pytest
from playwright.sync_api import expect

from tests.service.harness import eventually


def placed(page):
    scene = page.service.call("scene")
    return {key for key, status in zip(scene["keys"], scene["status"], strict=True) if status == 1}


def region_of(page, key):
    return page.service.call("paper", key=key)["region"]


def names(page):
    return {region["name"] for region in page.service.call("scene")["regions"]}


def test_a_dragged_paper_stays_where_it_is_dropped_until_undone_or_released(page, world):
    key = page.in_the_clear(world.fields["genetics"])
    before, target = (
        page.spot(key),
        page.name_of(region_of(page, world.fields["glaciers"][0])["id"]),
    )
    page.drag(page.dot(key), target)
    expect(page.toast).to_contain_text("moved.")
    assert placed(page) == {key}
    assert page.dot(key) == pytest.approx(target, abs=1)
    scene = page.service.call("scene")
    drawn = page.js(
        "Object.fromEntries(isle.page.scene.keys.map(k => [k, isle.stage.locate(k).x]))"
    )
    assert drawn == pytest.approx(dict(zip(scene["keys"], scene["x"], strict=True)))

    page.keyboard.press("Control+z")
    expect(page.toast).to_contain_text("Undid the placement")
    assert page.spot(key) == before
    page.press("Redo")
    expect(page.toast).to_contain_text("Redid")
    page.js("key => isle.page.select([key])", key)
    page.mouse.click(*page.dot(key), button="right")
    page.tab.get_by_role("menuitem", name="Release").click()
    expect(page.toast).to_contain_text("Released")
    assert not placed(page)


def test_escape_and_dragging_the_water_place_nothing(page, world):
    key = page.in_the_clear(world.fields["genetics"])
    x, y = page.dot(key)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 60, y)
    page.keyboard.press("Escape")
    page.mouse.up()
    page.drag((8, 300), (58, 320))
    assert page.dot(key) == pytest.approx([x + 50, y + 20], abs=1)
    assert not placed(page)


def test_a_lasso_selects_papers_that_move_together_and_become_a_region(page, world):
    page.lasso(world.fields["phonology"])
    chosen = page.js("isle.page.selection")
    assert set(world.fields["phonology"]) <= set(chosen) and len(chosen) < 48
    page.press("Close", page.panel)
    x, y = page.dot(chosen[0])
    page.drag((x, y), (x + 20, y))
    expect(page.toast).to_contain_text(f"{len(chosen)} papers placed")
    assert placed(page) == set(chosen)
    page.mouse.click(*page.dot(chosen[0]), button="right")
    page.tab.get_by_role("menuitem", name="Make a region").click()
    page.name_it("Sounds")
    eventually(lambda: "Sounds" in names(page))


def test_an_island_moves_by_its_name_and_is_renamed_merged_and_split(page, world):
    key = world.fields["glaciers"][0]
    region, other = region_of(page, key), region_of(page, world.fields["genetics"][0])
    (x, y), before = page.name_of(region["id"]), page.dot(key)
    page.drag((x, y), (x + 30, y + 10))
    expect(page.toast).to_contain_text("Region moved")
    assert page.dot(key) == pytest.approx([before[0] + 30, before[1] + 10], abs=1)
    assert not placed(page)

    page.press("List")
    page.press(region["name"], page.panel)
    page.press("Rename")
    page.name_it("Ice")
    expect(page.panel.get_by_role("heading", name="Ice", exact=True)).to_be_visible()
    page.press("Merge")
    page.press(other["name"], page.tab.get_by_role("dialog"))
    expect(page.panel.get_by_role("heading", name=other["name"])).to_be_visible()
    merged = names(page)
    page.press("Split")
    expect(page.toast).to_contain_text("Region split")
    assert "Ice" not in merged and len(names(page)) > len(merged)


def test_rearrange_changes_nothing_until_it_is_kept(page, world):
    corners = [(0, 0), (0, 1), (1, 0), (1, 1)]
    seeds = {keys[1]: corner for keys, corner in zip(world.fields.values(), corners, strict=True)}
    page.service.call("place", placements=seeds)
    before = page.service.call("scene")["x"]
    for choice in ("Cancel", "Keep"):
        page.press("Rearrange")
        expect(page.tab.locator("#banner")).to_contain_text("would move")
        previewed = page.js("[...isle.page.scene.x]")
        assert page.service.call("scene")["x"] == before != previewed
        page.press(choice)
    expect(page.toast).to_contain_text("Rearranged")
    assert page.service.call("scene")["x"] == pytest.approx(previewed, abs=1e-3)


def test_a_paper_is_found_and_placed_with_the_keyboard_alone(page):
    page.keyboard.press("Enter")
    (first,) = page.js("isle.page.selection")
    page.keyboard.press("ArrowRight")
    (key,) = page.js("isle.page.selection")
    before = page.spot(key)
    assert before["x"] > page.spot(first)["x"]
    expect(page.tab.locator("#spoken")).to_contain_text(
        page.service.call("paper", key=key)["title"]
    )
    for press in ("m", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(press)
    eventually(lambda: placed(page) == {key})
    assert page.spot(key)["y"] > before["y"]
    expect(page.panel).to_contain_text("You placed it here")


def test_teach_skips_and_places_the_paper_that_it_offers(page):
    page.press("Teach")
    page.wait_for("isle.page.selection.length")
    (skipped,) = page.js("isle.page.selection")
    page.press("Skip")
    page.wait_for(f"isle.page.selection[0] !== '{skipped}'")
    (key,) = page.js("isle.page.selection")
    page.panel.locator(".answers button").first.click()
    page.wait_for(f"isle.page.selection[0] !== '{key}'")
    assert placed(page) == {key}


def test_a_collection_gets_a_map_of_its_own(page, world):
    page.tab.locator(".maps").click()
    page.tab.get_by_role("menuitem", name="Map a collection").click()
    page.press("Shelf", page.tab.get_by_role("dialog"))
    expect(page.tab.locator(".count")).to_have_text("46 papers")
    page.choose("Shelf", "Similar papers outside")
    listed = page.panel.locator("[data-key]").first.get_attribute("data-key")
    assert listed in world.fields["espionage"][:2]
    page.choose("Shelf", "Delete this map")
    page.press("Delete")
    expect(page.tab.locator(".maps")).not_to_contain_text("Shelf")
    assert len(page.service.call("maps")["maps"]) == 1
