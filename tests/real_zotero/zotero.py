"""Starting, driving and stopping one Zotero."""

import json
import os
import signal
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette

from tests.real_zotero import library
from tests.real_zotero.display import display
from tests.real_zotero.profile import WRITE_KEY, create_profile, free_port

needs_zotero = pytest.mark.skipif(
    not os.environ.get("ZOTERO_BIN"), reason="ZOTERO_BIN does not name an installed Zotero"
)

LOCAL_API = "extensions.zotero.httpServer.localAPI.enabled"
SCRIPT_SECONDS = 900

# Runs in the main window's own scope, so a script sees what Zotero's code sees.
RUN = """
const [body, args, done] = arguments;
const script = new window.Function("args", `return (async () => {${body}\\n})()`);
script(window.JSON.parse(args)).then(
  (value) => done(JSON.stringify({ value })),
  (error) => done(JSON.stringify({ error: `${error}\\n${error?.stack ?? ""}` })),
);
"""


class RealZotero:
    """`with RealZotero(folder) as zotero:` runs a Zotero whose home folder is `folder`."""

    write_key = WRITE_KEY

    def __init__(self, home, *, local_api=True, prefs=None, env=None):
        if not os.environ.get("ZOTERO_BIN"):
            pytest.skip(needs_zotero.kwargs["reason"])
        self.home = Path(home).resolve()
        self.port, self.marionette_port = free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.api_url = f"{self.url}/api"
        self.log = self.home / "zotero.log"
        own = {
            "extensions.zotero.httpServer.port": self.port,
            "marionette.port": self.marionette_port,
            LOCAL_API: local_api,
        }
        self.profile = create_profile(self.home, own | (prefs or {}))
        scratch = self.home / "tmp"  # Zotero empties its folder in there
        scratch.mkdir(parents=True)
        self.env = os.environ | {"HOME": str(self.home), "TMPDIR": str(scratch)} | (env or {})
        self.marionette = None
        self._process = None

    def __enter__(self):
        with ExitStack() as stack:
            self.env |= stack.enter_context(display())
            stack.callback(self.kill)
            self.start()
            self._clean_up = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._clean_up.close()

    def start(self):
        flags = ["--no-remote", "--marionette", "--remote-allow-system-access"]
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(
                [os.environ["ZOTERO_BIN"], "--profile", self.profile, *flags],
                env=self.env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        self.marionette = Marionette(
            "127.0.0.1", self.marionette_port, socket_timeout=SCRIPT_SECONDS
        )
        self.marionette.start_session({"unhandledPromptBehavior": "ignore"}, timeout=120)
        self.marionette.set_context("chrome")
        self.marionette.timeout.script = SCRIPT_SECONDS
        self.wait_for("ZoteroPane.itemsView", seconds=120)
        self.version = self.js("return Zotero.version")
        self.major = int(self.version.split(".")[0])
        self.js("await Zotero.Schema.schemaUpdatePromise; moveTo(0, 0); resizeTo(1600, 1000)")

    def quit(self):
        """Quit as the user would, so that preferences and open tabs are saved."""
        self.js("setTimeout(() => Zotero.Utilities.Internal.quit(), 100)")
        self._process.wait(60)
        self._disconnect()

    def kill(self):
        """End Zotero and its children at once, as a crash would."""
        if self._process:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        self._disconnect()

    def _disconnect(self):
        if self.marionette:
            self.marionette.delete_session(send_request=False)
        self.marionette = self._process = None

    def restart(self):
        self.quit()
        self.start()

    def js(self, body, /, **args):
        """Run the body of an async function in the main window; keywords arrive as `args`."""
        reply = self.marionette.execute_async_script(
            RUN, [body, json.dumps(args)], sandbox="system"
        )
        outcome = json.loads(reply)
        if "error" in outcome:
            raise RuntimeError(outcome["error"])
        return outcome.get("value")

    def wait_for(self, expression, /, *, seconds=60, **args):
        """Wait until a JavaScript expression is true."""
        deadline = time.monotonic() + seconds
        while not self.js(f"return Boolean({expression})", **args):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Still false after {seconds} s: {expression}")
            time.sleep(0.1)

    def set_pref(self, name, value):
        self.js("Zotero.Prefs.set(args.name, args.value, true)", name=name, value=value)

    def set_local_api(self, enabled):
        self.set_pref(LOCAL_API, enabled)

    def load(self, items, collections=(), library_id=None):
        """Add items and collections in the API's layout, in one transaction; return the keys."""
        return self.js(
            library.LOAD,
            items=library.without_envelopes(items),
            collections=library.parents_first(library.without_envelopes(collections)),
            libraryID=library_id,
        )

    def add_group(self, group_id, name):
        """Join an empty group, as a sync would; return its `library_id`."""
        return self.js(library.ADD_GROUP, id=group_id, name=name)

    def dump(self, library_id=None):
        """All `items` (trash included) and `collections` by key, without their versions."""
        return self.js(library.DUMP, libraryID=library_id)

    def install_addon(self, path):
        """Install an XPI for good, or a source folder until the next restart."""
        return Addons(self.marionette).install(str(path), temp=Path(path).is_dir())

    def errors(self):
        return self.js("return Zotero.getErrors(true)")

    def screenshot(self, path):
        Path(path).write_bytes(self.marionette.screenshot(format="binary", full=False))
