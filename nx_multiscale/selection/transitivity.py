"""Allow for the entries of a matrix of similarities not being independent.

Two nodes that are like a third are like each other, even in noise: the correlations of N independent variables over
T observations have a spectrum with skewness s = √(N/T), whose upper edge lies 1 + s/2 times as far out as that of
independent entries (Marchenko and Pastur 1967). What a partition gains from noise grows as the square of that.
"""

import numpy as np

from ..graphs.labels import Labels, canonical, count
from ..graphs.network import Network

_SAMPLE = 250  # nodes


class Transitivity:
    def __init__(self, network: Network) -> None:
        n_nodes, pairs = network.n_nodes, network.without_loops().undirected()
        self._is_dense = pairs.n_links > n_nodes * (n_nodes - 1) / 4
        if self._is_dense:
            from scipy.stats import rankdata  # slow to import

            self._nodes = np.sort(np.random.default_rng(0).permutation(n_nodes)[:_SAMPLE])
            matrix = pairs.adjacency[self._nodes][:, self._nodes].toarray()
            self._ranks = rankdata(matrix.round(9)).reshape(matrix.shape)
            self._n_nodes = n_nodes

    def inflation(self, labels: Labels) -> float:
        """The factor by which noise as transitive as what this partition leaves unexplained inflates a gain."""
        if not self._is_dense:
            return 1.0
        labels = canonical(labels[self._nodes])
        member_of, is_pair = np.eye(count(labels))[labels], 1 - np.eye(len(labels))
        rest = self._ranks * is_pair
        means = member_of.T @ rest @ member_of / np.maximum(member_of.T @ is_pair @ member_of, 1)
        rest = (rest - means[labels][:, labels]) * is_pair
        own = rest.mean(axis=0)
        rest = (rest - own - own[:, None]) * is_pair
        variance = (rest**2).sum() / len(rest)
        if variance < 1e-9:
            return 1.0
        skewness = (rest @ rest * rest).sum() / len(rest) / variance**1.5 * np.sqrt(self._n_nodes / len(rest))
        return float(1 + max(skewness, 0) / 2) ** 2
