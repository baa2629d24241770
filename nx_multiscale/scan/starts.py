"""Starting partitions for the coarse end of a scan."""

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
    components, strength = network.components, links.strength
    adjacency, moving = links.undirected().adjacency, divided(np.full(network.n_nodes, 2 / 3), strength)[:, None]
    signals = rng.normal(size=(network.n_nodes, n_cuts))
    for _ in range(_STEPS):
        signals = signals / 3 + moving * (adjacency @ signals)
    labels = components
    for signal in signals.T:
        mean = divided(np.bincount(components, strength * signal), np.bincount(components, strength))
        labels = meet(labels, (signal > mean[components]).astype(int))
    return canonical(labels)
