"""Tells the page what has changed on each map. All of it runs under the library's lock."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from zotero_isle.atlas.state import Delta
from zotero_isle.service.events import Events

if TYPE_CHECKING:
    from zotero_isle.sync.workspace import Workspace

Scene = dict[str, Any]

MOST_PATCHED = 5000  # papers; past this, the page may as well fetch the scene


class Feed:
    def __init__(self, events: Events, library: str) -> None:
        self.workspace: Workspace
        self._events = events
        self._library = library
        self._revisions: Counter[str] = Counter()
        self._untold: dict[str, dict[str, None]] = {}
        self._shown: dict[str, set[str]] = {}

    def publish(self, kind: str, /, **fields: Any) -> None:
        self._events.publish({"type": kind, "library": self._library, **fields})

    def notice(self, kind: str, text: str, keys: Iterable[str] = ()) -> None:
        keys = list(keys)
        self.publish("notice", kind=kind, text=text, count=len(keys), keys=keys)

    def changed(self, map_id: str, delta: Delta) -> None:
        self.touch(map_id, delta.spots)

    def touch(self, map_id: str, keys: Iterable[str] = ()) -> None:
        self._untold.setdefault(map_id, {}).update(dict.fromkeys(keys))

    def reconcile(self) -> None:
        """Papers leave a map, and come back to it, without a change to their spots."""
        for map_id, shown in self._shown.items():
            atlas = self.workspace.maps.loaded.get(map_id)
            if atlas and (difference := atlas.papers.keys() ^ shown):
                self.touch(map_id, difference)
                shown.symmetric_difference_update(difference)

    def flush(self) -> None:
        for map_id in list(self._untold):
            if map_id not in self.workspace.maps.loaded:
                del self._untold[map_id]
            elif len(self._untold[map_id]) > MOST_PATCHED or not self._events.heard:
                self.redrawn(map_id)
            else:
                self.patch(map_id)

    def patch(self, map_id: str) -> Scene:
        """The changes not yet told, which this also sends to every stream."""
        keys = self._untold.pop(map_id, ())
        self._revisions[map_id] += 1
        patch = self.workspace.atlas(map_id).patch(keys) | self._envelope(map_id)
        if len(keys) > MOST_PATCHED:
            self.publish("scene", map=map_id)
        else:
            self.publish("patch", map=map_id, patch=patch)
        return patch

    def redrawn(self, map_id: str) -> None:
        self._untold.pop(map_id, None)
        self._revisions[map_id] += 1
        self.publish("scene", map=map_id)

    def scene(self, map_id: str, preview: Delta | None = None) -> Scene:
        atlas = self.workspace.atlas(map_id)
        self._shown[map_id] = set(atlas.papers)
        return atlas.scene(preview) | self._envelope(map_id)

    def started(self, map_id: str) -> bool:
        """Whether the user has chosen a start, in so many words or by using the map."""
        workspace = self.workspace
        return bool(
            map_id != "main"
            or workspace.values.get("started")
            or workspace.atlas().touched
            or any(not computer.this for computer in workspace.computers())
        )

    def start(self) -> None:
        if not self.workspace.values.get("started"):
            self.workspace.values["started"] = True

    def _envelope(self, map_id: str) -> Scene:
        return {
            "library": self._library,
            "map": map_id,
            "revision": self._revisions[map_id],
            "started": self.started(map_id),
        }
