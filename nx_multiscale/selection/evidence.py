"""The test against chance: does a partition explain more of the links than it costs to write it down?

The cost covers every partition that could have been picked, so no search on a random graph is likely to make the
difference positive.
"""

from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats, Labels, canonical, count, factorize, first_nodes
from ..graphs.network import Network
from ..quality.base import Quality
from ..quality.kinds.uniform import even_null
from .description import cost_by_group, log_choose
from .heaviness import Heaviness
from .presence import Presence
from .transitivity import Transitivity


class Evidence(NamedTuple):
    """A partition's gain in log-likelihood, and the cost of writing it down, in nats."""

    gain: float
    cost: float

    @property
    def nats(self) -> float:
        return self.gain - self.cost


class _Data(NamedTuple):
    pairs: list[Network]
    transitivity: Transitivity


class Chance:
    """Weighs the partitions of one graph."""

    def __init__(self, quality: Quality, data: _Data, groups: Labels, units: Labels | None) -> None:
        self._quality, self._data, self._n_groups = quality, data, count(groups)
        self._latest: tuple[Labels, Labels | None, Chance] | None = None
        is_merger, units = units is not None, np.arange(len(groups)) if units is None else units
        self._parts: list[list[Presence | Heaviness]] = []  # each adds the least gain of its models
        is_linked = np.zeros(len(groups), dtype=bool)
        for sign, own in zip((1.0, -1.0), data.pairs, strict=True):
            links = own.keeping(own.inside(groups) & ~own.inside(units) if is_merger else own.inside(groups))
            if not links.n_links:
                continue
            baselines = quality.baselines(links.with_weights(np.full(links.n_links, sign)))[-1:]
            if is_merger:  # links between communities may go by their sizes as well as by their degrees
                by_size = baselines[0]._replace(nulls=(even_null(baselines[0].links),))
                # The degrees of three communities fix all the links between them, and so can test nothing.
                baselines = [*baselines, by_size] if count(units) > 3 else [by_size]
            self._parts.append([Presence(baseline, groups, units) for baseline in baselines])
            if np.ptp(links.weights) > 0:
                self._parts.append([Heaviness(links, groups, baselines[0].attractive)])
            is_linked |= links.strength > 0
        # Only the units that have links here bear on the likelihood, so only they need writing down.
        self._named = first_nodes(units)[np.bincount(units, is_linked) > 0]
        self._named_groups, self._group_of_named = factorize(groups[self._named], self._n_groups)

    @classmethod
    def of(cls, quality: Quality) -> Chance:
        """For someone who knows no partition of the quality's network."""
        network = quality.network
        data = _Data(_observed_pairs(network), Transitivity(network))
        return cls(quality, data, np.zeros(network.n_nodes, dtype=np.intp), None)

    def given(self, coarser: Labels, finer: Labels | None = None) -> Chance:
        """For partitions that divide a known coarser one, and merge a known finer one.

        Only the links that those leave open count: inside a community of the coarser, and between two of the finer.
        """
        if not (self._latest and self._latest[0] is coarser and self._latest[1] is finer):  # one only: each is large
            self._latest = coarser, finer, Chance(self._quality, self._data, coarser, finer)
        return self._latest[2]

    def evidence(self, labels: Labels) -> Evidence:
        gains, costs = self._by_group(labels)
        return Evidence(float(gains.sum()), float(costs.sum() + log_choose(len(costs), np.count_nonzero(costs))))

    def by_group(self, labels: Labels) -> Floats:
        """For each community of the coarser partition, the evidence for dividing it alone as `labels` does."""
        gains, costs = self._by_group(labels)
        return gains - costs - np.log(len(costs))

    def _by_group(self, labels: Labels) -> tuple[Floats, Floats]:
        gains, costs = np.zeros((2, self._n_groups))
        if self._parts:
            gains += sum(np.min([model.gain(labels) for model in part], axis=0) for part in self._parts)
            gains /= self._data.transitivity.inflation(labels)
            costs[self._named_groups] = cost_by_group(canonical(labels[self._named]), self._group_of_named)
        return gains, costs


def _observed_pairs(network: Network) -> list[Network]:
    """For positive and for negative weights, the linked pairs of nodes and the sizes of their weights.

    Direction is dropped: an arc that is returned is not a second observation, and an order among the nodes, as
    in an acyclic graph, is no community. So are leaves, which cost more to place than their one link can repay.
    """
    sizes = network.with_weights(np.abs(network.weights))
    pairs = sizes.without_loops().undirected()
    is_inner = pairs.with_weights(np.ones(pairs.n_links)).strength > 1
    counts = is_inner.take(network.sources) & is_inner.take(network.targets) & (network.sources != network.targets)
    return [sizes.keeping(counts & (sign * network.weights > 0)).undirected() for sign in (1, -1)]
