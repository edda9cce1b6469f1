"""What the paper states, what it leaves open, and the switches of its ablations."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Settings:
    # As published. One cluster, the inner product or a single path gives an ablation.
    clusters: int = 6
    decoder: Literal["distance", "inner-product"] = "distance"
    paths: tuple[str, ...] = ("author", "topic", "year", "venue")
    hidden: int = 4
    alpha: float = 100.0

    # Left open, and tuned: docs/paper-method.md says how.
    non_edges: float = 1.0  # their total weight in the likelihood, against the edges' 1
    softening: float = 1.0  # added to the squared distance
    self_loop: float = 1.0
    radius: float = 4.0  # of the placements, in the network's coordinates
    rate: float = 0.05
    steps: int = 100
