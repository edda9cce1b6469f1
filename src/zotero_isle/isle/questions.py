"""The paper whose place would tell most about the others."""

import numpy as np

from zotero_isle.graph.relation import Floats
from zotero_isle.isle.method import Rows

_NOISE = 0.15
_POOL = 3000


def most_telling(features: Floats, placed: Rows, candidates: Rows) -> int:
    """The candidate whose answer removes the most posterior variance from the library."""
    pool = candidates[:: len(candidates) // _POOL + 1]
    known, library = features[placed], features[:: len(features) // _POOL + 1]
    doubt = np.linalg.inv(np.eye(features.shape[1]) + known.T @ known / _NOISE).astype(np.float32)
    open_ = features[pool] @ doubt
    removed = np.einsum("ij,ij->i", open_ @ (library.T @ library), open_)
    return int(pool[np.argmax(removed / (np.einsum("ij,ij->i", open_, features[pool]) + _NOISE))])
