import re
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import MARKUP
from tests.service.harness import eventually

# The dots' own canvas, at each paper. WebGL's is only readable in the task that drew it.
COLOURS_AT_PAPERS = """() => {
  const { stage } = isle, { view } = stage.camera;
  stage.layers.dots.show(stage.picture);
  const { canvas } = stage.layers.dots;
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { density } = stage.picture;
  const at = (x, y) => [...copy.getImageData(x * density, y * density, 1, 1).data];
  const { x, y } = stage.motion;
  return [...x].map((_, row) => at(x[row] * view.scale + view.x, y[row] * view.scale + view.y));
}"""


def test_webgl_and_its_fallback_draw_the_same_dots(open_page):
    page = open_page("&renderer=webgl", device_scale_factor=2)
    assert page.js("isle.stage.layers.dots.name") == "webgl"
    points = page.js(COLOURS_AT_PAPERS)
    page.js("isle.stage.layers.dots.gl.getExtension('WEBGL_lose_context').loseContext()")
    page.wait_for("isle.stage.layers.dots.name === 'pixels'")
    stamps = page.js(COLOURS_AT_PAPERS)
    alike = [
        a[3] > 150 and a == pytest.approx(b, abs=12) for a, b in zip(points, stamps, strict=True)
    ]
    assert sum(alike) > 0.8 * len(alike)


def test_labels_that_a_frame_has_no_time_for_come_in_the_next(page):
    page.wait_for("isle.stage.picture.labels.length > 1")
    hurried, unhurried, frames = page.js("""() => {
      const { layers } = isle.stage, picture = { ...isle.stage.picture, density: 1.25 };
      const noTime = { milliseconds: -1, details: Infinity };
      let frames = 1;
      while (!layers.draw(picture, noTime) && frames < 99) frames++;
      const hurried = layers.top.toDataURL();
      layers.draw(picture);
      return [hurried, layers.top.toDataURL(), frames];
    }""")
    assert 1 < frames < 99
    assert hurried == unhurried


def test_a_slow_picture_is_shown_by_a_later_frame_and_no_change_is_lost(page):
    same_task, at_once, shift = page.js("""async () => {
      const { stage } = isle, { composer, camera, layers } = stage;
      const nextFrame = () => new Promise(requestAnimationFrame);
      while (stage.picture.view !== camera.view || camera.view !== camera.target) await nextFrame();
      const [start, compose, draw] = [camera.view, composer.compose, layers.draw];
      let [composing, sameTask, atOnce] = [false, false, null];
      composer.compose = (...given) => {
        for (const until = performance.now() + 40; performance.now() < until; );
        composing = true;
        queueMicrotask(() => {
          composing = false;
          if (atOnce !== null) return;
          atOnce = stage.picture.view !== start;
          camera.pan(5, 0);
        });
        return compose.apply(composer, given);
      };
      layers.draw = (...given) => ((sameTask ||= composing), draw.apply(layers, given));
      camera.pan(10, 0);
      for (let i = 0; i < 8; i++) await nextFrame();
      return [sameTask, atOnce, stage.picture.view.x - start.x];
    }""")
    assert not same_task
    assert not at_once
    assert shift == pytest.approx(15)


