"""Set small components aside, so that they cannot change what is found in the large ones."""

import numpy as np

from .labels import Labels, canonical, count, largest_first
from .network import Network

SMALL_COMPONENT = 30  # nodes at most, and at most a quarter of the largest component


class Core:
    """The nodes that a scan works on. Each of the other components is one community at every scale."""

    def __init__(self, network: Network) -> None:
        sizes = np.bincount(network.components)
        is_large = sizes > max(min(SMALL_COMPONENT, int(sizes.max(initial=0)) // 4), 1)
        self.nodes = is_large[network.components]
        self._outside = canonical(network.components[~self.nodes])
        self.n_small = count(self._outside)

    def expanded(self, labels: Labels) -> Labels:
        """A partition of the core as one of the whole graph, largest community first."""
        whole = np.empty(len(self.nodes), dtype=np.intp)
        whole[self.nodes], whole[~self.nodes] = labels, self._outside + count(labels)
        return largest_first(whole).astype(np.int32)
