"""What an optimiser maximises: sparse links less a sum of rank-one null terms."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Floats, Ints, Labels
from ..graphs.network import Network


class Form(IntEnum):
    """Kinds of objective. An optimiser that handles one handles those before it."""

    CONFIGURATION = 1  # undirected, with the links' own strengths as the null
    RANK_ONE = 2
    GENERAL = 3


@dataclass(frozen=True, eq=False)
class NullTerm:
    """The matrix ``coefficient * outward[i] * inward[j]``; a symmetric one has the same array twice."""

    coefficient: float
    outward: Floats
    inward: Floats

    @classmethod
    def configuration(cls, links: Network) -> NullTerm:
        """The null model that keeps every node's strength."""
        return cls(1 / links.total if links.total else 0.0, links.out_strength, links.in_strength)

    @property
    def symmetric(self) -> bool:
        return self.outward is self.inward

    def within(self, labels: Labels) -> Floats:
        """For each community, the sum over its pairs."""
        groups = self.collapsed(labels)
        return self.coefficient * groups.outward * groups.inward

    def on_links(self, links: Network, factors: Floats) -> Floats:
        """For each link, the sum over both ways, times the factor of its source."""
        forward = (self.coefficient * factors * self.outward).take(links.sources) * self.inward.take(links.targets)
        if self.symmetric:
            return 2 * forward
        return forward + (self.coefficient * factors * self.inward).take(links.sources) * self.outward.take(
            links.targets
        )

    def restricted(self, nodes: NDArray[np.bool_] | Ints) -> NullTerm:
        outward = self.outward[nodes]
        return NullTerm(self.coefficient, outward, outward if self.symmetric else self.inward[nodes])

    def collapsed(self, labels: Labels) -> NullTerm:
        outward = np.bincount(labels, self.outward)
        return NullTerm(self.coefficient, outward, outward if self.symmetric else np.bincount(labels, self.inward))


def expected_within(nulls: tuple[NullTerm, ...], labels: Labels) -> Floats:
    """For each community, the sum of a whole null model over its pairs."""
    return np.sum([null.within(labels) for null in nulls], axis=0)


@dataclass(frozen=True, eq=False)
class Objective:
    """The sum of A_ij − resolution × P_ij over pairs in the same community, where P sums the null terms."""

    links: Network
    nulls: tuple[NullTerm, ...]
    form: Form
    resolution: float = 1.0

    @classmethod
    def modularity(cls, links: Network, resolution: float = 1.0) -> Objective:
        """Plain modularity, not yet divided by the total weight."""
        form = Form.RANK_ONE if links.directed else Form.CONFIGURATION
        return cls(links, (NullTerm.configuration(links),), form, resolution)

    def expected(self, labels: Labels) -> float:
        """The sum of P over pairs in the same community."""
        return sum(float(null.within(labels).sum()) for null in self.nulls)

    def value(self, labels: Labels) -> float:
        return self.links.inner_total(labels) - self.resolution * self.expected(labels)

    def at(self, resolution: float) -> Objective:
        return replace(self, resolution=resolution)

    def with_links(self, links: Network) -> Objective:
        return replace(self, links=links)

    def restricted(self, nodes: NDArray[np.bool_]) -> Objective:
        """The objective on some whole components, with the null model of the entire graph."""
        nulls = tuple(null.restricted(nodes) for null in self.nulls)
        return replace(self, links=self.links.subnetwork(nodes), nulls=nulls)

    def collapsed(self, labels: Labels) -> Objective:
        """The objective with one node for each group, for partitions that keep the groups whole."""
        nulls = tuple(null.collapsed(labels) for null in self.nulls)
        return replace(self, links=self.links.collapsed(labels), nulls=nulls)

    def squares(self) -> tuple[Floats, Floats]:
        """The null as signed squares, for optimisers that ignore direction.

        Returns `vectors` (nodes by terms) and `factors`. Joining two groups whose vectors sum to a and b
        pays if the weight of the links between them, each counted once, exceeds ``sum(factors * a * b)``.
        """
        vectors, factors = [], []
        for null in self.nulls:
            factor = 2 * self.resolution * null.coefficient / self.links.ends
            if null.symmetric:
                vectors += [null.outward]
                factors += [factor]
            else:
                vectors += [null.outward + null.inward, null.outward - null.inward]
                factors += [factor / 4, -factor / 4]
        return np.column_stack(vectors), np.array(factors)
