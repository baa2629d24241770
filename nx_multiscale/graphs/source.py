"""A `Network` with the caller's names for its nodes."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import igraph as ig
import numpy as np

from .attributes import Attribute, as_unicode
from .core import Core
from .igraph_bridge import to_igraph
from .labels import Floats, Labels, groups, largest_first
from .matching import places_by_name
from .network import Network
from .types import Communities


@dataclass(frozen=True, eq=False)
class Source:
    """What it takes to answer in the caller's terms. An adapter may subclass it to answer in types of its own."""

    network: Network
    nodes: Sequence[Hashable]
    unit: float = 1.0  # the caller's weight that a weight of 1 in `network` stands for
    aliases: Mapping[str, Sequence[Hashable]] = field(default_factory=dict)  # other names, by their attribute
    notes: Sequence[str] = ()  # what was assumed of the input, which a result shows
    attributes: Mapping[str, Attribute] = field(default_factory=dict)  # of the nodes; only a scan reads them

    @property
    def names(self) -> Sequence[Hashable]:
        """What tables call the nodes."""
        return self.aliases.get("name", self.nodes)

    @cached_property
    def keys(self) -> Sequence[Hashable]:
        """The names if they tell the nodes apart, and else the nodes."""
        are_keys = all(isinstance(name, Hashable) for name in self.names) and len(set(self.names)) == len(self.nodes)
        return self.names if are_keys else self.nodes

    @property
    def namings(self) -> list[Sequence[Hashable]]:
        """Every list of names, in node order, by which another graph may know these nodes."""
        return [*self.aliases.values(), self.nodes]

    @cached_property
    def captions(self) -> list[str]:
        """What people call the nodes: a label or name among their attributes if that tells them apart."""
        captions = list(map(as_unicode, self.names))
        for name, attribute in self.attributes.items():
            if (
                name.casefold() in ("label", "name")
                and attribute.is_text
                and len(attribute.values) > attribute.n_known / 2
            ):
                return [text or caption for text, caption in zip(attribute.listed(), captions, strict=True)]
        return captions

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
        graph, weights, labels = self._as_igraph(labels)
        parameters = {"weights": None if weights is None else weights.tolist(), "resolution": resolution}
        return ig.VertexClustering(graph, labels.tolist(), modularity_params=parameters)

    def _as_igraph(self, labels: Labels) -> tuple[ig.Graph, Floats | None, Labels]:
        """A graph, its weights, and the labels in its order. Nodes that are 0 to n − 1 keep their numbers."""
        network, places = self.network, places_by_name(range(len(labels)), self.nodes)
        order = np.arange(len(labels)) if places is None else places
        vertex = np.argsort(order)
        ends = vertex[network.sources], vertex[network.targets]
        network = Network.from_edges(len(labels), *ends, network.weights * self.unit, network.directed)
        graph = to_igraph(network)
        for attribute, names in {"name": self.nodes, **self.aliases}.items():
            graph.vs[attribute] = [names[place] for place in order.tolist()]
        graph.es["weight"] = network.weights.tolist()
        return graph, network.weights, labels[order]
