"""Each equation, on a graph small enough to work out by hand."""

from math import exp, log, sqrt

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array
from scipy.stats import dirichlet

from zotero_isle.graph.relations import Relations
from zotero_isle.isle.paper import autoencoder, weights
from zotero_isle.isle.paper.autoencoder import Autoencoder, likelihood_pairs, normalised
from zotero_isle.isle.paper.metapaths import meta_paths
from zotero_isle.isle.paper.settings import Settings
from zotero_isle.library.paper import Creator, Paper

ADA, BO = Creator("Lovelace", "Ada"), Creator("Li", "Bo")
PAPERS = [
    Paper("0", title="The glacier ice", creators=(ADA,), year=2000, venue="Nature"),
    Paper("1", title="The ice of a glacier", creators=(ADA, BO), year=2001),
    Paper("2", title="The ice age", year=2002),
    Paper("3", title="The opera", creators=(BO,), year=1990, venue="Nature"),
    Paper("4", title="The aria", year=1990),
]
PATHS = meta_paths(Relations(PAPERS), ("author", "topic", "year", "venue"))
CLUSTERS = np.array([0, 0, 0, 1, 1])
CHAIN = csr_array(np.array([[0, 1, 0], [1, 0, 2], [0, 2, 0]], np.float32))


def sigmoid(x):
    return 1 / (1 + exp(-x))


def network(**switches):
    """With a = 2 and b = -1."""
    made = Autoencoder(3, Settings(**switches), np.random.default_rng(0))
    made.log_a.data, made.b.data = torch.tensor(log(2)), torch.tensor(-1.0)
    return made


def test_meta_paths():
    """A shared stop word or a missing venue is no link, and two shared terms are one."""
    links = [np.argwhere(np.triu(path)).tolist() for path in PATHS]
    assert links == [[[0, 1], [1, 3]], [[0, 1], [0, 2], [1, 2]], [[3, 4]], [[0, 3]]]
    assert (PATHS.transpose(0, 2, 1) == PATHS).all()


def test_weights_count_papers_with_a_neighbour_in_their_cluster():
    expected = np.array([[2 / 5, 3 / 5, 0, 0], [0, 0, 1, 0]])
    assert weights.path_weights(PATHS, CLUSTERS) == pytest.approx(expected)


def test_weights_without_clustering():
    expected = np.array([[0.3, 0.3, 0.2, 0.2]])
    assert weights.path_weights(PATHS, np.zeros(5, int)) == pytest.approx(expected)


def test_the_weighted_graph_has_no_edge_between_clusters():
    upper = np.zeros((5, 5))
    upper[0, 1], upper[0, 2], upper[1, 2], upper[3, 4] = 2 / 5 + 3 / 5, 3 / 5, 3 / 5, 1
    assert weights.weighted_graph(PATHS, CLUSTERS).toarray() == pytest.approx(upper + upper.T)


def test_normalisation():
    """With self-loops of 1 the degrees are 2, 4 and 3."""
    near, far = 1 / sqrt(8), 2 / sqrt(12)
    expected = np.array([[1 / 2, near, 0], [near, 1 / 4, far], [0, far, 1 / 3]])
    assert normalised(CHAIN, 1).toarray() == pytest.approx(expected)


def test_encoder():
    """A W0 = [[0, 1], [5, -1], [0, 2]]; after ReLU and W1, [[3, 4], [5, 10], [6, 8]]."""
    made = network(hidden=2)
    made.first.data = torch.tensor([[1.0, 1], [0, 1], [2, -1]])
    made.second.data = torch.tensor([[1.0, 2], [3, 4]])
    assert made.encode(CHAIN).tolist() == [[5, 10], [15, 20], [10, 20]]


def test_the_convolution_has_the_gradient_of_a_product():
    values = torch.rand(3, 2, dtype=torch.float64, requires_grad=True)
    assert torch.autograd.gradcheck(lambda x: autoencoder.Convolve.apply(CHAIN, x), values)


def test_decoders():
    left, right = torch.tensor([[1.0, 2]]), torch.tensor([[4.0, 6]])
    assert network(softening=0).logits(left, right).item() == pytest.approx(2 / 25 - 1)
    assert network(softening=1).logits(left, left).item() == pytest.approx(2 - 1)
    assert network(decoder="inner-product").logits(left, right).item() == 16


@pytest.mark.parametrize("non_edges", [0, 1])
def test_objective(non_edges):
    """Squared distances are 1 (edge of 1), 4 (edge of 2) and 5 (no edge); pairs count twice."""
    z = torch.tensor([[0.0, 0], [1, 0], [1, 2]])
    pairs = next(likelihood_pairs(CHAIN, non_edges, np.random.default_rng(0)))
    loss = network(softening=0).loss(z, pairs, torch.tensor([2]), torch.tensor([[1.0, 2.5]]))
    printed = 2 * log(sigmoid(2 / 1 - 1)) + 4 * log(sigmoid(2 / 4 - 1)) - 100 * 0.5**2
    added = non_edges * 6 * log(1 - sigmoid(2 / 5 - 1))
    assert -loss.item() == pytest.approx(printed + added)


def test_sampled_pairs_give_the_same_objective_on_average(monkeypatch):
    z, unplaced = torch.tensor([[0.0, 0], [1, 0], [1, 2]]), torch.tensor([], dtype=torch.long)

    def mean_loss():
        pairs, made = likelihood_pairs(CHAIN, 1, np.random.default_rng(0)), network()
        return np.mean([made.loss(z, next(pairs), unplaced, z[:0]).item() for _ in range(200)])

    exact = mean_loss()
    monkeypatch.setattr(autoencoder, "ALL_PAIRS_UP_TO", 0)
    assert mean_loss() == pytest.approx(exact, rel=0.02)


def test_dirichlet_entropy():
    """Flat on a triangle, the density is 2; Dir(2, 1) has the density 2x."""
    assert weights.dirichlet_entropy(np.array([1.0, 1, 1])) == pytest.approx(-log(2))
    assert weights.dirichlet_entropy(np.array([2.0, 1])) == pytest.approx(0.5 - log(2))


def test_information_gain():
    """Paper 1 has an author and two topic neighbours in one cluster, and an author in the other."""
    first = dirichlet([3, 4, 1, 1]).entropy() - dirichlet([4, 6, 1, 1]).entropy()
    second = dirichlet([1, 1, 3, 1]).entropy() - dirichlet([2, 1, 3, 1]).entropy()
    assert weights.information_gain(PATHS, CLUSTERS, np.array([1])) == pytest.approx(first + second)
