"""igraph's label propagation."""

import random

import igraph as ig
import numpy as np

from ..graphs.igraph_bridge import drawing_from, to_igraph
from ..graphs.labels import Labels
from ..graphs.network import Network


def propagate(network: Network, variant: str, seed: int) -> Labels:
    """Labels such that each node has one of the heaviest among its neighbours, whichever way links point.

    The variant "retention" sweeps all nodes and keeps a label on a tie; "fast" works through a queue.
    """
    if network.directed:  # a loop leads both out of its node and into it
        network = network.with_weights(network.weights * (1 + (network.sources == network.targets)))
    network = network.undirected()
    weights = None if (network.weights == 1).all() else network.weights.data
    with drawing_from(random.Random(seed)):
        labels = ig.GraphBase.community_label_propagation(to_igraph(network), weights, variant=variant)
    return np.array(labels, dtype=np.intp)
