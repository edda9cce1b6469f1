from playwright.sync_api import expect

from tests.browser.conftest import MARKUP
from tests.libraries import field_items
from tests.service.harness import eventually


def tagged(world, prefix):
    keys = [key for field in world.fields.values() for key in field]
    return {key for key in keys if any(tag.startswith(prefix) for tag in world.library.tags(key))}


def test_the_first_write_is_previewed_and_waits_for_a_yes(page, world):
    page.press("Review", page.tab.locator("#banner"))
    expect(page.panel).to_contain_text("isle/")
    assert not tagged(world, "isle/")
    page.panel.locator(".primary").click()
    eventually(lambda: len(tagged(world, "isle/")) > 48)
    expect(page.panel).to_be_hidden()


def test_a_selection_is_tagged_and_the_history_undoes_it(page, world):
    page.tab.get_by_role("searchbox").fill("journal of genetics")
    page.press("Select all")
    page.press("More", page.panel)
    page.tab.get_by_role("menuitem", name="Tag").click()
    page.name_it("thesis")
    expect(page.toast).to_contain_text("24 papers tagged")
    assert tagged(world, "thesis") == set(world.fields["genetics"])
    page.choose("More", "Written to Zotero")
    page.press("Undo", page.panel.locator(".batch", has_text="thesis"))
    expect(page.panel).to_contain_text("Undone")
    assert not tagged(world, "thesis")


def test_a_paper_that_lacks_a_tag_gets_it_in_one_press(page, world):
    key = world.fields["glaciers"][0]
    page.choose("More", "lack a tag")
    page.press("ice", page.tab.get_by_role("dialog"))
    page.press("Add", page.panel.locator(f".entry:has([data-key='{key}'])"))
    eventually(lambda: f"ice {MARKUP}" in world.library.tags(key))


def test_arrivals_wait_in_the_inbox_and_strangers_are_offered_a_region(page, world):
    (familiar,), strangers = field_items("genetics", 1, seed=5), field_items("opera", 6)
    world.library.add([familiar, *strangers])
    page.service.call("changed")
    page.press("Review", page.toast)
    entry = page.panel.locator(f".entry:has([data-key='{familiar['key']}'])")
    entry.locator(".chip").first.click()
    expect(entry).to_have_count(0)
    assert page.service.call("paper", key=familiar["key"])["placed"]

    page.press("Make a region", page.panel.locator(".offer"))
    page.name_it("Opera")
    expect(page.toast).to_contain_text("Region made")
    assert page.service.call("paper", key=strangers[0]["key"])["region"]["name"] == "Opera"
    page.press("Undo", page.toast)
    expect(page.panel.locator(".offer")).to_be_visible()
    page.press("Dismiss all")
    expect(page.panel).to_contain_text("Nothing is waiting")

    for item in [familiar, *strangers]:
        world.library.erase(item["key"])
    page.service.call("changed")
    expect(page.tab.locator(".count")).to_have_text("96 papers")
