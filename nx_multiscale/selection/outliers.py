"""Keep a few freak weights from deciding a scale."""

import numpy as np
from scipy import sparse

from ..graphs.labels import Labels, canonical, count
from ..graphs.network import Network
from . import constants


class Outliers:
    """The graph with its few heaviest weights capped, and the nodes that owe most of their strength to those.

    An optimiser leaves such nodes in communities of their own, whatever their other links say.
    """

    def __init__(self, network: Network) -> None:
        sizes = np.abs(network.weights)
        rank = max(len(sizes) - 1 - network.n_nodes // constants.NODES_PER_OUTLIER, len(sizes) // 2)
        cap = np.partition(sizes, rank)[rank]
        self.capped = network.with_weights(network.weights.clip(-cap, cap))
        before, after = (network.with_weights(weights).strength for weights in (sizes, sizes.clip(max=cap)))
        self._is_free = after >= before / 2
        self._captives = np.flatnonzero(~self._is_free)
        if len(self._captives):
            self._ties = self.capped.undirected().adjacency[self._captives]

    def released(self, labels: Labels) -> Labels:
        """Each such node that has only its like for company joins the community to which it has most weight."""
        if not len(self._captives):
            return labels
        nodes, shape = np.arange(len(labels)), (len(labels), count(labels))
        ties = (self._ties @ sparse.csr_array((1.0 * self._is_free, (nodes, labels)), shape)).tocsr()
        is_stranded = np.bincount(labels, self._is_free)[labels[self._captives]] == 0
        moves = is_stranded & (ties.max(axis=1).toarray() > 0)
        if not moves.any():
            return labels
        released = labels.copy()
        released[self._captives[moves]] = ties.argmax(axis=1)[moves]
        return canonical(released)
