"""The one graph type that everything below the public functions works on."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .labels import Floats, Ints, Labels, count


@dataclass(frozen=True, eq=False)
class Network:
    """An immutable weighted graph on the nodes 0 to n − 1.

    Each linked pair is listed once, sorted by source and then target; an undirected link has
    ``source <= target``. In the matrix A of the formulas, an undirected loop of weight w is A_ii = 2w.
    """

    n_nodes: int
    sources: Ints
    targets: Ints
    weights: Floats
    directed: bool = False
    _derived: dict[object, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def from_edges(cls, n_nodes: int, sources: Ints, targets: Ints, weights: Floats, directed: bool = False) -> Network:
        """Add up parallel edges and drop those of weight 0."""
        if not directed:
            sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        is_next = (sources[1:] > sources[:-1]) | ((sources[1:] == sources[:-1]) & (targets[1:] > targets[:-1]))
        if is_next.all() and weights.all():  # a matrix's entries come in order
            pass
        elif n_nodes**2 <= 4 * len(weights):  # as between communities, where a table of all pairs is quickest
            table = np.bincount(sources.astype(np.intp) * n_nodes + targets.astype(np.intp), weights)
            pairs = np.flatnonzero(table)
            (sources, targets), weights = np.divmod(pairs, n_nodes), table[pairs]
        else:
            entries: Any = weights, (sources, targets)
            matrix = sparse.csr_array(entries, shape=(n_nodes, n_nodes), dtype=float)
            matrix.eliminate_zeros()
            sources, targets = np.repeat(np.arange(n_nodes), np.diff(matrix.indptr)), matrix.indices
            weights = matrix.data
        return cls(
            n_nodes, sources.astype(np.intp), targets.astype(np.intp), np.ascontiguousarray(weights, float), directed
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # What is derived is cheaper to rebuild than to send.
        return Network, (self.n_nodes, self.sources, self.targets, self.weights, self.directed)

    @property
    def n_links(self) -> int:
        return len(self.weights)

    @property
    def ends(self) -> int:
        """How many entries of A each link fills."""
        return 1 if self.directed else 2

    @cached_property
    def total(self) -> float:
        """The sum of A: 2m if undirected, m if directed."""
        return self.ends * float(self.weights.sum())

    @cached_property
    def strength(self) -> Floats:
        """The weight of all links at each node, whichever way they point."""
        return self._summed_at(self.sources) + self._summed_at(self.targets)

    @cached_property
    def out_strength(self) -> Floats:
        """The row sums of A."""
        return self._summed_at(self.sources) if self.directed else self.strength

    @cached_property
    def in_strength(self) -> Floats:
        """The column sums of A."""
        return self._summed_at(self.targets) if self.directed else self.strength

    def _summed_at(self, nodes: Ints) -> Floats:
        return np.bincount(nodes, self.weights, self.n_nodes).astype(float, copy=False)

    @cached_property
    def listed(self) -> sparse.csr_array:
        """The links as they are listed: A if directed, else its upper triangle with loops counted once."""
        starts = np.searchsorted(self.sources, np.arange(self.n_nodes + 1))
        index = np.int32 if max(2 * self.n_links, self.n_nodes) < 2**31 else np.int64
        arrays = self.weights, self.targets.astype(index), starts.astype(index)
        return sparse.csr_array(arrays, shape=(self.n_nodes, self.n_nodes))

    @cached_property
    def adjacency(self) -> sparse.csr_array:
        """The matrix A."""
        return self.listed if self.directed else self.listed + self.listed.T

    @property
    def components(self) -> Labels:
        """The connected components, ignoring direction."""
        return self.derived(_components)

    def derived[T](self, build: Callable[[Network], T]) -> T:
        """`build(self)`, computed once for all networks that differ only in their weights."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return self._derived[build]

    def inside(self, labels: Labels) -> NDArray[np.bool_]:
        """Which links have both ends in one community."""
        return labels.take(self.sources) == labels.take(self.targets)

    def inner_weights(self, labels: Labels) -> Floats:
        """For each community, the weight of the links inside it."""
        nodes, starts = self.derived(_first_links)
        if self._is_unweighted:
            inner = np.add.reduceat(self.inside(labels), starts, dtype=np.int32)
        else:
            inner = np.add.reduceat(self.weights * self.inside(labels), starts)
        return np.bincount(labels.take(nodes), inner, count(labels))

    def inner_total(self, labels: Labels) -> float:
        """The sum of A over pairs in the same community."""
        inside = self.inside(labels)
        return self.ends * float(
            np.count_nonzero(inside) if self._is_unweighted else np.einsum("i,i", self.weights, inside)
        )

    @cached_property
    def _is_unweighted(self) -> bool:
        return bool((self.weights == 1).all())

    def with_weights(self, weights: Floats) -> Network:
        return self if np.array_equal(weights, self.weights) else replace(self, weights=weights)

    def with_loops(self, weights: Floats) -> Network:
        """Add a loop of the given weight to each node."""
        nodes = np.arange(self.n_nodes)
        edges = np.r_[self.sources, nodes], np.r_[self.targets, nodes], np.r_[self.weights, weights]
        return Network.from_edges(self.n_nodes, *edges, self.directed)

    def keeping(self, links: NDArray[np.bool_]) -> Network:
        """The same nodes with only some of the links."""
        if links.all():
            return self
        places = np.flatnonzero(links)  # several times as fast as the mask
        edges = self.sources.take(places), self.targets.take(places), self.weights.take(places)
        return Network(self.n_nodes, *edges, self.directed)

    def without_loops(self) -> Network:
        return self.keeping(self.sources != self.targets)

    def undirected(self) -> Network:
        """Forget direction; opposite links add up."""
        if not self.directed:
            return self
        return Network.from_edges(self.n_nodes, self.sources, self.targets, self.weights)

    def by_reciprocity(self) -> tuple[Network, Network]:
        """A directed network's one-way links, and as an undirected network its mutual pairs of one sign."""
        signs = self.with_weights(np.sign(self.weights)).listed
        back = signs[self.targets, self.sources] if self.n_links else self.weights
        is_mutual = (back == np.sign(self.weights)) & (self.sources != self.targets)
        return self.keeping(~is_mutual), self.keeping(is_mutual).undirected()

    def subnetwork(self, nodes: NDArray[np.bool_]) -> Network:
        """The chosen nodes, renumbered in order, with the links among them."""
        if nodes.all():
            return self
        kept = self.keeping(nodes[self.sources] & nodes[self.targets])
        number = np.cumsum(nodes) - 1
        edges = number[kept.sources], number[kept.targets], kept.weights
        return Network(int(nodes.sum()), *edges, self.directed)

    def collapsed(self, labels: Labels) -> Network:
        """One node for each community, with its inner links as a loop."""
        edges = labels.take(self.sources), labels.take(self.targets), self.weights
        return Network.from_edges(count(labels), *edges, self.directed)


def _first_links(network: Network) -> tuple[Ints, Ints]:
    """The nodes that are sources, and where the links of each start."""
    sources = network.sources
    starts = np.flatnonzero(np.r_[len(sources) > 0, sources[1:] != sources[:-1]])
    return sources[starts], starts


def _components(network: Network) -> Labels:
    if not network.n_nodes:
        return np.zeros(0, dtype=np.int32)
    return sparse.csgraph.connected_components(network.listed, directed=False)[1]
