"""networkx's scores of partitions and covers."""

from collections.abc import Hashable

import networkx as nx
import numpy as np

from ..algorithms.overlapping import Cover, score_cover
from ..graphs.assignment import labels_in_order
from ..quality.objective import Objective
from .arguments import read
from .rules import below, fewer_edges_than, foreign_graphs, views
from .serving import service

_CANCELLED = 1e-6  # below this share of their sizes, a sum of signed weights is too inexact to divide by


@service(declines=[foreign_graphs], avoids=[views, fewer_edges_than(3000)])
def modularity(G: nx.Graph, communities: Cover, weight: Hashable = "weight", resolution: float = 1) -> float:
    source = read(G, weight, signed=True)
    network, communities = source.network, list(communities)
    if not nx.community.is_partition(G, communities):
        raise nx.community.quality.NotAPartition(G, communities)
    if abs(network.total) <= _CANCELLED * np.abs(network.weights).sum():
        # What a total weight of 0 gives depends on the version of networkx.
        return nx.community.modularity(G, communities, weight, resolution, backend="networkx")
    community_of = {node: number for number, community in enumerate(communities) for node in community}
    labels = labels_in_order(community_of, source.nodes)
    return Objective.modularity(network, resolution).value(labels) / network.total


@service(declines=[foreign_graphs], avoids=[views, fewer_edges_than(500)])
def partition_quality(G: nx.Graph, partition: Cover) -> tuple[float, float]:
    # Counting in place takes less time than reading the graph into arrays would.
    communities, neighbours = [set(community) for community in partition], dict(G.adjacency())
    if G.is_multigraph():
        ends = sum(len(edges) for c in communities for u in c for v, edges in neighbours[u].items() if v in c)
    else:
        ends = sum(len(c.intersection(neighbours[u])) for c in communities for u in c)
    listings = 1 if G.is_directed() else 2  # of each edge but a loop
    n_inner = ends if G.is_directed() else (ends + nx.number_of_selfloops(G)) // 2
    n_edges = G.number_of_edges()
    if G.is_multigraph():
        return n_inner / n_edges, -1.0
    pairs = len(G) * (len(G) - 1) // listings
    outer_pairs = (len(G) ** 2 - sum(len(community) ** 2 for community in communities)) // listings
    return n_inner / n_edges, (n_inner + outer_pairs - (n_edges - n_inner)) / pairs


@service(declines=[below("resolution", 0)], avoids=[views, fewer_edges_than(3000)])
def overlapping_modularity(
    G: nx.Graph, communities: Cover, *, weight: Hashable = "weight", resolution: float = 1
) -> float:
    return score_cover(read(G, weight), communities, float(resolution))
