"""What the user can do to a whole region."""

import unicodedata
from collections.abc import Collection, Mapping, Set
from math import isfinite

import numpy as np
from scipy.cluster.vq import kmeans2

from zotero_isle.atlas import drags
from zotero_isle.atlas.board import FAR, Board
from zotero_isle.atlas.draft import Draft
from zotero_isle.atlas.geometry import gathered, middle, nearest
from zotero_isle.atlas.model import Model
from zotero_isle.atlas.state import Delta, Region, Spot
from zotero_isle.errors import IsleError
from zotero_isle.isle import seating
from zotero_isle.isle.method import Points, Rows

LONGEST_NAME = 200  # Zotero syncs no tag over 255 characters, and the prefix needs room


def tidy_name(name: str) -> str:
    """As Zotero would store it in a tag."""
    return " ".join(unicodedata.normalize("NFC", name).split())[:LONGEST_NAME].strip()


def move(board: Board, region_id: str, dx: float, dy: float) -> Delta:
    """Predicted papers stay predicted, and those in the trash come along."""
    members = board.members(region_id)
    if not (isfinite(dx) and isfinite(dy) and max(abs(dx), abs(dy)) <= FAR):
        raise IsleError(f"A region cannot move by ({dx}, {dy}). Give two numbers up to {FAR:g}.")
    spots = {key: spot for key, spot in board.spots.items() if spot.region == region_id}
    if not len(members):
        return Delta()
    homes = np.clip([(spot.home_x, spot.home_y) for spot in spots.values()], -FAR, FAR)
    native = nearest(board.table["xy"][members], homes)[0] < board.reach
    moved = {}
    for (key, spot), at_home in zip(spots.items(), native.tolist(), strict=True):
        spot = spot._replace(x=spot.x + dx, y=spot.y + dy)
        if at_home:
            spot = spot._replace(home_x=spot.home_x + dx, home_y=spot.home_y + dy)
        moved[key] = spot
    return Delta(moved)


def rename(board: Board, region_id: str, name: str) -> Delta:
    board.number_of(region_id)
    name = _free_name(board, name, own=region_id)
    regions = {region_id: board.regions[region_id].called(name)._replace(named=True)}
    for other in board.regions.values():
        if other.id != region_id and other.name.casefold() == name.casefold():
            regions[other.id] = other._replace(name=f"{other.name} ({other.id})")  # an empty one
    return Delta(regions=regions)


def rename_generic(board: Board, model: Model) -> Delta:
    """New names for the regions that were named after a term now marked generic."""
    draft = Draft(board, model, board.layout())
    for region, _ in board.inhabited():
        if model.namer.is_marked(region.name):
            draft.rename(board.number_of(region.id))
    return Delta(regions=draft.regions)


def merge(board: Board, region_id: str, into: str) -> Delta:
    """No paper moves: a region may be several islands."""
    if board.number_of(region_id) == board.number_of(into):
        raise IsleError("A region cannot be merged with itself. Choose another one.")
    spots = _handed_over(board.spots, {region_id}, into)
    return Delta(spots, {into: _shaped(board.regions[into])})


def split(board: Board, model: Model, region_id: str) -> Delta:
    """The smaller half becomes a new region where it lies."""
    members = board.members(region_id)
    xy = board.table["xy"][members]
    if len(np.unique(xy, axis=0)) < 2:
        raise IsleError("This region has too few papers to split. Choose a larger one.")
    along = xy @ np.linalg.eigh(np.cov(xy.T))[1][:, -1]
    half = kmeans2(xy, xy[[along.argmin(), along.argmax()]], minit="matrix")[1]
    draft = Draft(board, model, board.layout())
    draft.labels[members[half == np.bincount(half).argmin()]] = draft.found()
    spots = draft.spots(members)
    halves = (board.regions[region_id], *draft.regions.values())
    return Delta(spots, {region.id: _shaped(region) for region in halves})


def make(board: Board, model: Model, keys: Collection[str], name: str | None) -> Delta:
    """The papers become placements: where they are if they lie together, else on a new island."""
    rows = board.rows_of(dict.fromkeys(keys))
    if not len(rows):
        raise IsleError("A region needs at least one paper. Select some first.")
    # The map names regions after collections, so a collection's name is often taken by its own.
    namesake = name and next((r for r in _called(board, name) if not r.named), None)
    name = None if name is None or namesake else _free_name(board, name)
    xy = board.table["xy"][rows] if _lie_together(board, rows) else _new_island(board, rows)
    placements = dict(zip(board.keys_of(rows), map(tuple, xy.tolist()), strict=True))
    delta = drags.place(board, model, placements, founding=True, name=name)
    made = {spot.region for key in keys if (spot := delta.spots[key])}
    if namesake:
        regions = {id_: region for id_, region in delta.regions.items() if id_ not in made}
        spots = {**delta.spots, **_handed_over(delta.spots, made, namesake.id)}
        return Delta(spots, {**regions, namesake.id: _shaped(namesake)})
    shaped = {id_: _shaped(r) for id_, r in delta.regions.items() if r and id_ in made}
    return Delta(delta.spots, {**delta.regions, **shaped})


def _handed_over(
    spots: Mapping[str, Spot | None], regions: Set[str | None], into: str
) -> dict[str, Spot]:
    """The spots that belonged to any of `regions`, now belonging to `into`."""
    changed = {}
    for key, spot in spots.items():
        if spot and (spot.region in regions or spot.second in regions):
            region = into if spot.region in regions else spot.region
            second = into if spot.second in regions else spot.second
            changed[key] = spot._replace(region=region, second=None if second == region else second)
    return changed


def _called(board: Board, name: str) -> list[Region]:
    wanted = tidy_name(name).casefold()
    return [region for region, _ in board.inhabited() if region.name.casefold() == wanted]


def _shaped(region: Region) -> Region:
    """A region that the user made is theirs: it keeps its name, and Rearrange keeps it whole."""
    return region._replace(named=True)


def _free_name(board: Board, name: str, own: str | None = None) -> str:
    if len(name) > LONGEST_NAME or not (name := tidy_name(name)):
        raise IsleError(f"Give the region a name of 1 to {LONGEST_NAME} characters.")
    if any(region.id != own for region in _called(board, name)):
        raise IsleError(f"A region is already called {name!r}. Merge them, or choose another.")
    return name


def _lie_together(board: Board, rows: Rows) -> bool:
    xy, everything = board.table["xy"][rows], board.table["xy"][board.visible]
    centre = (xy.min(axis=0) + xy.max(axis=0)) / 2
    radius = np.percentile(np.linalg.norm(xy - centre, axis=1), 90)
    inside = (np.linalg.norm(everything - centre, axis=1) <= radius).sum()
    return bool(inside <= 2 * len(rows))


def _new_island(board: Board, rows: Rows) -> Points:
    xy, others = board.table["xy"][rows], board.table["xy"][np.setdiff1d(board.visible, rows)]
    occupied = seating.quick_tree(others)
    island = gathered(xy, seating.usual_spacing(occupied))
    room = np.linalg.norm(island, axis=1).max() + drags.ALONGSIDE * board.reach
    return island + seating.open_water(middle(xy), occupied, room)
