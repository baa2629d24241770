"""Recognise weights that are distances, for which every community would come out as its opposite."""

import numpy as np

from .network import Network

_LEAST_NODES = 12  # among fewer, the signs could be an accident
_SAMPLE = 200  # nodes


def check_not_distances(network: Network) -> None:
    if network.n_nodes >= _LEAST_NODES and (_lists_nearest if network.directed else _is_metric)(network):
        raise ValueError(
            "The weights are distances, but a heavier edge must mean a closer tie. "
            "Build the graph with neighbor_graph(distances, metric='precomputed')."
        )


def _is_metric(network: Network) -> bool:
    """Whether all pairs are linked, no detour is shorter, and nodes that are alike have the light links."""
    size = network.n_nodes
    if network.n_links < 0.9 * size * (size - 1) / 2:  # equal points have no link
        return False
    nodes = np.random.default_rng(0).permutation(size)[:_SAMPLE]
    matrix = network.adjacency[nodes][:, nodes].toarray()
    if matrix.min() < 0 or matrix.diagonal().max() > 1e-3 * matrix.max():
        return False
    roots = np.sqrt(matrix)  # so that squared and cosine distances pass too
    if any((roots > row[:, None] + row + 0.01 * roots.max()).any() for row in roots[:20]):
        return False
    np.fill_diagonal(matrix, matrix.sum() / (len(nodes) * (len(nodes) - 1)))
    means = matrix.mean(axis=0)
    spectrum = np.linalg.eigvalsh(matrix - means - means[:, None] + means.mean())
    return bool(-spectrum[0] > 3 * spectrum[-1] + 1e-6 * matrix.max())


def _lists_nearest(network: Network) -> bool:
    """Whether each node points to its nearest: an arc is one-way just when it is longer than all its target's."""
    if network.n_links < 3 * network.n_nodes or network.out_strength.min() <= 0:
        return False
    longest = np.zeros(network.n_nodes)
    np.maximum.at(longest, network.sources, network.weights)
    is_beyond = network.weights > longest[network.targets] * (1 + 1e-5)
    if is_beyond.sum() < _LEAST_NODES:
        return False
    returned = network.listed[network.targets, network.sources]
    if returned.all():
        return False
    fits = np.where(returned > 0, np.isclose(returned, network.weights), network.weights >= longest[network.targets])
    return bool(fits[returned == 0].mean() > 0.8 and fits.mean() > 0.9 and (returned > 0).mean() > 0.05)
