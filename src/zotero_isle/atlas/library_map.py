"""LibraryMap: the one class that the service, the command line and notebooks use."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from zotero_isle.atlas import drags, explanation, inbox, redraw, region_edits
from zotero_isle.atlas.from_collections import from_collections
from zotero_isle.atlas.geometry import middle
from zotero_isle.atlas.inbox import Entry, Guess
from zotero_isle.atlas.living_map import Collections, Items, LivingMap
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.scene import Painter, Scene
from zotero_isle.atlas.state import Delta, MapState, Step
from zotero_isle.errors import IsleError
from zotero_isle.graph.vectors import TextVectors

if TYPE_CHECKING:
    from zotero_isle.graph.relations import Relations
    from zotero_isle.tagging.tagger import Suggestion, Tagger
    from zotero_isle.topics.explorer import Explorer

_SHARED_VECTORS = TextVectors()


class RegionView(NamedTuple):
    id: str
    name: str
    colour: int
    named: bool
    former_names: tuple[str, ...]
    keys: tuple[str, ...]
    x: float
    y: float


class LibraryMap(LivingMap):
    """A library as a map that learns from the papers placed on it.

    Nothing is computed until it is needed. An action returns the `Step` that `undo` reverses,
    or None if it changed nothing. One thread at a time may use it.
    """

    def __init__(
        self,
        items: Items,
        *,
        collections: Collections = (),
        state: MapState | None = None,
        method: str = "isle",
        seed: int = 0,
        vectors: TextVectors | None = _SHARED_VECTORS,
        tag_prefix: str = "isle/",
    ) -> None:
        super().__init__(Model(method, seed, vectors, tag_prefix), state or MapState())
        self._painter = Painter()
        self._take(items, collections)

    def positions(self) -> dict[str, tuple[float, float]]:
        spots = self._settled.spots
        return {key: spots[key][:2] for key in self._board.keys}

    def regions(self) -> list[RegionView]:
        """Largest first."""
        board = self._settled
        return [
            RegionView(
                *region, tuple(board.keys_of(rows)), *middle(board.table["xy"][rows]).tolist()
            )
            for region, rows in sorted(board.inhabited(), key=lambda pair: -len(pair[1]))
        ]

    def place(self, placements: drags.Placements) -> Step | None:
        """Put papers exactly here. Related papers follow."""
        if not (points := drags.checked(self._board, placements)):
            return None
        if not self.drawn:
            return self._act("place", drags.pin(points))
        return self._act("place", drags.place(self._settled, self._model, points))

    def release(self, keys: Iterable[str]) -> Step | None:
        """Let the model decide again where these papers go."""
        return self._act("release", drags.release(self._settled, self._model, list(keys)))

    def rearrange(self) -> Step | None:
        """Place every unplaced paper from the placements alone."""
        return self.keep(self.preview_rearrange())

    def preview_rearrange(self) -> Delta:
        """What `rearrange` would do, for `scene(preview=...)` and then `keep`."""
        if not self._board.keys:
            return Delta()
        return redraw.rearranged(self._settled if self.drawn else self._board, self._model)

    def keep(self, preview: Delta) -> Step | None:
        drawing = redraw.still_valid(self._board, preview)
        step = self._act("rearrange", redraw.forgetting_the_absent(self._board, drawing))
        if preview:
            self._finish_redraw(preview)
        return step

    def start_from_collections(self) -> Step | None:
        drawing = from_collections(self._settled, self._model)
        return self._act("start", redraw.forgetting_the_absent(self._board, drawing))

    def move_region(self, region: str, dx: float, dy: float) -> Step | None:
        return self._act("move-region", region_edits.move(self._settled, region, dx, dy))

    def rename_region(self, region: str, name: str) -> Step | None:
        return self._act("rename-region", region_edits.rename(self._settled, region, name))

    def rename_generic(self) -> Step | None:
        return self._act("rename-region", region_edits.rename_generic(self._settled, self._model))

    def merge_regions(self, region: str, into: str) -> Step | None:
        return self._act("merge-regions", region_edits.merge(self._settled, region, into))

    def split_region(self, region: str) -> Step | None:
        return self._act("split-region", region_edits.split(self._settled, self._model, region))

    def make_region(self, keys: Iterable[str], name: str | None = None) -> Step | None:
        made = region_edits.make(self._settled, self._model, list(keys), name)
        return self._act("make-region", made)

    def answer(self, key: str, region: str) -> Step | None:
        """Place a paper in a region, at a spot of the map's choosing."""
        return self._act("answer", inbox.answer(self._settled, self._model, key, region))

    def accept(self, keys: Iterable[str]) -> Step | None:
        return self._act("accept", inbox.accept(self._settled, keys))

    def dismiss(self, keys: Iterable[str]) -> Step | None:
        return self._act("dismiss", inbox.dismiss(self._settled, keys))

    def leave_off(self, keys: Iterable[str]) -> Step | None:
        return self._act("leave-off", inbox.leave_off(self._settled, self._model, keys))

    def put_back(self, keys: Iterable[str]) -> Step | None:
        return self._act("put-back", inbox.put_back(self._settled, self._model, keys))

    def followers(self, step: Step | None) -> int:
        """How many papers a step moved without their being placed."""
        if step is None:
            return 0
        return sum(
            bool(
                new
                and not new.placed
                and (old := step.before.spots.get(key))
                and old[:2] != new[:2]
            )
            for key, new in step.after.spots.items()
        )

    def ask(self, skip: Collection[str] = ()) -> str:
        """The unplaced paper most worth placing next."""
        board = self._settled if self.drawn else self._board
        open_ = ~board.table["placed"] & ~board.table["hidden"]
        open_[board.rows_of(key for key in skip if key in board.row)] = False
        if not open_.any():
            raise IsleError("No paper is left to ask about. Release one, or add papers.")
        return board.keys[self._model.method.ask(board.layout(), np.flatnonzero(open_))]

    def refit(self) -> None:
        """Learn each region's criteria, which is too slow for a drag. No paper moves."""
        if self._board.table["placed"].any():
            self._model.method.refit(self._board.layout())

    def guess(self, key: str) -> list[Guess]:
        """The likeliest regions for a paper."""
        return inbox.guesses(self._settled, self._model, self._board.rows_of([key]))[0]

    def explain(self, key: str) -> explanation.Explanation:
        return explanation.explain(self._settled, self._model, key)

    def nearest(self, key: str, count: int = 5) -> list[explanation.Relative]:
        return explanation.nearest(self._board, self._model, key, count)

    def similar_to(self, keys: Iterable[str], count: int = 20) -> list[tuple[str, float]]:
        """The other papers that are most like any few of these, with their similarity."""
        return explanation.similar_to(self._board, self._model, keys, count)

    def left_off(self) -> list[str]:
        return self._board.keys_of(np.flatnonzero(self._board.table["hidden"]))

    def inbox(self) -> list[Entry]:
        return inbox.entries(self._settled, self._model)

    def novel_groups(self) -> list[list[str]]:
        return inbox.novel_groups(self._settled, self._model)

    def suggest_tags(self, key: str) -> Sequence["Suggestion"]:
        """The user's own tags that a paper probably lacks, likeliest first."""
        self._board.rows_of([key])
        tags = (found for found in self.tagger.suggest(key) if found.kind == "tag")
        return [found for found in tags if not self.is_marked(found.name)]

    def is_marked(self, text: str) -> bool:
        """Whether text has a term that the user marked generic."""
        return bool(self._model.generic) and self._model.namer.is_marked(text)

    @property
    def relations(self) -> "Relations":
        return self._model.relations

    @property
    def tagger(self) -> "Tagger":
        return self._model.tagger

    @property
    def explorer(self) -> "Explorer":
        return self._model.explorer

    def scene(self, preview: Delta | None = None) -> Scene:
        board = self._settled
        if preview is not None:
            board = board.after(redraw.still_valid(board, preview))
        built = self._model.was_built("explorer") and self.explorer.ready
        names = [region.name for region in board.regions.values()]
        labels = self.explorer.labels(board.table["xy"].copy(), names) if built else []
        return self._painter.scene(board, board.visible) | self._controls() | {"labels": labels}

    def patch(self, keys: Iterable[str]) -> Scene:
        """The part of the scene that concerns these papers, and all its regions."""
        board, keys = self._settled, list(keys)
        shown = [key for key in keys if key in board.row and not board.spots[key].hidden]
        changes = {"patch": True, "removed": sorted(set(keys).difference(shown))}
        return self._painter.scene(board, board.rows_of(shown)) | self._controls() | changes

    def _controls(self) -> Scene:
        done, undone = self.history.done, self.history.undone
        return {
            "undo": done[-1].action if done else None,
            "redo": undone[-1].action if undone else None,
            "touched": self.touched,
            "offerRearrange": self._needs_rearranging(),
        }

    def _needs_rearranging(self) -> bool:
        model = self._model
        if not model.was_built("method") or not self._board.keys:
            return False
        vectors_came = self.awaits_vectors and model.has_vectors
        return bool(vectors_came or model.method.is_contradicted(self._board.layout()))
