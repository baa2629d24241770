"""How many dimensions a graph has, from how fast its neighbourhoods grow."""

import math

import numpy as np
from scipy import sparse

from ..graphs.labels import Ints
from ..graphs.network import Network
from . import constants

ORIGINS, FEW_ORIGINS = 48, 11  # a large graph takes the second number, as its nodes differ less in this


def dimension(network: Network, n_origins: int = ORIGINS) -> float:
    """The d for which r steps from a typical node reach about r^d nodes.

    It is 1 on a ring and near 2 on a grid. It is infinite if two steps reach everything.
    """
    links = _weighty(network.keeping(network.weights > 0).without_loops().undirected())
    linked = np.flatnonzero(links.strength)
    if not len(linked):
        return math.inf
    origins = np.random.default_rng(0).choice(linked, min(n_origins, len(linked)), replace=False)
    adjacency = links.adjacency
    return max(float(np.median([_slope(_reach(adjacency, origin)) for origin in origins])), 1.0)


def _weighty(links: Network) -> Network:
    """Without the lightest links, which in a matrix of similarities put everything one step from everything."""
    if not links.n_links or not np.ptp(links.weights):
        return links
    shares = links.weights / np.minimum(links.strength[links.sources], links.strength[links.targets])
    rising = np.sort(shares)
    return links.keeping(shares >= rising[np.searchsorted(rising.cumsum(), constants.LIGHT_SHARE * rising.sum())])


def _reach(adjacency: sparse.csr_array, origin: int) -> Ints:
    """How many nodes lie within 0, 1, 2, ... steps of a node, up to its whole component."""
    order, parents = sparse.csgraph.breadth_first_order(adjacency, origin)
    place = np.empty(adjacency.shape[0], dtype=np.intp)
    place[order] = np.arange(len(order))
    parent_places, reach = place[parents[order[1:]]], [1]
    while reach[-1] < len(order) or len(reach) < 3:
        reach.append(1 + int(np.searchsorted(parent_places, reach[-1])))
    return np.array(reach)


def _slope(reach: Ints) -> float:
    """Of ln(nodes) against ln(steps), from one step out to a quarter of the component."""
    size = reach[-1]
    steps = max(int(np.searchsorted(reach, size / 4)), 2)
    if reach[steps] == size:
        return math.inf
    # In a small graph paths run into each other; this is how many nodes they would reach in a large one.
    near, far = -size * np.log1p(-reach[[1, steps]] / size)
    return math.log(far / near) / math.log(steps)
