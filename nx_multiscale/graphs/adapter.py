"""What the package needs to know of one kind of input. Each file of `adapters/` says it for one kind."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

import networkx as nx

from .edges import Edges, network_of
from .labels import Ints, Labels
from .network import Network
from .source import Source
from .types import GraphLike, Weight

Input = TypeVar("Input")


class Adapter(ABC, Generic[Input]):
    """Reads a graph, matches its nodes by name, and writes results back. Only `accepts` and `edges` are required."""

    description: ClassVar[str]  # for messages, such as "a networkx graph"
    takes_listed_weights: ClassVar[bool] = False  # whether `weight` may be a sequence in edge order

    def __init__(self, graph: Input) -> None:
        self.graph = graph

    @staticmethod
    @abstractmethod
    def accepts(graph: object) -> bool:
        """Whether a graph is of this kind. No two adapters may accept the same one."""

    @abstractmethod
    def edges(self, weight: Weight) -> Edges:
        """The graph's nodes and edges, with no weights if `weight` is None."""

    def read(self, weight: Weight, *, signed: bool = False) -> Source:
        """The checked graph. Negative weights are refused unless `signed`."""
        if not self.takes_listed_weights and (not isinstance(weight, Hashable) or callable(weight)):
            raise TypeError(
                f"weight must be the name of an edge attribute or None, not a {type(weight).__name__}; "
                f"{self.description} takes no sequence of weights."
            )
        edges = self.edges(weight)
        return self._source(edges, *network_of(edges, weight_name(weight), signed=signed))

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        return Source(network, edges.nodes, unit)

    def nodes(self) -> Sequence[Hashable]:
        """The nodes in the graph's own order. Override it where that is quicker than reading the edges."""
        return self.edges(None).nodes

    def places_in(self, source: Source) -> Ints | None:
        """Where each node of this graph lies in a scanned one; None if the two have other nodes."""
        return source.places(self.nodes())

    def set_attribute(self, name: str, values: list[int]) -> None:
        """Store a value for each node, given in the graph's own order."""
        raise TypeError(f"The nodes of {self.description} take no attributes. Use to_pandas() for a table.")

    def annotate(self, source: Source, attributes: Mapping[str, Labels]) -> None:
        """Write partitions of a scanned graph onto this one."""
        if (places := self.places_in(source)) is None:
            raise ValueError("This graph has other nodes than the one that was scanned.")
        for name, labels in attributes.items():
            self.set_attribute(name, labels[places].tolist())

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> GraphLike:
        """A new graph with the same nodes and these links: of the same kind if possible, else networkx's."""
        graph, nodes = nx.DiGraph() if links.directed else nx.Graph(), self.nodes()
        graph.add_nodes_from(nodes)
        ends = (map(nodes.__getitem__, end.tolist()) for end in (links.sources, links.targets))
        graph.add_weighted_edges_from(zip(*ends, links.weights.tolist(), strict=True), weight=weight_name(weight))
        return graph


def weight_name(weight: Weight) -> str:
    """What messages and new graphs call the weights."""
    return weight if isinstance(weight, str) else "weight"
