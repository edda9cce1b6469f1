"""From evidence to probabilities, learned on the user's own papers, each left out in turn."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, gammaincc

from zotero_isle.graph.relation import Floats
from zotero_isle.tagging.evidence import Evidence

Mask = NDArray[np.bool_]

SHARED_PENALTY = 1.0
OWN_PENALTY = 20.0  # keeps a label near the shared weights until it has many examples
MOST_PAIRS = 100_000  # for the shared weights
LUCK = 0.05
LEAST_SKILL = 0.15  # 0 is chance, and 1 a perfect ranking
SURE_PRECISION = 0.9
MARGIN = 0.5  # in standard errors
FEWEST_SURE = 20


class Calibration:
    """A logistic regression shared by all labels, and for each label a correction to it."""

    def __init__(self, evidence: Evidence, truth: Mask, sizes: Floats) -> None:
        """`truth` says which candidates are right, and `sizes` how many papers each label has."""
        label, right = evidence.label.ravel(), truth.ravel()
        features = evidence.features.reshape(len(label), -1)
        self._mean, self._spread = features.mean(axis=0), features.std(axis=0) + 1e-3
        inputs = self._inputs(features)
        sample = np.random.default_rng(0).permutation(len(label))[:MOST_PAIRS]
        start = np.zeros(inputs.shape[1], np.float32)
        shared = logistic(inputs[sample], right[sample], start, SHARED_PENALTY)
        self._weights = np.tile(shared, (len(sizes), 1))
        self.predictable = np.zeros(len(sizes), bool)
        unseen = np.zeros(len(label), np.float32)
        order = np.argsort(label, kind="stable")
        groups = np.split(order, np.searchsorted(label[order], np.arange(1, len(sizes))))
        for column, (pairs, size) in enumerate(zip(groups, sizes.astype(int), strict=True)):
            if is_predictable(evidence.strength.ravel()[pairs], right[pairs], size, len(truth)):
                self.predictable[column] = True
                self._weights[column] = logistic(inputs[pairs], right[pairs], shared, OWN_PENALTY)
                unseen[pairs] = left_out(inputs[pairs], right[pairs], self._weights[column])
        self.sure_from = sure_threshold(unseen, right)

    def probabilities(self, evidence: Evidence) -> Floats:
        """Zero for a label that cannot be predicted."""
        logits = (self._inputs(evidence.features) * self._weights[evidence.label]).sum(axis=-1)
        return (expit(logits) * self.predictable[evidence.label]).astype(np.float32)

    def _inputs(self, features: Floats) -> Floats:
        intercept = np.full((*features.shape[:-1], 1), 2, np.float32)
        return np.concatenate([(features - self._mean) / self._spread, intercept], axis=-1)


def logistic(inputs: Floats, truth: Mask, prior: Floats, penalty: float) -> Floats:
    """Newton's method, with the weights drawn towards `prior`, which scikit-learn cannot do."""
    weights = prior.copy()
    for _ in range(25):
        chance = expit(inputs @ weights)
        slope = inputs.T @ (chance - truth) + penalty * (weights - prior)
        step = np.linalg.solve(_curvature(inputs, chance, penalty), slope)
        length = np.linalg.norm(step)
        weights -= step / max(length, 1)
        if length < 0.02:
            break
    return weights


def left_out(inputs: Floats, truth: Mask, weights: Floats) -> Floats:
    """Each pair's probability had its label's weights not seen it: one Newton step back."""
    logits = inputs @ weights
    chance = expit(logits)
    reach = (inputs @ np.linalg.inv(_curvature(inputs, chance, OWN_PENALTY)) * inputs).sum(axis=1)
    return expit(logits + reach * (chance - truth) / (1 - reach * chance * (1 - chance)))


def _curvature(inputs: Floats, chance: Floats, penalty: float) -> NDArray[np.float64]:
    return (inputs.T * (chance * (1 - chance))) @ inputs + penalty * np.eye(inputs.shape[1])


def is_predictable(strength: Floats, right: Mask, size: int, papers: int) -> bool:
    """Whether the `size` papers with a label rank higher for it than luck explains, and by enough.

    By luck, minus the logarithm of a paper's percentile is exponential with mean 1.
    """
    ranks = np.flatnonzero(right[np.argsort(-strength, kind="stable")]) + 0.5
    unranked = np.full(size - len(ranks), (len(right) + papers) / 2)
    surprise = -np.log(np.concatenate([ranks, unranked]) / papers).sum()
    skilled = surprise / size - 1 > LEAST_SKILL * np.log(papers / size)
    rest = 1 - size / papers  # ranks are drawn without replacement, which narrows the spread
    return bool(rest and skilled and gammaincc(size / rest, surprise / rest) < LUCK)


def sure_threshold(probabilities: Floats, right: Mask) -> float:
    """Where the widest set begins that is right 9 times in 10, with a margin for luck."""
    order = np.argsort(-probabilities, kind="stable")[: np.count_nonzero(probabilities > 0.5)]
    count = np.arange(1, len(order) + 1)
    error = MARGIN * np.sqrt(SURE_PRECISION * (1 - SURE_PRECISION) / count)
    holds = (np.cumsum(right[order]) / count - error >= SURE_PRECISION) & (count >= FEWEST_SURE)
    return float(probabilities[order[holds][-1]]) if holds.any() else np.inf
