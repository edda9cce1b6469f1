"""Using the map page inside Zotero's tab."""

from tests.real_zotero.addon import PAGE

ISLE = f"{PAGE}?.isle"


class MapTab:
    def __init__(self, zotero):
        self._zotero = zotero

    def js(self, body, /, **args):
        """As `RealZotero.js`, with the page's `page`, `stage` and `frame` (its window) at hand."""
        return self._zotero.js(
            f"const frame = {PAGE}, {{page, stage}} = frame.isle; {body}", **args
        )

    def wait_for(self, expression, **args):
        check = f"{ISLE} && (({{page, stage}}) => {expression})({ISLE})"
        self._zotero.wait_for(check, **args)

    def open(self):
        self._zotero.js("Zotero.Isle.tabIn().showSelectedLibrary()")
        self.wait_for("page.scene.keys.length")

    def leave(self):
        self._zotero.js("Zotero_Tabs.select('zotero-pane')")

    def press(self, label):
        buttons = f"[...{PAGE}?.document.querySelectorAll('button') ?? []]"
        button = f"{buttons}.find((each) => each.textContent === args.label)"
        self._zotero.wait_for(button, label=label)
        self._zotero.js(f"{button}.click()", label=label)

    def spots(self):
        """Each paper's x, y and status."""
        return self.js("""
            const { keys, x, y, status } = page.scene;
            return Object.fromEntries(keys.map((key, row) => [key, [x[row], y[row], status[row]]]));
        """)

    def point_of(self, key):
        """Where a paper is drawn, in the main window's pixels."""
        script = """
            const { view } = stage.camera, row = page.scene.row.get(args.key);
            const [outer, inner] = [frame.frameElement, stage.element].map(
              (element) => element.getBoundingClientRect());
            return ["x", "y"].map((axis) => Math.round(
              outer[axis] + inner[axis] + view[axis] + view.scale * page.scene[axis][row]));
        """
        return self.js(script, key=key)

    def drag(self, key, to):
        mouse = self._zotero.marionette.actions.sequence(
            "pointer", "mouse", {"pointerType": "mouse"}
        )
        mouse.pointer_move(*self.point_of(key)).pointer_down()
        mouse.pointer_move(*to, duration=200).pointer_up().perform()
