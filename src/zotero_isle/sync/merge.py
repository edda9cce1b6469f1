"""Stamping our own changes, and merging two computers' maps by those stamps.

Of two values for a spot or a region, the one with the later `Stamp` stands. Merging in any order,
any number of times, therefore ends in the same map.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import count

from zotero_isle.atlas.state import Delta, Region, Spot
from zotero_isle.library.paper import Paper
from zotero_isle.store.clock import Clock
from zotero_isle.store.columns import Stamp, Stamped
from zotero_isle.store.saved_map import Drawing

NEVER = Stamp()


def stamp(
    ours: Stamped,
    delta: Delta,
    clock: Clock,
    *,
    tagging: bool,
    following: Mapping[str, Paper] | None = None,
) -> Stamped:
    """What is new in `delta`. `following` has the papers, if the map only followed its library.

    Every computer does that for itself, sooner or later, so it never counts as the user's choice.
    A paper's first spot is a mere default, and the tagging computer's is preferred.
    """
    news, now = Stamped(), cache(clock.tick)
    first = Stamp(0, clock.early(preferred=tagging))
    for key, spot in delta.spots.items():
        if spot == (old := ours.spots.get(key)):
            continue
        was, reading = ours.spot_stamps.get(key, NEVER), now()
        if _choice(spot) == _choice(old):
            new = first if was == NEVER else Stamp(was.chosen, reading)
        elif following is None:
            new = Stamp(reading, reading)
        else:
            duplicates = following[key].replaces if key in following else ()
            chosen = max(ours.spot_stamps.get(each, NEVER).chosen for each in (key, *duplicates))
            new = Stamp(chosen, reading)
        news.spots[key], news.spot_stamps[key] = spot, new
    for id_, region in delta.regions.items():
        if region and region != (former := ours.regions.get(id_)):
            renamed = _given_name(region) != _given_name(former) and following is None
            chosen = now() if renamed else ours.region_stamps.get(id_, NEVER).chosen
            news.regions[id_], news.region_stamps[id_] = region, Stamp(chosen, now())
    return news


def _choice(spot: Spot | None) -> tuple[object, ...]:
    return (spot.placed and (spot.x, spot.y), spot.hidden) if spot else (False, False)


def _given_name(region: Region | None) -> str | None:
    return region.name if region and region.named else None


def precedence(ours: Drawing | None, theirs: Drawing | None, established: bool) -> int:
    """1 if their layout stands, -1 if ours, 0 if they are one.

    Ours yields if it is not established, as by a note. Otherwise the older stands.
    """
    if ours == theirs:
        return 0
    return 1 if theirs and not (ours and established and ours < theirs) else -1


def choices(stamped: Stamped) -> int:
    """How many papers and regions the user has had a hand in."""
    stamps = (*stamped.spot_stamps.values(), *stamped.region_stamps.values())
    return sum(bool(each.chosen) for each in stamps)


def merge(ours: Stamped, theirs: Stamped, drawing: int = 0) -> Stamped:
    """What we must take from them.

    `drawing` is the layouts' `precedence`. Of one that yields, only the user's choices are kept.
    """
    news = Stamped()
    for key, their in theirs.spot_stamps.items():
        our = ours.spot_stamps.get(key, NEVER)
        if (their.chosen, drawing, their.changed) > (our.chosen, 0, our.changed):
            news.spots[key], news.spot_stamps[key] = theirs.spots[key], their
    if drawing > 0:
        for key, our in ours.spot_stamps.items():
            if not our.chosen and key not in theirs.spots:
                news.spots[key], news.spot_stamps[key] = None, NEVER
    for id_, their in theirs.region_stamps.items():
        our, other = ours.region_stamps.get(id_, NEVER), theirs.regions[id_]
        own = ours.regions.get(id_, other)
        later = (their.chosen, drawing, their.changed) > (our.chosen, 0, our.changed)
        region = remembering(other, own) if later else remembering(own, other)
        if later or region != ours.regions.get(id_):
            news.regions[id_], news.region_stamps[id_] = region, their if later else our
    return news


def remembering(region: Region, other: Region) -> Region:
    """Tags may carry any name that either has had."""
    names = dict.fromkeys((*region.former_names, *other.former_names, other.name))
    return region._replace(former_names=tuple(name for name in names if name != region.name))


def latest(stamped: Stamped) -> int:
    stamps = (*stamped.spot_stamps.values(), *stamped.region_stamps.values())
    return max(map(max, stamps), default=0)


def distinct_names(ours: Stamped) -> Delta:
    """Two computers may give two regions one name. The larger keeps it."""
    namesakes = defaultdict(list)
    for region in ours.regions.values():
        namesakes[region.name.casefold()].append(region)
    if len(namesakes) == len(ours.regions):
        return Delta()
    sizes = Counter(spot.region for spot in ours.spots.values() if spot)
    taken, renamed = set(namesakes), {}
    for regions in namesakes.values():
        for region in sorted(regions, key=lambda each: (-sizes[each.id], each.id))[1:]:
            names = (f"{region.name} ({number})" for number in count(2))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            renamed[region.id] = region.called(name)
    return Delta(regions=renamed)
