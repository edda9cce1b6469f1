from playwright.sync_api import expect

from tests.browser.conftest import MARKUP


def test_a_topic_highlights_its_papers_until_the_panel_closes(page, world):
    page.choose("More", "Topics")
    topic = world.service.call("topics")["topics"][0]
    page.press(topic["name"], page.panel)
    page.wait_for("isle.page.emphasis.has('topic')")
    shown = page.js("[...isle.page.emphasis.get('topic')]")
    assert sorted(shown) in map(sorted, world.fields.values())
    page.press("Papers", page.panel)
    expect(page.panel.locator("[data-key]")).to_have_count(topic["size"])
    page.press("Close", page.panel)
    assert not page.js("isle.page.emphasis.has('topic')")


def test_a_bridge_is_drawn_and_its_markup_stays_text(page, world):
    page.choose("More", "Find a bridge")
    page.panel.get_by_label("From").fill(world.fields["espionage"][0])
    page.panel.get_by_label("To", exact=True).fill("cipher")
    page.keyboard.press("Enter")
    expect(page.panel.locator(".bridge-steps mark").first).to_be_visible()
    assert page.js("isle.page.drawings.get('bridge').lines.length") >= 2
    page.panel.get_by_text("Paper by paper").click()
    expect(page.panel).to_contain_text(MARKUP[:20])
    assert page.panel.locator("img").count() == 0

    page.panel.get_by_label("To", exact=True).fill("vowels")
    page.press("Connect", page.panel)
    expect(page.panel).to_contain_text("no real connection")
    assert page.js("isle.page.drawings.get('bridge').lines") == []
    page.panel.get_by_label("To", exact=True).fill("zebras")
    page.press("Connect", page.panel)
    expect(page.panel.get_by_role("alert")).to_contain_text("zebras")


def test_a_bridge_takes_its_ends_from_the_map_and_can_be_steered(page, world):
    page.choose("More", "Find a bridge")
    page.mouse.click(*page.dot(page.in_the_clear(world.fields["espionage"])))
    page.press("Selection", page.panel)
    page.panel.get_by_label("To", exact=True).fill("embassy")
    page.keyboard.press("Enter")
    page.press("Authors", page.panel)
    expect(page.panel.get_by_role("button", name="Authors")).to_have_attribute(
        "aria-pressed", "true"
    )
    elsewhere = world.service.call("paper", key=world.fields["phonology"][0])["region"]["name"]
    page.press("Through", page.panel)
    page.press(elsewhere, page.tab.get_by_role("dialog"))
    expect(page.panel).to_contain_text("no real connection")
    page.press(f"Through {elsewhere}", page.panel)
    expect(page.panel.locator(".bridge-steps")).to_be_visible()
