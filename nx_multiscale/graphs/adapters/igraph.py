"""igraph's graphs. Their nodes are the vertex indices, and partitions come back as clusterings on the graph itself."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, cast

import igraph as ig
import numpy as np

from ..adapter import Adapter, matchings_by_name, weight_name
from ..edges import Edges
from ..igraph_bridge import to_igraph
from ..labels import Floats, Ints, Labels, largest_first
from ..network import Network
from ..source import Source
from ..types import Weight


def _aliases(graph: ig.Graph) -> dict[str, Sequence[Hashable]]:
    """`Graph.from_networkx` keeps the nodes in `_nx_name`."""
    return {name: graph.vs[name] for name in ("name", "_nx_name") if name in graph.vertex_attributes()}


@dataclass(frozen=True, eq=False, kw_only=True)
class IgraphSource(Source):
    graph: ig.Graph
    weights: Floats | None  # in the graph's edge order

    def communities(self, labels: Labels, resolution: float = 1.0) -> ig.VertexClustering:
        return self.clustering(largest_first(labels), resolution)

    def _as_igraph(self, labels: Labels) -> tuple[ig.Graph, Floats | None, Labels]:
        return self.graph, self.weights, labels


class IgraphAdapter(Adapter[ig.Graph]):
    description = "an igraph.Graph"
    takes_listed_weights = True

    @staticmethod
    def accepts(graph: object) -> bool:
        return isinstance(graph, ig.Graph)

    def nodes(self) -> range:
        return range(self.graph.vcount())

    def edges(self, weight: Weight) -> Edges:
        ends = np.fromiter(chain.from_iterable(self.graph.get_edgelist()), np.intp, 2 * self.graph.ecount())
        return Edges(self.nodes(), ends[0::2], ends[1::2], self._weights(weight), self.graph.is_directed())

    def edge_attributes(self) -> list[str]:
        return self.graph.edge_attributes()

    def node_attributes(self) -> dict[str, list[Any]]:
        aliases = _aliases(self.graph)
        return {name: self.graph.vs[name] for name in self.graph.vertex_attributes() if name not in aliases}

    def _weights(self, weight: Weight) -> list[float] | None:
        graph = self.graph
        if isinstance(weight, str):
            return graph.es[weight] if weight in graph.edge_attributes() else None
        weights = None if weight is None else list(cast(Iterable[float], weight))
        if weights is not None and len(weights) != graph.ecount():
            raise ValueError(f"weight has {len(weights)} values, but the graph has {graph.ecount()} edges.")
        return weights

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        weights = None if edges.weights is None else np.asarray(edges.weights)
        return IgraphSource(network, edges.nodes, unit, _aliases(self.graph), graph=self.graph, weights=weights)

    def places_in(self, source: Source) -> Ints | None:
        """By name alone if both graphs have names. Otherwise the vertices' indices and their order serve too."""
        namings, indices = list(_aliases(self.graph).values()), list(self.nodes())
        if len(indices) != len(source.nodes):
            return None
        is_named = [any(list(names) != indices for names in own) for own in (namings, source.namings)]
        by_name = matchings_by_name(namings, source)
        if all(is_named):
            return self._likeliest(by_name, source)
        by_index, in_order = matchings_by_name([indices], source), np.array(indices, dtype=np.intp)
        is_all_there_is = any(is_named) and not by_name and all(np.array_equal(in_order, other) for other in by_index)
        if is_all_there_is and not self._bears_out(in_order, source):
            return None
        return self._likeliest([*by_name, *by_index, in_order], source)

    def set_attribute(self, name: str, values: list[int]) -> None:
        self.graph.vs[name] = values

    def drop_attribute(self, name: str) -> bool:
        if present := name in self.graph.vertex_attributes():
            del self.graph.vs[name]
        return present

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> ig.Graph:
        graph = to_igraph(links)
        for attribute in self.graph.vertex_attributes():
            graph.vs[attribute] = self.graph.vs[attribute]
        graph.es[weight_name(weight)] = links.weights.tolist()
        return graph


ADAPTER = IgraphAdapter
