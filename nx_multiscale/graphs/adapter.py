"""What the package needs to know of one kind of input. Each file of `adapters/` says it for one kind."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np

from .edges import Edges, as_networkx, checked, network_of
from .labels import Floats, Ints, Labels
from .matching import as_text, n_shared_links, places_by_name
from .network import Network
from .source import Source
from .types import GraphLike, Weight


class NoSuchWeight(ValueError):
    """The caller has named an edge attribute that no edge has."""


class Details(NamedTuple):
    """What a kind of input may keep of a result besides its scales."""

    labels: Labels  # of the one partition that stands for it
    confidence: Floats
    record: dict[str, Any]  # of text, numbers, arrays and more such dictionaries


class Adapter[Input](ABC):
    """Reads a graph, matches its nodes by name, and writes results back. Only `accepts` and `edges` are required."""

    description: ClassVar[str] = "another kind of graph"  # for messages
    takes_listed_weights: ClassVar[bool] = False  # whether `weight` may be a sequence in edge order
    keeps_details: ClassVar[bool] = False  # whether it defines `set_details`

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
        if len(edges.sources) and self._is_name(weight) and weight not in self.edge_attributes():
            known = list(dict.fromkeys(self.edge_attributes()))
            remedy = f"Name one of {known[:10]}, or leave" if known else "Leave"
            raise NoSuchWeight(f"The graph has no edge attribute {weight!r}. {remedy} out weight=.")
        edges = checked(edges, weight_name(weight), signed=signed)
        return self._source(edges, *network_of(edges))

    def _is_name(self, weight: Weight) -> bool:
        """Whether `weight` names an attribute. The default does not count, as it also serves unweighted graphs."""
        return weight != "weight" if isinstance(weight, str) else weight is not None and not self.takes_listed_weights

    def edge_attributes(self) -> Iterable[Any]:
        """The names that `weight` may have besides its default. They may repeat."""
        return ()

    def node_attributes(self) -> Mapping[Any, Sequence[Any]]:
        """For each attribute, a value or None for each node, in the graph's own order."""
        return {}

    def weight_of(self, neighbors_key: str | None, obsp: str | None) -> str:
        """The `weight` that stands for scanpy's choice of a graph."""
        raise TypeError(
            f"neighbors_key and obsp choose among the graphs of an AnnData, but this is {self.description}."
        )

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        return Source(network, edges.nodes, unit)

    def nodes(self) -> Sequence[Hashable]:
        """The nodes in the graph's own order. Override it where that is quicker than reading the edges."""
        return self.edges(None).nodes

    def places_in(self, source: Source) -> Ints | None:
        """Where this graph's nodes lie among those of a scanned one; None if they are other nodes."""
        by_name = matchings_by_name([self.nodes()], source)
        in_order = np.arange(len(source.nodes))
        # A matrix's row numbers are no names: it may have been made from this graph, in this graph's order.
        is_open = by_name and not np.array_equal(by_name[0], in_order) and list(source.names) == in_order.tolist()
        return self._likeliest(by_name + [in_order] * bool(is_open and self._bears_out(in_order, source)), source)

    def _bears_out(self, places: Ints, source: Source, share: float = 0.5) -> bool:
        """Whether this share of the edges agrees, if this graph's nodes lie at these places."""
        network = self.read(None).network
        return n_shared_links(network, places, source.network) >= share * min(network.n_links, source.network.n_links)

    def _likeliest(self, matchings: list[Ints], source: Source) -> Ints | None:
        """Whole numbers may be names or indices, and only the edges can tell."""
        if all(np.array_equal(matchings[0], other) for other in matchings):
            return next(iter(matchings), None)
        network = self.read(None).network
        return max(matchings, key=lambda matching: n_shared_links(network, matching, source.network))

    def set_attribute(self, name: str, values: list[int]) -> None:
        """Store a value for each node, given in the graph's own order."""
        raise TypeError(f"Node attributes cannot be written onto {self.description}. Use to_pandas() for a table.")

    def drop_attribute(self, name: str) -> bool:
        """Remove a node attribute, and say whether there was one."""
        return False

    def set_details(self, places: Ints, details: Details) -> None:
        """Store them, for a graph whose nodes lie at these places in the scanned one."""
        raise NotImplementedError

    def annotate(self, source: Source, attributes: Mapping[str, Labels], details: Details | None = None) -> None:
        """Write partitions of a scanned graph onto this one."""
        if (places := self.places_in(source)) is None:
            raise ValueError(
                "This graph has other nodes than the one that was scanned, or names them otherwise. "
                "Give both the same names, or assign a partition's membership yourself, which is in node order."
            )
        for name, labels in attributes.items():
            self.set_attribute(name, labels[places].tolist())
        if details:
            self.set_details(places, details)

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> GraphLike:
        """A new graph with the same nodes and these links: of the same kind if possible, else networkx's."""
        edges = Edges(self.nodes(), links.sources, links.targets, links.weights, links.directed)
        return as_networkx(edges, weight_name(weight))


def matchings_by_name(namings: Sequence[Sequence[Hashable]], source: Source) -> list[Ints]:
    """Failing the names themselves, by their text: a file's "7" is a table's 7."""
    for spelled in list, as_text:
        found = (places_by_name(spelled(names), spelled(known)) for names in namings for known in source.namings)
        if matchings := [places for places in found if places is not None]:
            break
    return matchings


def weight_name(weight: Weight) -> str:
    """What messages and new graphs call the weights."""
    return weight if isinstance(weight, str) else "weight"
