"""Starting partitions for the coarse end of a scan."""

from __future__ import annotations

import numpy as np

from ..graphs.labels import Labels, canonical, divided, meet
from ..graphs.network import Network

_STEPS = 30


def by_diffusion(network: Network, n_cuts: int, rng: np.random.Generator) -> Labels:
    """Cut the graph where random signals change sign once a lazy walk has smoothed them.

    What survives are the walk's slowest modes. Greedy merging builds on the finest groups, and so tends to
    miss a coarse level that cuts across them.
    """
    links = network.keeping(network.weights > 0)
    listed, components, strength = links.listed, network.components, links.strength
    per_strength = divided(np.ones(network.n_nodes), strength)[:, None]
    signals = rng.normal(size=(network.n_nodes, n_cuts))
    for _ in range(_STEPS):
        signals = signals / 3 + 2 / 3 * per_strength * (listed @ signals + listed.T @ signals)
    labels = components
    for signal in signals.T:
        mean = divided(np.bincount(components, strength * signal), np.bincount(components, strength))
        labels = meet(labels, (signal > mean[components]).astype(int))
    return canonical(labels)