def test_a_still_or_hidden_map_draws_nothing(page, world):
    frames = "async () => { for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame); }"

    def is_still():
        page.js("void (window.last = isle.stage.picture)")
        page.js(frames)
        return page.js("last === isle.stage.picture && !document.getAnimations().length")

    eventually(is_still)  # once the service has nothing more to say

    page.js("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.js("document.onvisibilitychange()")
    page.next_frame()  # one may have been asked for already
    page.js("void (window.last = isle.stage.picture)")
    key = world.fields["genetics"][0]
    page.service.call("place", placements={key: [0.5, 0.5]})
    page.wait_for("isle.page.scene.undo")
    page.js(frames)
    assert page.js("last === isle.stage.picture")
    page.js("delete document.hidden, document.onvisibilitychange()")
    page.wait_for(f"last !== isle.stage.picture && isle.stage.locate('{key}').x === 0.5")


def test_zooming_brings_titles_and_hovering_a_record(page, world):
    assert page.js("isle.stage.picture.labels.every(({ key }) => !key)")
    key = page.in_the_clear(world.fields["phonology"])
    page.mouse.move(*page.dot(key))
    title = page.service.call("paper", key=key)["title"]
    expect(page.tab.locator("#hover-card")).to_contain_text(title)
    for _ in range(3):
        page.mouse.wheel(0, -200)
    page.wait_for("isle.stage.picture.labels.some(({ key }) => key)")


def test_search_dims_the_rest_and_colouring_has_a_key(page, world):
    page.keyboard.press("/")
    page.keyboard.type("journal PHONOLOGY")
    expect(page.panel).to_contain_text("24 papers")
    lit = page.js("isle.page.scene.keys.filter((_, row) => isle.stage.composer.lit[row])")
    assert set(lit) == set(world.fields["phonology"])
    page.keyboard.press("Escape")
    assert page.js("isle.stage.composer.lit") is None
    page.choose("Colour by region", "Colour by year")
    expect(page.tab.locator("#legend .colours")).to_contain_text(re.compile(r"199\d – "))


def test_markup_stays_text_on_the_page_and_in_exports(page, world):
    key = world.fields["espionage"][0]
    region = page.service.call("paper", key=key)["region"]["id"]
    page.service.call("rename-region", region=region, name=MARKUP)
    title = page.service.call("paper", key=key)["title"]
    assert "<img src=x" in title

    def shows(text, where=page.panel):
        expect(where).to_contain_text(text)
        assert page.js("!window.ran && !document.querySelector('img, b')")

    page.tab.get_by_role("searchbox").fill("onerror")
    shows(MARKUP)
    page.panel.locator(f"[data-key='{key}']").click()
    shows("Why here?")
    shows(title)
    page.mouse.move(*page.dot(key))
    shows(title, page.tab.locator("#hover-card"))
    page.choose("Colour by region", "Colour by collection")
    shows(MARKUP, page.tab.locator("#legend"))
    page.choose("More", "lack a tag")
    shows(f"ice {MARKUP}", page.tab.get_by_role("dialog"))
    page.press("ice", page.tab.get_by_role("dialog"))
    shows(f"ice {MARKUP}")

    page.press("Close", page.panel)
    page.press("Show the whole map")
    drawing = ElementTree.fromstring(exported(page, "SVG"))
    assert {element.tag.split("}")[1] for element in drawing.iter()} == {
        "svg",
        "rect",
        "g",
        "path",
        "text",
    }
    assert "<img src=x" in "".join(drawing.itertext())
    assert struct.unpack(">II", exported(page, "PNG")[16:24])[0] == 2200


def exported(page, kind):
    with page.tab.expect_download() as download:
        page.choose("More", f"Export as {kind}")
    return download.value.path().read_bytes()


def test_a_small_dark_window_keeps_every_control_in_reach(open_page):
    page = open_page(viewport={"width": 420, "height": 480}, color_scheme="dark")
    page.press("Teach")
    for control in page.tab.locator("#toolbar button:visible, #panel header button").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 420 - box["width"] and 0 <= box["y"] <= 480 - box["height"]
    assert page.js("isle.stage.theme.water") < "#333333"


def test_papers_used_together_are_linked_on_request_until_rejected(page, world):
    key, other = world.fields["genetics"][0], world.fields["glaciers"][0]
    page.choose("More", "Used together")
    page.press("Turn on")
    expect(page.panel).to_contain_text("No links yet")
    page.service.call("judge-link", key=key, other=other, linked=True)
    page.choose("More", "Used together")
    expect(page.panel).to_contain_text("confirmed")
    arcs = "isle.stage.picture.annotations.length"
    page.wait_for(f"{arcs} === 1")
    page.press("Not linked")
    page.wait_for(f"{arcs} === 0")
    assert page.service.call("used-together")["links"] == []


def test_a_page_without_the_token_says_so_and_shows_nothing(browser, world):
    tab = browser.new_page()
    tab.goto(world.service.address._replace(token="wrong").page())
    expect(tab.get_by_role("alert")).to_contain_text("open the map again")
    expect(tab.locator("canvas")).to_have_count(0)
    tab.close()
