"""The graph autoencoder: two graph convolutions, and a decoder of the distance between papers."""

from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import ArrayLike
from scipy.sparse import csr_array, diags_array, eye_array
from torch import Tensor
from torch.nn.functional import logsigmoid

from zotero_isle.isle.method import Points, Rows
from zotero_isle.isle.paper.settings import Settings

ALL_PAIRS_UP_TO = 100  # papers; in a larger graph each step samples its pairs
PAIRS_PER_PAPER = 8


class Pairs(NamedTuple):
    """The terms of the likelihood: `sign` is 1 for an edge and -1 for a non-edge."""

    first: Tensor
    second: Tensor
    sign: Tensor
    weight: Tensor


class Convolve(torch.autograd.Function):
    """The product with a symmetric sparse matrix, many times faster in SciPy than in torch."""

    @staticmethod
    def forward(context: Any, matrix: csr_array, values: Tensor) -> Tensor:
        context.matrix = matrix
        return torch.from_numpy(matrix @ values.detach().numpy())

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[None, Tensor]:
        return None, torch.from_numpy(context.matrix @ gradients[0].numpy())


def normalised(graph: csr_array, self_loop: float) -> csr_array:
    looped = graph + self_loop * eye_array(graph.shape[0])
    scale = diags_array(looped.sum(axis=1) ** -0.5)
    return csr_array(scale @ looped @ scale, dtype=np.float32)


def likelihood_pairs(graph: csr_array, non_edges: float, rng: Generator) -> Iterator[Pairs]:
    """The pairs for each step. Together the non-edges weigh `non_edges` times the edges."""
    size, edges = graph.shape[0], graph.tocoo()
    apart = ~graph.astype(bool).toarray() & bool(edges.nnz)
    np.fill_diagonal(apart, False)
    apart_weight = non_edges * float(edges.data.sum())

    def pairs(chosen: Rows, left: Rows, right: Rows) -> Pairs:
        edge_weights = edges.data[chosen] * (edges.nnz / max(len(chosen), 1))
        apart_weights = np.full(len(left), apart_weight / max(len(left), 1), np.float32)
        columns = (
            np.concatenate([edges.row[chosen], left]),
            np.concatenate([edges.col[chosen], right]),
            np.repeat(np.array([1, -1], np.float32), [len(chosen), len(left)]),
            np.concatenate([edge_weights, apart_weights]),
        )
        return Pairs(*map(torch.from_numpy, columns))

    if size <= ALL_PAIRS_UP_TO or not edges.nnz:
        yield from repeat(pairs(np.flatnonzero(edges.row < edges.col), *np.triu(apart).nonzero()))
    while True:
        left, right = rng.integers(size, size=(2, PAIRS_PER_PAPER * size))
        kept = apart[left, right]
        yield pairs(rng.integers(edges.nnz, size=len(left)), left[kept], right[kept])


class Autoencoder(torch.nn.Module):
    def __init__(self, size: int, settings: Settings, rng: Generator) -> None:
        super().__init__()
        self.settings, self.rng = settings, rng

        def parameter(values: ArrayLike) -> torch.nn.Parameter:
            return torch.nn.Parameter(torch.tensor(values, dtype=torch.float32))

        # Smoothing averages the first weights, so around zero whole hidden units would start dead.
        self.first = parameter(rng.normal(0.3, 0.1, (size, settings.hidden)))
        self.second = parameter(rng.normal(0, 1, (settings.hidden, 2)))
        self.log_a, self.b = parameter(0.0), parameter(-1.0)

    def encode(self, spread: csr_array) -> Tensor:
        """The features are the identity, so the first layer's input is its own weights."""
        hidden = Convolve.apply(spread, self.first).relu()
        return Convolve.apply(spread, hidden @ self.second)

    def logits(self, left: Tensor, right: Tensor) -> Tensor:
        if self.settings.decoder == "inner-product":
            return (left * right).sum(dim=1)
        squared = (left - right).square().sum(dim=1)
        return self.log_a.exp() / (squared + self.settings.softening) + self.b

    def loss(self, z: Tensor, pairs: Pairs, placed: Tensor, targets: Tensor) -> Tensor:
        logits = self.logits(z.index_select(0, pairs.first), z.index_select(0, pairs.second))
        likelihood = logsigmoid(pairs.sign * logits) @ pairs.weight
        error = (z.index_select(0, placed) - targets).square().sum()
        return self.settings.alpha * error - likelihood

    def fit(self, graph: csr_array, placed: Rows, targets: Points) -> Points:
        """Fine-tune the weights as they are, and return every paper's position."""
        spread = normalised(graph, self.settings.self_loop)
        feedback = torch.from_numpy(placed), torch.tensor(targets, dtype=torch.float32)
        pairs = likelihood_pairs(graph, self.settings.non_edges, self.rng)
        optimiser = torch.optim.Adam(self.parameters(), self.settings.rate, fused=True)
        for _ in range(self.settings.steps):
            optimiser.zero_grad()
            self.loss(self.encode(spread), next(pairs), *feedback).backward()
            optimiser.step()
        return self.encode(spread).detach().double().numpy()
