"""The map page in Chromium, used as a person uses it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FLAGS = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-unsafe-swiftshader",  # WebGL with no GPU
    "--disable-accelerated-2d-canvas",  # emulated, it is slower than the processor's own
    "--disable-gpu-compositing",
]

ON_SCREEN = """point => {
  const { view } = isle.stage.camera;
  const { left, top } = isle.stage.element.getBoundingClientRect();
  return [left + point.x * view.scale + view.x, top + point.y * view.scale + view.y];
}"""

# A test that does not wait for an answer passes on most machines. With a lag it fails on all.
LAG_MILLISECONDS = int(os.environ.get("ZOTERO_ISLE_LAG", 0))
LAG = f"""{{
  const promptly = fetch;
  const lag = () => new Promise((resolve) => setTimeout(resolve, {LAG_MILLISECONDS}));
  window.fetch = (...request) => lag().then(() => promptly(...request)).finally(lag);
}}"""


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class MapPage:
    def __init__(self, browser, service, fragment="", **options):
        defaults = {"viewport": {"width": 1100, "height": 700}, "reduced_motion": "reduce"}
        self.service, self.errors = service, []
        self.tab = browser.new_page(locale="en-US", **defaults | options)
        self.tab.on("pageerror", lambda error: self.errors.append(str(error)))
        self.mouse, self.keyboard = self.tab.mouse, self.tab.keyboard
        self.panel, self.toast = self.tab.locator("#panel"), self.tab.locator("#toast")
        if LAG_MILLISECONDS:
            self.tab.add_init_script(LAG)
        self.tab.goto(service.address.page() + fragment)

    def js(self, expression, argument=None):
        return self.tab.evaluate(expression, argument)

    def wait_for(self, expression, seconds=60):
        # As a function, since the page's content policy forbids evaluating text.
        self.tab.wait_for_function(f"() => {expression}", timeout=seconds * 1000, polling=20)

    def wait_for_map(self, seconds=60):
        self.wait_for("window.isle?.page.records.get(isle.page.scene.keys.at(-1))", seconds)
        self.wait_for("isle.stage.picture?.batches.length")
        return self

    def next_frame(self):
        """A slow picture takes two frames, and may wait behind the second of another."""
        for _ in range(3):
            self.js("new Promise(requestAnimationFrame)")

    def press(self, name, within=None):
        (within or self.tab).get_by_role("button", name=name).first.click()

    def choose(self, menu, entry):
        self.press(menu)
        self.tab.get_by_role("menu").get_by_text(entry).click()

    def name_it(self, name):
        self.tab.get_by_role("dialog").get_by_role("textbox").fill(name)
        self.keyboard.press("Enter")

    def spot(self, key):
        """Where the service has a paper."""
        paper = self.service.call("paper", key=key)
        return {"x": paper["x"], "y": paper["y"]}

    def dot(self, key):
        """Where the page draws a paper, in the window."""
        self.next_frame()
        return self.js(ON_SCREEN, self.js("key => isle.stage.locate(key)", key))

    def in_the_clear(self, keys):
        """One of these papers that no other dot and no name covers."""
        self.next_frame()
        return self.js(
            """keys => keys.find((key) => {
              const [{ x, y }, { view }] = [isle.stage.locate(key), isle.stage.camera];
              const at = { x: x * view.scale + view.x, y: y * view.scale + view.y };
              const { top } = isle.stage.element.getBoundingClientRect();
              const under = document.elementFromPoint(at.x, at.y + top);
              return isle.stage.hit(at).key === key && under === isle.stage.element;
            })""",
            keys,
        )

    def name_of(self, region):
        """Where a region's name is, in the window."""
        self.next_frame()
        label = self.js("id => isle.stage.picture.labels.find((one) => one.region === id)", region)
        top = self.tab.locator("#map").bounding_box()["y"]
        return [(label["left"] + label["right"]) / 2, top + (label["top"] + label["bottom"]) / 2]

    def drag(self, start, *through):
        self.mouse.move(*start)
        self.mouse.down()
        for point in through:
            self.mouse.move(*point, steps=2)
        self.mouse.up()

    def lasso(self, keys):
        across, down = zip(*map(self.dot, keys), strict=True)
        left, right, top, bottom = min(across) - 9, max(across) + 9, min(down) - 9, max(down) + 9
        self.keyboard.down("Shift")
        self.drag((left, top), (right, top), (right, bottom), (left, bottom))
        self.keyboard.up("Shift")
