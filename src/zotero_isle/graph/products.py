"""Products of blocks of paper-by-attribute matrices."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

_DENSE_SPEEDUP = 300  # how many dense multiplications cost as much as one sparse one


def products(left: sparse.csr_array, right: sparse.csr_array) -> NDArray[np.float32]:
    """`left @ right.T`. Attributes that many papers share go to a dense product, which is faster.

    So thousands of papers with one author or venue cost no more than varied ones.
    """
    used, holders = np.unique(right.indices, return_counts=True)
    left, right = left[:, used], right[:, used]
    work = holders * np.bincount(left.indices, minlength=len(used))
    common = work * _DENSE_SPEEDUP > left.shape[0] * right.shape[0]
    rare = ~common & (work > 0)
    total = (left[:, rare] @ right[:, rare].T).toarray()
    total += left[:, common].toarray() @ right[:, common].toarray().T
    return total
