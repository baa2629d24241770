"""igraph's graphs. Their nodes are the vertex indices, and partitions come back as clusterings on the graph itself."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

import igraph as ig
import numpy as np

from ..adapter import Adapter, weight_name
from ..edges import Edges
from ..igraph_bridge import to_igraph
from ..labels import Floats, Ints, Labels, largest_first
from ..network import Network
from ..source import Source
from ..types import Weight

_NAMING_ATTRIBUTES = "name", "_nx_name"  # `Graph.from_networkx` writes the second


@dataclass(frozen=True, eq=False, kw_only=True)
class IgraphSource(Source):
    graph: ig.Graph
    weights: Floats | None  # in the graph's edge order

    @property
    def names(self) -> Sequence[Hashable]:
        return self.graph.vs["name"] if "name" in self.graph.vertex_attributes() else self.nodes

    def communities(self, labels: Labels, resolution: float = 1.0) -> ig.VertexClustering:
        return self.clustering(largest_first(labels), resolution)

    def _as_igraph(self) -> tuple[ig.Graph, Floats | None]:
        return self.graph, self.weights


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

    def _weights(self, weight: Weight) -> list[float] | None:
        graph = self.graph
        if isinstance(weight, str):
            if weight != "weight" and weight not in graph.edge_attributes():
                raise ValueError(
                    f"The graph has no edge attribute {weight!r}; it has {graph.edge_attributes()}. "
                    "Name one of those, or pass weight=None."
                )
            return graph.es[weight] if weight in graph.edge_attributes() else None
        weights = None if weight is None else list(cast(Iterable[float], weight))
        if weights is not None and len(weights) != graph.ecount():
            raise ValueError(f"weight has {len(weights)} values, but the graph has {graph.ecount()} edges.")
        return weights

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        weights = None if edges.weights is None else np.asarray(edges.weights, dtype=float)
        return IgraphSource(network, edges.nodes, unit, graph=self.graph, weights=weights)

    def places_in(self, source: Source) -> Ints | None:
        """By the vertices' names, else by their indices. Only a graph without names is taken to be in node order."""
        namings = [self.graph.vs[name] for name in _NAMING_ATTRIBUTES if name in self.graph.vertex_attributes()]
        for names in (*namings, self.nodes()):
            if (places := source.places(names)) is not None:
                return places
        return None if namings or self.graph.vcount() != len(source.nodes) else np.arange(len(source.nodes))

    def set_attribute(self, name: str, values: list[int]) -> None:
        self.graph.vs[name] = values

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> ig.Graph:
        graph = to_igraph(links)
        for attribute in self.graph.vertex_attributes():
            graph.vs[attribute] = self.graph.vs[attribute]
        graph.es[weight_name(weight)] = links.weights.tolist()
        return graph


ADAPTER = IgraphAdapter
