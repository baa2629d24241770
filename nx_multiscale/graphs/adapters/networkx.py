"""networkx's graphs, directed or not, with or without parallel edges."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import chain, compress
from typing import Any

import networkx as nx
import numpy as np

from ..adapter import Adapter
from ..edges import Edges
from ..network import Network
from ..source import Source
from ..types import Weight

NOTE = "multiscale_note"  # the graph attribute in which a builder says what it assumed

_MOST_GAPS = 20  # for each value


class NetworkxAdapter(Adapter[nx.Graph]):
    description = "a networkx graph"

    @staticmethod
    def accepts(graph: object) -> bool:
        return isinstance(graph, nx.Graph)

    def nodes(self) -> list[Hashable]:
        return list(self.graph)

    def edges(self, weight: Weight) -> Edges:
        graph, nodes = self.graph, self.nodes()
        number = dict(zip(nodes, range(len(nodes)), strict=True))
        adjacency = dict(graph.adjacency())
        rows = [adjacency[node] for node in nodes]
        sources = np.repeat(np.arange(len(nodes)), list(map(len, rows)))
        targets = np.fromiter(map(number.__getitem__, chain.from_iterable(rows)), np.intp, len(sources))
        attributes: Iterable[dict[Any, Any]] = chain.from_iterable(row.values() for row in rows)
        if not graph.is_directed():
            once = sources <= targets
            sources, targets, attributes = sources[once], targets[once], compress(attributes, once.tolist())
        if graph.is_multigraph():
            bundles = list(attributes)
            sizes = list(map(len, bundles))
            sources, targets = np.repeat(sources, sizes), np.repeat(targets, sizes)
            attributes = chain.from_iterable(bundle.values() for bundle in bundles)
        weights = None if weight is None else [data.get(weight, 1) for data in attributes]
        return Edges(nodes, sources, targets, weights, graph.is_directed())

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        note = self.graph.graph.get(NOTE)
        return Source(network, edges.nodes, unit, notes=[str(note)] if note else [])

    def edge_attributes(self) -> Iterable[Hashable]:
        return (name for *_, data in self.graph.edges(data=True) for name in data)

    def node_attributes(self) -> dict[Hashable, list[Any]]:
        nodes = list(self.graph.nodes.values())
        uses = Counter(chain.from_iterable(nodes))
        # Where each node has keys of its own, such as word counts, a column for every key would be nearly all gaps.
        rare = uses.total() * _MOST_GAPS < len(uses) * len(nodes)
        names = [name for name, n_uses in uses.items() if not rare or n_uses * _MOST_GAPS >= len(nodes)]
        return {name: [data.get(name) for data in nodes] for name in names}

    def set_attribute(self, name: str, values: list[int]) -> None:
        nx.set_node_attributes(self.graph, dict(zip(self.graph, values, strict=True)), name)

    def drop_attribute(self, name: str) -> bool:
        holders = [data for data in self.graph.nodes.values() if name in data]
        for data in holders:
            del data[name]
        return bool(holders)

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> nx.Graph:
        graph: nx.Graph = super().with_links(links, weight, keep_edge_data=keep_edge_data)
        graph.graph.update(self.graph.graph)
        graph.add_nodes_from(self.graph.nodes(data=True))
        if keep_edge_data and not self.graph.is_multigraph():
            for u, v, data in self.graph.edges(data=True):
                if graph.has_edge(u, v):
                    graph[u][v].update(data | graph[u][v])
        return graph


ADAPTER = NetworkxAdapter
