"""Kernel ridge regression of labels, with each example's leave-one-out prediction."""

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky, solve_triangular

from zotero_isle.graph.mixture import Mixture
from zotero_isle.graph.relation import Floats, Rows
from zotero_isle.graph.relations import Relations

# The date added is left to `lately`, which looks only backwards.
WEIGHTS = {
    "words": 0.35,
    "author": 0.20,
    "spelling": 0.15,
    "vectors": 0.15,
    "venue": 0.05,
    "keywords": 0.05,
    "year": 0.03,
}
SETTING = {"era": 0.08, "venue words": 0.06, "type": 0.04}
SUBJECT = 0.25  # for the graph relation, cubed because labels are narrower than its topics
BONUS = 1.0
INTERCEPT = 0.1
PENALTY = 0.7
JITTER = 0.02  # duplicate records would make the landmarks' kernel singular
BLOCK = 2000


def kernel(relations: Relations, rows: Rows, columns: Rows) -> Floats:
    """The weighted relations, and a bonus for one subject in one period or one kind of venue."""
    parts = relations.parts
    subject = parts["graph"].between(rows, columns)
    setting = Mixture(len(relations), parts, SETTING).between(rows, columns)
    others = Mixture(len(relations), parts, WEIGHTS).between(rows, columns)
    return others + setting + subject * (SUBJECT * subject * subject + BONUS * setting) + INTERCEPT


def blocks(rows: Rows) -> list[Rows]:
    return np.array_split(rows, (len(rows) - 1) // BLOCK + 1)


def choose_landmarks(examples: Rows, labels: sparse.csr_array) -> Rows:
    """All the examples of an ordinary library. Of a large one, filed papers go first."""
    count = int(np.clip(20_000_000 // len(examples), 1000, 2000))
    shuffled = np.random.default_rng(0).permutation(examples)
    unfiled = np.diff(labels.indptr)[shuffled] == 0
    return np.sort(shuffled[np.argsort(unfiled, kind="stable")[:count]])


class Ridge:
    """A paper's scores are `kernel(paper, landmarks) @ coefficients` (Nyström's method)."""

    def __init__(self, relations: Relations, examples: Rows, labels: sparse.csr_array) -> None:
        self.landmarks = choose_landmarks(examples, labels)
        identity = np.eye(len(self.landmarks), dtype=np.float32)
        among = kernel(relations, self.landmarks, self.landmarks) + JITTER * identity
        whiten = solve_triangular(cholesky(among), identity)
        gram, moments = PENALTY * identity, np.zeros((len(identity), labels.shape[1]), np.float32)
        for rows in blocks(examples):
            features = kernel(relations, rows, self.landmarks) @ whiten
            gram += features.T @ features
            moments += (labels[rows].T @ features).T
        root = solve_triangular(cholesky(gram), identity)
        self._leverage_map = whiten @ root
        self.coefficients: Floats = self._leverage_map @ (root.T @ moments)

    def left_out(self, similarity: Floats, labels: Floats) -> Floats:
        """The scores that examples with these kernel rows would get, had they not been examples."""
        leverage = np.square(similarity @ self._leverage_map).sum(axis=1, keepdims=True)
        return (similarity @ self.coefficients - leverage * labels) / (1 - leverage)
