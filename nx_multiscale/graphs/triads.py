"""Triangles, and the clustering coefficients that are made of them. Loops never count."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from .igraph_bridge import to_igraph
from .labels import Floats, Ints, divided
from .network import Network

_ROWS_AT_ONCE = 2048


def triangle_counts(network: Network) -> Ints:
    """The number of triangles at each node of an undirected network."""
    network = network.without_loops()
    # igraph gives only the ratio, short of listing every triangle.
    ratios = np.array(to_igraph(network).transitivity_local_undirected(mode="zero"))
    return np.rint(ratios * _ordered_pairs(_degrees(network)) / 2).astype(np.int64)


def clustering_coefficients(network: Network, weighted: Network | None = None) -> Floats:
    """The share of each node's possible triangles that exist (Fagiolo 2007 if directed).

    With `weighted`, a triangle counts as the geometric mean of its weights there (Onnela et al. 2005).
    """
    network = network.with_weights(np.ones(network.n_links)).without_loops()
    possible = _ordered_pairs(_degrees(network))
    if network.directed:
        mutual = network.listed.multiply(network.listed.T).sum(axis=1)
        possible = 2 * (possible - 2 * mutual)
    if weighted is not None:
        closed = _triangle_products(weighted.with_weights(np.cbrt(weighted.weights)))
    elif network.directed:
        closed = _triangle_products(network)
    else:
        closed = triangle_counts(network).astype(float)
    return 2 * closed / np.maximum(possible, 1)


def transitive_pairs(network: Network) -> tuple[int, int]:
    """Of the ordered pairs of one node's successors, how many are linked, and how many there are."""
    network = network.without_loops()
    if not network.directed:
        return 2 * int(triangle_counts(network).sum()), int(_ordered_pairs(_degrees(network)).sum())
    closed = sum(int(paths.sum()) for _, paths in _closed_paths(network.listed, network.listed))
    return closed, int(_ordered_pairs(np.bincount(network.sources)).sum())


def neighbourhood_overlap(network: Network) -> Floats:
    """For each link, the share of its ends' other neighbours that both have. Direction is ignored."""
    simple = network.with_weights(np.ones(network.n_links)).without_loops().undirected()
    pairs = np.column_stack([network.sources, network.targets]).tolist()
    jaccard = np.array(to_igraph(simple).similarity_jaccard(pairs=pairs, loops=False), dtype=float)
    degrees = _degrees(simple)[network.sources] + _degrees(simple)[network.targets]
    # igraph counts the two ends among the neighbours.
    common = np.rint(jaccard * degrees / (1 + jaccard)) * (network.sources != network.targets)
    return divided(common, degrees - common - 2)


def _triangle_products(network: Network) -> Floats:
    """For each node, the sum over its triangles of the product of their weights; opposite links add up."""
    network = network.without_loops().undirected()
    # Links that point to the end of higher degree make few paths of two steps, even round a hub.
    degrees = _degrees(network)
    ends = np.array([network.sources, network.targets])
    lower, higher = np.where(degrees[ends[0]] <= degrees[ends[1]], ends, ends[::-1])
    upward = sparse.csr_array((network.weights, (lower, higher)), shape=(network.n_nodes,) * 2)
    totals = np.zeros(network.n_nodes)
    for rows, paths in _closed_paths(upward, upward):  # each triangle's lowest and highest node
        totals[rows] += paths.sum(axis=1)
        totals += paths.sum(axis=0)
    for rows, paths in _closed_paths(upward.T.tocsr(), upward):  # and the one between them
        totals[rows] += paths.sum(axis=1)
    return totals


def _closed_paths(first: sparse.csr_array, links: sparse.csr_array) -> Iterator[tuple[slice, sparse.csr_array]]:
    """``(first @ links) * links``, some rows at a time to bound the memory."""
    for start in range(0, links.shape[0], _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        yield rows, (first[rows] @ links).multiply(links[rows])


def _degrees(network: Network) -> Ints:
    return np.bincount(np.concatenate([network.sources, network.targets]), minlength=network.n_nodes)


def _ordered_pairs(counts: Ints) -> Ints:
    return counts * (counts - 1)
