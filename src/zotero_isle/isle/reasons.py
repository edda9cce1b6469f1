"""Why a paper is where it is."""

from collections import Counter

import numpy as np

from zotero_isle.graph.kinds import KINDS
from zotero_isle.isle.follow import present_sites, sites_on_map
from zotero_isle.isle.knowledge import Knowledge
from zotero_isle.isle.method import Layout, Pull, Reasons, Rows
from zotero_isle.isle.seating import quick_tree

_PULLS = 4
_WEAKEST = 0.03
_COMPARED = 60


def reasons(knowledge: Knowledge, layout: Layout, row: int) -> Reasons:
    rows, sites = np.array([row]), sites_on_map(layout)
    site = present_sites(layout, rows, sites)[0] if len(sites) else -1
    members = sites.rows[sites.labels == site]
    others = members[members != row]
    strength = knowledge.kernel().between(rows, others)[0].clip(max=1)
    best = np.argsort(-strength)[:_COMPARED]
    pulls = [
        Pull(int(others[i]), float(strength[i])) for i in best[:_PULLS] if strength[i] > _WEAKEST
    ]
    if pulls and (layout.placed[row] or layout.pull[row] > 0):
        shares = _shared_by(knowledge, np.append(others[best], rows))
        ruled = Counter(knowledge.rules(sites).beliefs(site))
        shares = (
            Counter({name: share * max(1 - ruled.total(), 0) for name, share in shares.items()})
            + ruled
        )
    else:
        around = quick_tree(layout.xy).query(layout.xy[rows], min(12, len(layout.xy)))[1]
        shares = _shared_by(knowledge, around.ravel())
    criteria = Counter({name: share for name, share in shares.items() if share >= 0.02})
    return Reasons(
        {name: share / criteria.total() for name, share in criteria.most_common()}, pulls
    )


def _shared_by(knowledge: Knowledge, rows: Rows) -> Counter[str]:
    """Each relation's share in what holds these papers together, by its name for users."""
    kernel, shares = knowledge.kernel(), Counter({"topic": 1e-6})
    pairs = np.triu_indices(len(rows), 1)
    for name, part in kernel.parts.items():
        if name != "graph":  # it is made of the others
            closeness = max(float(part.between(rows, rows)[pairs].sum()), 0)
            shares[KINDS[name].shown] += (kernel.weights[name] + KINDS[name].mix) * closeness
    return Counter({name: share / shares.total() for name, share in shares.items()})
