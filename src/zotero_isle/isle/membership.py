"""How well a paper fits the region that it lies in, judged by where its relatives are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from zotero_isle.isle.method import Layout, Rows
from zotero_isle.isle.regions import Labels

Shares = NDArray[np.float64]


class Membership(NamedTuple):
    confidence: Shares
    second: Labels  # -1 for none


def votes(neighbours: csr_array, region: Labels, rows: Rows) -> Shares:
    """For each of `rows`, the share of its relatives in each region. Region -1 has no vote."""
    voters = np.flatnonzero(region >= 0)
    shape = len(region), max(int(region.max(initial=0)) + 1, 2)
    ballots = csr_array((np.ones(len(voters)), (voters, region[voters])), shape=shape)
    counted = (neighbours[rows].maximum(0) @ ballots).toarray()
    return counted / np.maximum(counted.sum(axis=1, keepdims=True), 1e-12)


def membership(neighbours: csr_array, layout: Layout, region: Labels, rows: Rows) -> Membership:
    shares, own = votes(neighbours, region, rows), region[rows]
    index = np.arange(len(rows))
    share = np.where(own >= 0, shares[index, own], 0)
    shares[index, own] = 0
    rival, rival_share = shares.argmax(axis=1), shares.max(axis=1)
    # Relatives know nothing of the user's criteria, so where placements speak, they decide.
    free = ~layout.placed[rows] & (layout.pull[rows] == 0)
    both = free & (np.minimum(share, rival_share) >= 0.4) & (share + rival_share >= 0.9)
    confidence = np.select([layout.placed[rows], free], [1, share], layout.pull[rows])
    confidence[both] = np.maximum(share, rival_share)[both].clip(0.5)
    return Membership(np.where(own >= 0, confidence, 0), np.where(both, rival, -1))
