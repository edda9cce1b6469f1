"""Why a paper is where it is."""

import numpy as np

from zotero_isle.graph.kinds import KINDS
from zotero_isle.isle.follow import present_sites, sites_on_map
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Pull, Reasons, Rows
from zotero_isle.isle.seating import quick_tree

_PULLS = 4
_WEAKEST_PULL = 0.03
_SMALLEST_SHARE = 0.02
_COMPARED = 60
_AROUND = 12


def reasons(knowledge: Knowledge, layout: Layout, row: int) -> Reasons:
    rows, sites = np.array([row]), sites_on_map(layout)
    site = present_sites(layout, rows, sites)[0] if len(sites) else -1
    others = sites.rows[(sites.labels == site) & (sites.rows != row)]
    strength = knowledge.kernel().between(rows, others)[0].clip(max=1)
    best = np.argsort(-strength)[:_COMPARED]
    strongest = best[strength[best] > _WEAKEST_PULL][:_PULLS]
    if len(others) and (layout.placed[row] or layout.pull[row] > 0):
        ruled = knowledge.rules(sites).beliefs(site)
        unruled = 1 - sum(ruled.values())
        alike = _shared_by(knowledge, np.append(others[best], rows))
        shares = {name: unruled * share + ruled.get(name, 0) for name, share in alike.items()}
    else:
        around = quick_tree(layout.xy).query(layout.xy[rows], min(_AROUND, len(layout.xy)))[1]
        shares = _shared_by(knowledge, around.ravel())
    criteria = _summing_to_one({name: s for name, s in shares.items() if s >= _SMALLEST_SHARE})
    return Reasons(criteria, [Pull(int(others[i]), float(strength[i])) for i in strongest])


def _shared_by(knowledge: Knowledge, rows: Rows) -> dict[str, float]:
    """Each relation's share in what holds these papers together, by its name for users."""
    kernel, pairs = knowledge.kernel(), np.triu_indices(len(rows), 1)
    shares = {kind.shown: 0.0 for kind in KINDS.values()} | {"topic": 1e-6}
    for name, part in knowledge.relations.direct.items():
        closeness = max(float(part.between(rows, rows)[pairs].sum()), 0)
        # A relation counts by itself, and through the graph that it helped to make.
        shares[KINDS[name].shown] += (kernel.weights[name] + KINDS[name].mix) * closeness
    return _summing_to_one(shares)


def _summing_to_one(shares: dict[str, float]) -> dict[str, float]:
    """Largest first."""
    total = sum(shares.values())
    return {name: shares[name] / total for name in sorted(shares, key=lambda name: -shares[name])}
