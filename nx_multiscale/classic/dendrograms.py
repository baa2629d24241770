"""The two classic hierarchies: merging by modularity, and splitting by betweenness."""

from collections.abc import Iterator

import igraph as ig
import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Labels, canonical, count, largest_first
from ..graphs.network import Network
from ..quality.resolution import proportional_loops

_ROUNDING = 1e-12


def greedy_merges(network: Network, resolution: float, *, fewest: int, most: int) -> Labels:
    """Clauset, Newman and Moore 2004, for resolutions from 1 up.

    Merges while modularity does not fall, but ends with between `fewest` and `most` communities,
    numbered largest first.
    """
    # igraph has no resolution here, but Q'_r ranks the merges as Q_γ does.
    looped = network.with_loops(proportional_loops(network.strength, resolution))
    merges, modularities = ig.GraphBase.community_fastgreedy(to_igraph(looped), looped.weights.data)
    losses = np.flatnonzero(np.diff(modularities) < -_ROUNDING)
    remaining = network.n_nodes - np.arange(len(merges))
    stops = np.r_[losses[remaining[losses] <= most], np.flatnonzero(remaining <= fewest), len(merges)]
    labels = largest_first(np.array(ig.community_to_membership(merges, network.n_nodes, int(stops.min()))))
    # Where there are more components than `most`, the largest are joined.
    return np.maximum(labels - max(count(labels) - int(most), 0), 0)


def betweenness_splits(network: Network) -> Iterator[Labels]:
    """Girvan and Newman 2002: the components each time that cutting the busiest link makes one more.

    Weights and direction are ignored. Unlike igraph's own method, this does only the work that is asked for.
    """
    graph = to_igraph(network.without_loops().undirected())
    n_components = count(network.components)
    while graph.ecount():
        betweenness = np.array(graph.edge_betweenness())
        graph.delete_edges(int(np.argmax(betweenness >= betweenness.max() * (1 - _ROUNDING))))
        components = graph.connected_components()
        if len(components) > n_components:
            n_components = len(components)
            yield canonical(np.array(components.membership))
