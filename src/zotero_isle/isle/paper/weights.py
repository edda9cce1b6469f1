"""Clusters, their meta-path weights, and the question that would settle those weights most."""

import warnings

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import digamma, gammaln
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning

from zotero_isle.isle.method import Points, Rows

Paths = NDArray[np.bool_]  # meta-path x paper x paper
Labels = NDArray[np.intp]
Floats = NDArray[np.float64]

PSEUDO_COUNT = 1  # a count of zero would make the Dirichlet distribution improper


def cluster(xy: Points, count: int, seed: int) -> Labels:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stacked papers
        labels = KMeans(min(count, len(xy)), n_init=3, random_state=seed).fit_predict(xy)
    return np.unique(labels, return_inverse=True)[1]


def neighbour_counts(paths: Paths, labels: Labels) -> Floats:
    """Paper x cluster x meta-path: how many neighbours the paper has there."""
    # Whole rows are read fastest, and the matrices are symmetric.
    counts = [paths[:, labels == k].sum(axis=1, dtype=np.int32) for k in range(labels.max() + 1)]
    return np.array(counts, float).transpose(2, 0, 1)


def cluster_counts(neighbours: Floats, labels: Labels) -> Floats:
    """Cluster x meta-path: how many of its papers have a neighbour in it."""
    return np.array(
        [(neighbours[labels == k, k] > 0).sum(0) for k in range(labels.max() + 1)], float
    )


def path_weights(paths: Paths, labels: Labels) -> Floats:
    counts = cluster_counts(neighbour_counts(paths, labels), labels)
    return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)


def weighted_graph(paths: Paths, labels: Labels) -> csr_array:
    """The sum over clusters and meta-paths of each weight times the links within the cluster."""
    graph = np.zeros(paths.shape[1:], np.float32)
    for path, weights in zip(paths, path_weights(paths, labels).T.astype(np.float32), strict=True):
        graph += path * weights[labels, None]
    graph *= labels[:, None] == labels
    return csr_array(graph)


def dirichlet_entropy(counts: Floats) -> Floats:
    """The differential entropy of a Dirichlet distribution along the last axis."""
    total = counts.sum(axis=-1)
    log_beta = gammaln(counts).sum(axis=-1) - gammaln(total)
    spread = ((counts - 1) * digamma(counts)).sum(axis=-1)
    return log_beta + (total - counts.shape[-1]) * digamma(total) - spread


def information_gain(paths: Paths, labels: Labels, candidates: Rows) -> Floats:
    neighbours = neighbour_counts(paths, labels)
    counts = cluster_counts(neighbours, labels) + PSEUDO_COUNT
    gain = dirichlet_entropy(counts) - dirichlet_entropy(counts + neighbours[candidates])
    return gain.sum(axis=1)
