"""The paper whose place would tell most about the others."""

import numpy as np

from zotero_isle.graph.relation import Floats
from zotero_isle.isle.method import Rows

_POOL = 1000
_AUDIENCE = 1500
_PLACED = 1500


def most_telling(features: Floats, placed: Rows, candidates: Rows) -> int:
    """The candidate that would most bring papers nearer to a placed one than they are now."""
    pool, audience = _some(candidates, _POOL), features[_some(np.arange(len(features)), _AUDIENCE)]
    covered = (features[_some(placed, _PLACED)] @ audience.T).max(axis=0, initial=0)
    closeness = np.maximum(features[pool] @ audience.T, covered)
    return int(pool[np.square(closeness).sum(axis=1).argmax()])


def _some(rows: Rows, most: int) -> Rows:
    return rows[:: (len(rows) - 1) // most + 1] if len(rows) > most else rows
