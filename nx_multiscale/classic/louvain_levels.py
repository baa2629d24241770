"""Louvain as a hierarchy: igraph's, or the compiled one where igraph cannot or is slow."""

import random

import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Labels
from ..graphs.network import Network
from ..optimizers.louvain import IndexOrder, multilevel
from ..quality.objective import Objective

_WORTH_NUMBA = 100_000  # links, from which igraph takes about as long as loading Numba does


def levels(links: Network, resolution: float, seed: int) -> list[Labels]:
    """The partition after each pass on modularity, finest first; only the singletons if nothing merges."""
    if links.directed or links.n_links >= _WORTH_NUMBA:
        from ..optimizers import _compiled  # Numba is slow to import

        found = list(_compiled.levels(Objective.modularity(links, resolution), seed))
    else:
        found = _by_igraph(links, resolution, seed)
    return found or [np.arange(links.n_nodes)]


def _by_igraph(links: Network, resolution: float, seed: int) -> list[Labels]:
    # Shuffled beforehand, the nodes are visited in the order in which they lie in memory, which is quicker.
    place = np.random.default_rng(seed).permutation(links.n_nodes)
    links = Network.from_edges(links.n_nodes, place[links.sources], place[links.targets], links.weights)
    graph = to_igraph(links, loops=resolution > 1)
    found, _ = multilevel(graph, links, resolution, _IndexOrderAtFirst(seed, links.n_nodes), levels=True)
    return [np.array(level)[place] for level in found]


class _IndexOrderAtFirst(IndexOrder):
    """Leaves the nodes of the first level in place, and shuffles those of later levels."""

    def __init__(self, seed: int, n_nodes: int) -> None:
        super().__init__(seed)
        self._draws_left = n_nodes

    def getrandbits(self, k: int) -> int:
        self._draws_left -= 1
        return super().getrandbits(k) if self._draws_left > 0 else random.Random.getrandbits(self, k)
