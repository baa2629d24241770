"""Hand networks and seeds to igraph."""

import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import igraph as ig

from .network import Network

_GENERATOR_LOCK = threading.RLock()
_EDGES_AT_ONCE = 1 << 16


def to_igraph(network: Network, *, loops: bool = False) -> ig.Graph:
    """The links in their order, without weights; with `loops`, followed by one more loop on each node."""

    def edges() -> Iterator[tuple[int, int]]:
        # In pieces, because a list of all edges as Python objects outweighs the graph.
        for start in range(0, network.n_links, _EDGES_AT_ONCE):
            piece = slice(start, start + _EDGES_AT_ONCE)
            yield from zip(network.sources[piece].tolist(), network.targets[piece].tolist(), strict=True)
        if loops:
            yield from zip(range(network.n_nodes), range(network.n_nodes), strict=True)

    return ig.Graph(network.n_nodes, edges(), directed=network.directed)


@contextmanager
def drawing_from(generator: random.Random) -> Iterator[None]:
    """Let igraph, which has one generator for the whole process, draw from this one for a while."""
    with _GENERATOR_LOCK:
        ig.set_random_number_generator(generator)
        try:
            yield
        finally:
            ig.set_random_number_generator(random)
