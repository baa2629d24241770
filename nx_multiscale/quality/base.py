"""What a quality function supplies: an objective to optimise, and the score of a partition at any resolution."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Floats, Labels
from ..graphs.network import Network
from .objective import Form, NullTerm, Objective

Curve = Callable[[Floats], Floats]  # a partition's quality at each of some resolutions


@dataclass(frozen=True)
class Line:
    """A quality that falls in a straight line as the resolution rises."""

    height: float
    slope: float

    def __call__(self, resolutions: Floats) -> Floats:
        return self.height - self.slope * resolutions


class Baseline(NamedTuple):
    """Links of one sign, and the null model that says what chance expects of them."""

    links: Network
    nulls: tuple[NullTerm, ...]
    attractive: bool = True  # whether these links belong inside communities or between them


class Quality(ABC):
    """A quality function on one network. Subclasses supply `objective`, `form`, `curve` and `on`."""

    signed: ClassVar[bool] = False  # whether it takes negative weights

    def __init__(self, network: Network) -> None:
        self.network = network

    @abstractmethod
    def objective(self, resolution: float, rng: np.random.Generator) -> Objective:
        """What to optimise at this resolution. `rng` serves qualities that sample their objective."""

    @abstractmethod
    def form(self, lowest: float) -> Form:
        """The most general form that the objective takes at resolutions from `lowest` up."""

    @abstractmethod
    def curve(self, labels: Labels, near: float) -> Curve:
        """A partition's quality against resolution. It may be −inf far from the resolution `near`."""

    @abstractmethod
    def on(self, network: Network) -> Quality:
        """The same quality, with the same parameters, on other links among the same nodes."""

    def score(self, labels: Labels, resolution: float) -> float:
        return float(self.curve(labels, resolution)(np.array([resolution]))[0])

    def as_cells(self, labels: Labels) -> Labels:
        """The groups of a fine partition that a search at a lower resolution may keep whole."""
        return labels

    def fades_at(self, labels: Labels, curve: Curve) -> float:
        """The resolution below which a partition counts as gone, for a quality that may never merge it."""
        return 0.0

    def _merging_point(self, labels: Labels) -> float:
        """The resolution below which the modularity of the positive links prefers one community to these."""
        links = self.network.keeping(self.network.weights > 0)
        apart = links.total - Objective.modularity(links).expected(labels)
        return (links.total - links.inner_total(labels)) / apart * self.natural_resolution if apart > 0 else 0.0

    def restricted(self, nodes: NDArray[np.bool_]) -> Self:
        """The share of this quality that falls on some whole components."""
        part = copy(self)
        part.network = self.network.subnetwork(nodes)
        return part

    def baselines(self, links: Network) -> list[Baseline]:
        """This quality's null model for `links`, which are the network's own or stand in for them."""
        return [Baseline(links, (NullTerm.configuration(links),))]

    @property
    def natural_resolution(self) -> float:
        """Where the scan starts: 1, unless components that were left out have shifted the resolutions."""
        return 1.0

    def allowed(self, resolutions: Floats) -> Floats:
        """The nearest resolutions at which this quality is defined."""
        return resolutions

    def check(self, resolution: float) -> None:
        """Refuse a resolution at which this quality is not defined."""
        self.check_range(resolution, resolution)

    def check_range(self, low: float, high: float) -> None:
        """Refuse a range in which this quality cannot be scanned."""
        return


class LinearQuality(Quality):
    """Links less γ times a fixed null model, over the total weight. Subclasses supply `baselines`."""

    def __init__(self, network: Network) -> None:
        self.places = np.arange(network.n_nodes)  # of its nodes in the caller's graph, of which a scan takes a part
        self._set_network(network)

    def _set_network(self, network: Network) -> None:
        self.network = network
        self._total = network.ends * float(np.abs(network.weights).sum()) or 1.0
        self._objective = self._combined()

    def _combined(self) -> Objective:
        nulls = tuple(
            NullTerm(null.coefficient * (1 if baseline.attractive else -1), null.outward, null.inward)
            for baseline in self.baselines(self.network)
            for null in baseline.nulls
        )
        is_rank_one = len(nulls) == 1 and (nulls[0].symmetric or self.network.directed)
        return Objective(self.network, nulls, Form.RANK_ONE if is_rank_one else Form.GENERAL)

    def on(self, network: Network) -> Self:
        varied = copy(self)  # so that a subclass's parameters come along
        varied._set_network(network)
        return varied

    def objective(self, resolution: float, rng: np.random.Generator) -> Objective:
        return self._objective.at(resolution)

    def form(self, lowest: float) -> Form:
        return self._objective.form

    def curve(self, labels: Labels, near: float) -> Line:
        inner, expected = self.network.inner_total(labels), self._objective.expected(labels)
        return Line(inner / self._total, expected / self._total)

    def restricted(self, nodes: NDArray[np.bool_]) -> Self:
        part = copy(self)
        part._objective = self._objective.restricted(nodes)
        part.network, part.places = part._objective.links, self.places[nodes]
        return part

    @property
    def natural_resolution(self) -> float:
        nulls = self._objective.nulls
        expected = sum(abs(null.coefficient * null.outward.sum() * null.inward.sum()) for null in nulls)
        observed = self.network.ends * np.abs(self.network.weights).sum()
        return float(f"{observed / expected:.14g}") if expected and observed else 1.0
