"""The partition of most surprise, by leidenalg."""

import leidenalg
import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Labels, count, meet
from ..graphs.network import Network


def most_surprising(links: Network, seed: int) -> Labels:
    """leidenalg's optimum of asymptotic surprise, for a network without loops."""
    if not links.n_links:
        return np.arange(links.n_nodes)
    weights = (links.weights / links.weights.mean()).tolist()  # leidenalg's tolerance is absolute
    found = leidenalg.find_partition(
        to_igraph(links), leidenalg.SurpriseVertexPartition, weights=weights, seed=seed % 2**31
    )
    labels = meet(np.array(found.membership), links.components)
    # Nothing is surprising in a clique, and leidenalg then leaves every node alone.
    return links.components if count(labels) == links.n_nodes else labels
