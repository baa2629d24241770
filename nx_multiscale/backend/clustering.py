"""networkx's triangle counts and clustering coefficients."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from ..graphs import triads
from ..graphs.source import Source
from .arguments import read
from .rules import fewer_edges_than, foreign_graphs, given, views
from .serving import service

_some_nodes = given("nodes", "networkx visits only their neighbourhoods")
_small_graphs = fewer_edges_than(500)


@service(declines=[foreign_graphs], avoids=[_some_nodes, views, _small_graphs])
def triangles(G: nx.Graph, nodes: Any = None) -> Any:
    if nodes is not None:
        _refuse_multigraph(G)
    source = read(G, None)
    return _chosen(G, nodes, source, triads.triangle_counts(source.network).tolist())


@service(declines=[foreign_graphs], avoids=[_some_nodes, _small_graphs])
def clustering(G: nx.Graph, nodes: Any = None, weight: Hashable = None) -> Any:
    _refuse_multigraph(G)
    weighted = None if weight is None else read(G, weight).network
    source = read(G, None)  # an edge of weight 0 still counts in the degree
    coefficients = triads.clustering_coefficients(source.network, weighted).tolist()
    return _chosen(G, nodes, source, [value or 0 for value in coefficients])  # networkx's zeros are integers


@service(declines=[foreign_graphs], avoids=[_some_nodes, _small_graphs])
def average_clustering(G: nx.Graph, nodes: Any = None, weight: Hashable = None, count_zeros: bool = True) -> float:
    values = [value for value in clustering.function(G, nodes, weight).values() if value or count_zeros]
    return sum(values) / len(values)


@service(declines=[foreign_graphs], avoids=[_small_graphs])
def transitivity(G: nx.Graph) -> float:
    _refuse_multigraph(G)
    closed, possible = triads.transitive_pairs(read(G, None).network)
    return closed / possible if closed else 0


def _refuse_multigraph(graph: nx.Graph) -> None:
    if graph.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")


def _chosen(graph: nx.Graph, nodes: Any, source: Source, values: list[Any]) -> Any:
    """The value of one node, or a dictionary for several or all."""
    value_of = dict(zip(source.nodes, values, strict=True))
    if nodes is None:
        return value_of
    return value_of[nodes] if nodes in graph else {node: value_of[node] for node in graph.nbunch_iter(nodes)}
