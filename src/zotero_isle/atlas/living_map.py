"""Keeping a map in step with its library, and every change to it accounted for."""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np

from zotero_isle.atlas import arrivals, redraw
from zotero_isle.atlas.board import Board
from zotero_isle.atlas.history import History, replay
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.preparation import Prepared, prepare
from zotero_isle.atlas.state import Delta, MapState, Region, Spot, Step
from zotero_isle.graph.vectors import TextVectors
from zotero_isle.library.paper import Collection, Paper
from zotero_isle.library.zotero_json import read_collections, read_papers

Items = Iterable[Mapping[str, Any] | Paper]
Collections = Iterable[Mapping[str, Any] | Collection]


class LivingMap:
    """The bookkeeping under `LibraryMap`, which adds what a user can do and ask."""

    def __init__(self, model: Model, state: MapState) -> None:
        self._model, self._board = model, Board(state)
        self.history = History(state)
        self.drawn, self.awaits_vectors = state.drawn, state.awaits_vectors
        self._changed_keys: dict[str, None] = {}
        self._changed_regions: dict[str, None] = {}

    @property
    def papers(self) -> Mapping[str, Paper]:
        return MappingProxyType(self._model.papers)

    @property
    def collections(self) -> tuple[Collection, ...]:
        return self._model.collections

    @property
    def spots(self) -> Mapping[str, Spot]:
        """Those of papers that have left the library too."""
        return MappingProxyType(self._settled.spots)

    @property
    def all_regions(self) -> Mapping[str, Region]:
        """Empty ones too."""
        return MappingProxyType(self._board.regions)

    @property
    def state(self) -> MapState:
        """A plain value from which `LibraryMap(items, state=...)` restores this map."""
        board = self._settled if self.drawn else self._board
        return MapState(
            dict(board.spots),
            dict(board.regions),
            self.drawn,
            self.awaits_vectors,
            tuple(self.history.done),
            tuple(self.history.undone),
        )

    @property
    def touched(self) -> bool:
        """Whether the user has had a hand in the map."""
        named = any(region.named for region in self._board.regions.values())
        acted = self.history.done or self.history.undone
        return bool(acted or named or self._board.table["placed"].any())

    def update(self, items: Items, collections: Collections | None = None) -> None:
        """Add or change papers. No other paper moves."""
        self._take(items, collections)
        if self.drawn:
            self._settle()

    def remove(self, keys: Iterable[str]) -> None:
        """Take papers off the map. One that comes back returns to its spot, until a redraw."""
        if [key for key in list(keys) if self._model.papers.pop(key, None)]:
            self._model.outdate()
            self._seat()

    def prepare(
        self,
        vectors: TextVectors | None = None,
        *,
        arriving: Items = (),
        redraw: bool = True,
    ) -> Callable[[], Prepared]:
        """The slow work, as a job for another thread. `take` its result.

        That includes most of a coming `update(arriving)`. Any `vectors` are used from then on,
        and redraw an untouched map that was waiting for them.
        """
        model, board = self._model.copy(), self._board.after(Delta())
        if vectors is not None:
            model.use_vectors(vectors)
        if model.add(read_papers(arriving)):
            board.seat(model.papers)
            redraw = False
        draw = redraw and vectors is not None and self.awaits_vectors and not self.touched
        return partial(prepare, board, model, draw=draw)

    def take(self, prepared: Prepared) -> None:
        self._model.take_parts(prepared.model)
        if prepared.first_map and self.awaits_vectors and not self.touched:
            self._apply(redraw.forgetting_the_absent(self._board, prepared.first_map))
            self._finish_redraw(prepared.first_map)

    def use_links(self, links: Mapping[tuple[str, str], float]) -> None:
        """Pairs of papers that were used together, as one more relation."""
        if links != self._model.links:
            self._model.links = dict(links)
            self._model.outdate()

    def use_generic(self, terms: Mapping[str, bool]) -> None:
        """Terms that the user marked generic (True) or rescued (False)."""
        if terms != self._model.generic:
            self._model.generic = dict(terms)
            self._model.outdate()

    def use_refusals(self, refusals: Mapping[str, Set[str]]) -> None:
        """For each paper, the regions whose tag the user took off it. It no longer backs them."""
        self._board.refusals = dict(refusals)

    def adopt(self, delta: Delta) -> None:
        """Take values from another computer or a backup as they are. This cannot be undone."""
        self._apply(delta)
        if not self.drawn and any(spot and spot.region for spot in delta.spots.values()):
            self.drawn, self.awaits_vectors = True, False
        if self.drawn:
            self._settle()

    def take_changes(self) -> Delta:
        """Every spot and region that has changed since the last call."""
        changes = Delta(
            {key: self._board.spots.get(key) for key in self._changed_keys},
            {id_: self._board.regions.get(id_) for id_ in self._changed_regions},
        )
        self._changed_keys, self._changed_regions = {}, {}
        return changes

    def undo(self) -> Step | None:
        return self._replay(self.history.undo())

    def redo(self) -> Step | None:
        return self._replay(self.history.redo())

    def _take(self, items: Items, collections: Collections | None) -> None:
        papers, model = read_papers(items), self._model
        if collections is not None and (new := tuple(read_collections(collections))) != (
            model.collections
        ):
            model.collections = new
            model.outdate()
        if not (former := model.add(papers)):
            return
        self._seat()
        misplaced = (
            key
            for key, old in former.items()
            if old
            and (spot := self._board.spots.get(key))
            and arrivals.was_placed_blind(old, model.papers[key], spot)
        )
        self._apply(Delta(dict.fromkeys(misplaced)))

    def _seat(self) -> None:
        self._board.seat(self._model.papers)
        self._inherit()

    def _inherit(self) -> None:
        self._apply(arrivals.inherit_placements(self._board, self._model.papers.values()))

    @property
    def _settled(self) -> Board:
        self._settle()
        return self._board

    def _settle(self) -> None:
        """Give every paper a spot."""
        missing = np.flatnonzero(np.isnan(self._board.table["xy"][:, 0]))
        if not self._board.keys or (self.drawn and not len(missing)):
            return
        if self.drawn and len(missing) < len(self._board.keys):
            self._apply(arrivals.admit(self._board, self._model, missing))
        else:
            self._draw()

    def _draw(self) -> None:
        self._apply(first := redraw.first_map(self._board, self._model))
        self._finish_redraw(first)

    def _finish_redraw(self, drawing: Delta) -> None:
        self.drawn = True
        self.awaits_vectors = self._model.wants_vectors and not self._model.has_vectors
        self._apply(Delta(dict.fromkeys(redraw.missed_by(self._board, drawing))))
        self._settle()

    def _apply(self, delta: Delta) -> Delta:
        self._changed_keys |= dict.fromkeys(delta.spots)
        self._changed_regions |= dict.fromkeys(delta.regions)
        return self._board.apply(delta)

    def _act(self, action: str, delta: Delta) -> Step | None:
        """Apply what is new in `delta`, as one step of the history."""
        board = self._board
        news = Delta(
            {key: spot for key, spot in delta.spots.items() if spot != board.spots.get(key)},
            {id_: new for id_, new in delta.regions.items() if new != board.regions.get(id_)},
        )
        if not news:
            return None
        if action in arrivals.MOVES_ISLANDS:
            news = Delta(delta.spots, news.regions)  # so that later arrivals can be told apart
        return self.history.record(action, self._apply(news), news)

    def _replay(self, step: Step | None) -> Step | None:
        if step is None:
            return None
        stranded = arrivals.stranded_by(self._board, step)
        delta = replay(self._board, step)
        before = self._apply(delta)
        self._apply(Delta(dict.fromkeys(stranded)))
        self._inherit()  # now, or the next import would move the paper
        if self.drawn:
            self._settle()
        return Step(step.id, step.action, before, delta)
