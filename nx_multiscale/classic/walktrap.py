"""igraph's Walktrap (Pons and Latapy 2005)."""

import igraph as ig
import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Labels, canonical
from ..graphs.network import Network


def walktrap(links: Network, steps: int, n_communities: int | None) -> Labels:
    """The cut of Walktrap's dendrogram with this many communities, or else with the highest modularity."""
    labels = np.arange(links.n_nodes)
    if not links.n_links:
        return labels
    merges, modularities = ig.GraphBase.community_walktrap(to_igraph(links), links.weights.data, steps)
    n_merges = int(np.argmax(modularities)) if n_communities is None else links.n_nodes - n_communities
    return canonical(np.array(ig.community_to_membership(merges, links.n_nodes, n_merges)))
