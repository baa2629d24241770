"""A `Network` with the caller's names for its nodes."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import igraph as ig

from .assignment import assignment, labels_in_order
from .core import Core
from .igraph_bridge import to_igraph
from .labels import Floats, Labels, groups, largest_first
from .network import Network
from .types import Communities, PartitionLike


@dataclass(frozen=True, eq=False)
class Source:
    """What it takes to answer in the caller's terms. An adapter may subclass it to answer in types of its own."""

    network: Network
    nodes: Sequence[Hashable]
    unit: float = 1.0  # the caller's weight that a weight of 1 in `network` stands for

    @property
    def names(self) -> Sequence[Hashable]:
        """What tables call the nodes."""
        return self.nodes

    @property
    def namings(self) -> list[Sequence[Hashable]]:
        """Every list of names, in node order, by which another graph may know these nodes."""
        return [self.nodes]

    @cached_property
    def numbers(self) -> dict[Hashable, int]:
        """Each node's place in node order."""
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def core(self) -> Core:
        return Core(self.network)

    @property
    def mean_strength(self) -> float:
        """⟨k⟩ in the caller's units of weight."""
        return self.network.total * self.unit / max(self.network.n_nodes, 1)

    def labels(self, partition: PartitionLike) -> Labels:
        """Check a partition of these nodes, and return its labels."""
        return labels_in_order(assignment(partition, self.nodes), self.nodes)

    def sets(self, labels: Labels) -> list[set[Hashable]]:
        """The communities as sets of the caller's nodes, in the order of their labels."""
        if isinstance(self.nodes, range):
            return [set(group.tolist()) for group in groups(labels)]
        return [set(map(self.nodes.__getitem__, group.tolist())) for group in groups(labels)]

    def communities(self, labels: Labels, resolution: float = 1.0) -> Communities:
        """The communities, largest first, in the type that goes with the caller's graph."""
        return self.sets(largest_first(labels))

    def clustering(self, labels: Labels, resolution: float = 1.0) -> ig.VertexClustering:
        """The communities in igraph's type, whose `modularity` is at this resolution."""
        graph, weights = self._as_igraph()
        parameters = {"weights": None if weights is None else weights.tolist(), "resolution": resolution}
        return ig.VertexClustering(graph, labels.tolist(), modularity_params=parameters)

    def _as_igraph(self) -> tuple[ig.Graph, Floats | None]:
        graph, weights = to_igraph(self.network), self.network.weights * self.unit
        graph.vs["name"], graph.es["weight"] = list(self.nodes), weights.tolist()
        return graph, weights
