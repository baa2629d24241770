"""igraph's graphs. Their nodes are the vertex indices, and partitions come back as clusterings on the graph itself."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

import igraph as ig
import numpy as np

from ..adapter import Adapter, matchings_by_name, weight_name
from ..edges import Edges
from ..igraph_bridge import to_igraph
from ..labels import Floats, Ints, Labels, largest_first
from ..network import Network
from ..source import Source
from ..types import Weight


def _namings(graph: ig.Graph) -> list[Sequence[Hashable]]:
    """`Graph.from_networkx` keeps the nodes in `_nx_name`."""
    return [graph.vs[attribute] for attribute in ("name", "_nx_name") if attribute in graph.vertex_attributes()]


@dataclass(frozen=True, eq=False, kw_only=True)
class IgraphSource(Source):
    graph: ig.Graph
    weights: Floats | None  # in the graph's edge order

    @property
    def names(self) -> Sequence[Hashable]:
        return self.graph.vs["name"] if "name" in self.graph.vertex_attributes() else self.nodes

    @property
    def namings(self) -> list[Sequence[Hashable]]:
        return [*_namings(self.graph), self.nodes]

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
        weights = None if edges.weights is None else np.asarray(edges.weights)
        return IgraphSource(network, edges.nodes, unit, graph=self.graph, weights=weights)

    def matchings(self, source: Source) -> list[Ints]:
        """By name alone if both graphs have names. Otherwise the vertices' indices and their order serve too."""
        namings, indices = _namings(self.graph), list(self.nodes())
        has_names = any(list(names) != indices for names in source.namings)
        if (namings and has_names) or len(indices) != len(source.nodes):
            return matchings_by_name(namings, source)
        return [*matchings_by_name([*namings, indices], source), np.array(indices, dtype=np.intp)]

    def set_attribute(self, name: str, values: list[int]) -> None:
        self.graph.vs[name] = values

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> ig.Graph:
        graph = to_igraph(links)
        for attribute in self.graph.vertex_attributes():
            graph.vs[attribute] = self.graph.vs[attribute]
        graph.es[weight_name(weight)] = links.weights.tolist()
        return graph


ADAPTER = IgraphAdapter
