"""Random variations of a network."""

import random

import numpy as np

from .igraph_bridge import drawing_from, to_igraph
from .network import Network

_SWAPS_PER_LINK = 10


def with_noise(network: Network, noise: float, rng: np.random.Generator) -> Network:
    """Change each weight by a share drawn evenly between −noise and +noise."""
    if not noise:
        return network
    return network.with_weights(network.weights * rng.uniform(1 - noise, 1 + noise, network.n_links))


def reshuffled(network: Network, share: float, rng: np.random.Generator) -> Network:
    """Move each link, with probability `share`, to a pair drawn in proportion to degree.

    After Karrer, Levina and Newman (2008): degrees are kept on average. A link takes its weight along.
    """
    moved = np.flatnonzero(rng.random(network.n_links) < share)
    sources, targets = network.sources.copy(), network.targets.copy()
    tails, heads = network.sources, network.targets
    if not network.directed:
        tails = heads = np.r_[tails, heads]
    sources[moved], targets[moved] = rng.choice(tails, len(moved)), rng.choice(heads, len(moved))
    return Network.from_edges(network.n_nodes, sources, targets, network.weights, network.directed)


def rewired(network: Network, rng: np.random.Generator) -> Network:
    """A random graph with the same degrees, loops and number of mutual pairs, and the weights dealt out afresh."""
    links, loops = network.without_loops(), network.keeping(network.sources == network.targets)
    pieces = [(loops.sources, loops.targets, loops.weights)]
    for part in links.by_reciprocity() if links.directed else [links]:
        graph = to_igraph(part)
        with drawing_from(random.Random(int(rng.integers(2**63)))):
            graph.rewire(_SWAPS_PER_LINK * part.n_links, allowed_edge_types="simple")
        sources, targets = np.array(graph.get_edgelist(), dtype=np.intp).reshape(-1, 2).T
        weights = rng.permutation(part.weights)
        if part.directed == network.directed:
            pieces += [(sources, targets, weights)]
        else:
            pieces += [(sources, targets, weights / 2), (targets, sources, weights / 2)]
    sources, targets, weights = map(np.concatenate, zip(*pieces, strict=True))
    return Network.from_edges(network.n_nodes, sources, targets, weights, network.directed)
