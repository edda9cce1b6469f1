"""Which terms are generic in this library, by ScienceWISE's entropy test.

A term that carries a subject comes in bursts. One that does not is spread over the papers as
randomly as can be: the entropy of its term frequencies is close to the greatest possible for their
mean and mean logarithm, that of a power law with an exponential cut-off.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import entr, logsumexp

HIGHEST_FREQUENCY = 30
# Two parameters fit any term seen only once or twice in a paper, and almost any rare one.
LEAST_PAPERS = 20
LEAST_REPEATING = 0.05  # share of the library's mentions that are repeats within a paper


def entropy_gaps(counts: sparse.csr_array) -> NDArray[np.float64]:
    """For each column of term frequencies, how far its entropy falls short of the maximum."""
    frequency = np.minimum(counts.data, HIGHEST_FREQUENCY).astype(np.intp)
    cells = counts.indices.astype(np.intp) * HIGHEST_FREQUENCY + frequency - 1
    histogram = np.bincount(cells, minlength=counts.shape[1] * HIGHEST_FREQUENCY)
    seen = histogram.reshape(-1, HIGHEST_FREQUENCY).astype(float)
    seen /= seen.sum(axis=1, keepdims=True)
    return np.maximum(0, _greatest_entropy(seen) - entr(seen).sum(axis=1))


def generic_columns(counts: sparse.csr_array, percentile: float) -> NDArray[np.intp]:
    """The terms closest to their maximum. None, where the records are too short to tell."""
    papers = np.bincount(counts.indices, minlength=counts.shape[1])
    testable = np.flatnonzero(papers >= LEAST_PAPERS)
    tested = counts[:, testable]
    if len(testable) < 50 or np.mean(tested.data > 1) < LEAST_REPEATING:
        return testable[:0]
    gaps = entropy_gaps(tested)
    closest = np.lexsort((-papers[testable], gaps.round(6)))
    return testable[closest[: int(len(testable) * percentile / 100)]]


def _greatest_entropy(seen: NDArray[np.float64]) -> NDArray[np.float64]:
    """Fit p(k) ∝ k^-s e^(-λk) to every row at once, by damped Newton steps on the dual."""
    k = np.arange(1.0, HIGHEST_FREQUENCY + 1)
    features = np.stack([k - 1, np.log(k)], axis=1)
    observed = seen @ features
    products = (features[:, :, None] * features[:, None, :]).reshape(-1, 4)

    def dual(theta: NDArray[np.float64]) -> NDArray[np.float64]:
        return logsumexp(-theta @ features.T, axis=1) + (theta * observed).sum(axis=1)

    theta = np.tile([0.5, 1.0], (len(seen), 1))
    entropy, stride = dual(theta), np.ones(len(seen))
    for _ in range(40):
        log_z = entropy - (theta * observed).sum(axis=1)
        p = np.exp(-theta @ features.T - log_z[:, None])
        mean = p @ features
        covariance = (p @ products).reshape(-1, 2, 2) - mean[:, :, None] * mean[:, None, :]
        step = np.linalg.solve(covariance + 1e-10 * np.eye(2), (mean - observed)[:, :, None])
        trial = theta + stride[:, None] * step[:, :, 0]
        trial_entropy = dual(trial)
        better = trial_entropy <= entropy
        theta[better], entropy[better] = trial[better], trial_entropy[better]
        stride = np.where(better, np.minimum(1, stride * 2), stride / 4)
    return entropy
