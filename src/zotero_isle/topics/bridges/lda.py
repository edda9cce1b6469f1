"""Latent Dirichlet allocation by batch variational Bayes, from given starting topics.

scikit-learn's starts at random, so a bridge would be less stable, and loops over the documents.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import digamma

Table = NDArray[np.float64]

ROUNDS = 25
ALPHA, ETA = 0.2, 0.05  # the priors on a document's topics and on a topic's terms


def lda(counts: sparse.csr_array, start: Table) -> tuple[Table, Table]:
    """Documents by topics, and topics by terms, from a first guess at the former. Rows sum to 1."""
    cells = counts.tocoo()
    topics = ETA + (counts.T @ start).T
    mixes = ALPHA + start * counts.sum(axis=1)[:, None]
    for _ in range(ROUNDS):
        theta, beta = _typical(mixes), _typical(topics).T
        expected = np.einsum("ij,ij->i", theta[cells.row], beta[cells.col]) + 1e-100
        ratio = sparse.csr_array(
            (cells.data / expected, counts.indices, counts.indptr), counts.shape
        )
        mixes, topics = ALPHA + theta * (ratio @ beta), ETA + (beta * (ratio.T @ theta)).T
    return mixes / mixes.sum(axis=1, keepdims=True), topics / topics.sum(axis=1, keepdims=True)


def _typical(dirichlet: Table) -> Table:
    return np.exp(digamma(dirichlet) - digamma(dirichlet.sum(axis=1, keepdims=True)))
