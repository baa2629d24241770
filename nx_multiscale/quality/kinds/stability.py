"""Markov stability R(t) in full (Delvenne, Yaliraki and Barahona 2010; Lambiotte 2010)."""

from copy import copy
from dataclasses import dataclass
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ...graphs.labels import Floats, Labels, canonical, count, first_nodes
from ...graphs.network import Network
from ...graphs.perturb import with_noise
from ...graphs.source import Source
from ...plumbing.messages import invalid
from .. import flows
from ..base import Baseline, Curve, Quality
from ..objective import Form, Objective
from ..resolution import resolution_from_time, time_from_resolution
from ..series import Decay
from ..spec import QualitySpec
from ..walks import WALKS, Walk, WalkName, indicators
from .uniform import even_null

LONGEST_SCAN = 1e4
MAX_STEPS = 1e6  # of a discrete walk
SAMPLED_TIME = 2.0  # beyond which sampling noise would drown the flow between nodes

_BLOCK, _LEAST_SIGNALS = 1 << 16, 8  # numbers in a dense block of signals that stays in the processor's cache
_SHORT = 4.0  # steps, after which so much of R is left that a quicker series loses no precision
_EXACT_CURVE = 1 << 22  # operations for one step of all communities' signals
_SHARED_SIGNALS = 16
_CURVE_REACH = 5.0  # a curve holds up to this multiple of the time at which its partition was found


@dataclass(frozen=True)
class Stability(QualitySpec, saved_as="stability"):
    """Full Markov stability [1]_ under a chosen random walk, to pass as `quality`.

    Parameters
    ----------
    walk : {"normalized", "combinatorial", "discrete", "directed"}, default "normalized"
        The normalised walk, which ``quality="stability"`` uses, leaves every node at rate 1. The combinatorial
        walk leaves a node at a rate in proportion to its strength, and needs an undirected graph. The discrete
        walk moves once at each whole time. The directed walk is the normalised one with teleportation; on a
        directed graph the normalised and discrete walks teleport too.
    teleportation : float, default 0.15
        The chance that a move is a jump to any node, for a walk that teleports.

    Raises
    ------
    ValueError
        If the walk is unknown, or `teleportation` is not at least 0.001 and below 1.

    See Also
    --------
    stability : The score of a partition under these walks.

    References
    ----------
    .. [1] J.-C. Delvenne, S. N. Yaliraki and M. Barahona, "Stability of graph communities across time scales",
       PNAS 107, 12755 (2010).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> len(nxm.stability_communities(nx.ring_of_cliques(6, 5), time=2, quality=nxm.Stability("discrete"), seed=0))
    6
    """

    walk: WalkName = "normalized"
    teleportation: float = 0.15

    def __post_init__(self) -> None:
        if self.walk not in WALKS:
            raise invalid("walk", f"one of {list(WALKS)}", self.walk)
        if not isinstance(self.teleportation, Real) or not 0.001 <= float(self.teleportation) < 1:
            raise invalid("teleportation", "at least 0.001 and below 1", self.teleportation)

    def _on(self, source: Source) -> MarkovStability:
        return MarkovStability(source.network, self)


class MarkovStability(Quality):
    """How much likelier than chance a walker is to be in the same community a time t = 1/γ later.

    No sparse objective holds it at long times, so it also offers objectives between groups of nodes.
    """

    def __init__(self, network: Network, options: Stability = Stability()) -> None:
        super().__init__(network)
        self._options, self._whole, self._share = options, network, np.ones(network.n_nodes, dtype=bool)
        self._set_walk(network)

    def _set_walk(self, whole: Network) -> None:
        self._whole_walk = Walk.on(whole, self._options.walk, self._options.teleportation)
        self._restrict_walk()

    def _restrict_walk(self) -> None:
        """A walk that teleports stays whole, as its walkers leave any share of the graph and come back."""
        stays_whole = self._whole_walk.teleport is not None
        self.walk = self._whole_walk if stays_whole else self._whole_walk.restricted(self._share)
        self._nodes = self._share if stays_whole else self._share[self._share]  # the walk's that are partitioned

    def on(self, network: Network) -> MarkovStability:
        return MarkovStability(network, self._options)

    def restricted(self, nodes: NDArray[np.bool_]) -> Self:
        part = super().restricted(nodes)
        part._share = self._share.copy()
        part._share[self._share] = nodes
        part._restrict_walk()
        return part

    def _on_whole(self, labels: Labels) -> Labels:
        """Put the walk's other nodes in one more community."""
        whole = np.full(len(self._nodes), count(labels))
        whole[self._nodes] = labels
        return canonical(whole)

    def form(self, lowest: float) -> Form:
        return Form.CONFIGURATION

    def baselines(self, links: Network) -> list[Baseline]:
        return (
            [Baseline(links, (even_null(links),))]
            if self._options.walk == "combinatorial"
            else super().baselines(links)
        )

    def allowed(self, resolutions: Floats) -> Floats:
        times = np.minimum(time_from_resolution(resolutions), LONGEST_SCAN)
        return resolution_from_time(np.maximum(np.rint(times), 1) if self.walk.discrete else times)

    def check(self, resolution: float) -> None:
        self.check_time(time_from_resolution(resolution))

    def check_time(self, time: float) -> None:
        if self.walk.discrete and (abs(time - round(time)) > 1e-9 * time or time > MAX_STEPS):
            raise ValueError(
                f"A discrete walk takes a whole number of steps, up to {MAX_STEPS:,.0f}, not time={time:g}. "
                'Use walk="normalized" for any other time.'
            )

    def check_range(self, low: float, high: float) -> None:
        if time_from_resolution(low) > LONGEST_SCAN * (1 + 1e-9):
            raise ValueError(f"A scan of full stability reaches time {LONGEST_SCAN:,.0f} at most; narrow the range.")
        if self.walk.discrete and np.floor(1 / low + 1e-9) < 1 / high - 1e-9:
            raise ValueError("A discrete walk takes whole steps, and this range of times holds none; widen it.")

    # Scores

    def exact(self, labels: Labels, times: Floats) -> Floats:
        """R(t) at each time, from the communities' indicator vectors a block at a time."""
        for time in times:
            self.check_time(time)
        walk, member_of = self.walk, indicators(labels).tocsc()
        width, values = (
            max(_BLOCK // max(len(labels), 1), _LEAST_SIGNALS),
            np.full(len(times), walk.lasting_covariance(labels)),
        )
        for first in range(0, count(labels), width):
            signals, now = member_of[:, first : first + width].toarray(), 0.0
            if walk.rate * times.max(initial=0) <= _SHORT:
                values += walk.autocovariance(signals, times.max(initial=0))(times)
                continue
            weighted = signals * walk.stationary[:, None]
            for index in np.argsort(times):
                signals, now = walk.evolved(signals, times[index] - now), times[index]
                values[index] += np.einsum("ij,ij", weighted, signals)
        return values

    def score(self, labels: Labels, resolution: float) -> float:
        return float(self.exact(self._on_whole(labels), np.array([time_from_resolution(resolution)]))[0])

    def curve(self, labels: Labels, near: float) -> Curve:
        """Exact if each community can have a signal of its own.

        Otherwise they share a few signals under random signs, so that flows between them cancel on average.
        """
        walk, labels, longest = self.walk, self._on_whole(labels), _CURVE_REACH * time_from_resolution(near)
        lasting = walk.lasting_covariance(labels)
        if count(labels) <= max(_EXACT_CURVE // self._step_cost, _SHARED_SIGNALS):
            return _StabilityCurve(walk.autocovariance(indicators(labels).toarray(), longest), lasting, longest)
        # Drawn by first node, so that like partitions err alike.
        draws = np.random.default_rng(0).integers(2 * _SHARED_SIGNALS, size=len(labels))[first_nodes(labels)][labels]
        signals = np.zeros((len(labels), _SHARED_SIGNALS))
        signals[np.arange(len(labels)), draws // 2] = draws % 2 * 2 - 1
        at_0, at_1 = walk.linearized(labels, np.array([0.0, 1.0]))
        return _StabilityCurve(
            walk.autocovariance(signals, longest).calibrated(at_0 - lasting, at_1 - at_0), lasting, longest
        )

    def fades_at(self, labels: Labels, curve: Curve) -> float:
        """Where modularity would merge it, or later if half of R(0) is still left then, teleporting aside."""
        resolutions = self.allowed(np.geomspace(1 / LONGEST_SCAN, 100, 600))
        jumps = 0 if self.walk.teleport is None else self._options.teleportation
        half = curve(np.array([np.inf]))[0] / 2 * np.exp(-jumps * time_from_resolution(resolutions))
        return min(self._merging_point(labels), float(resolutions[curve(resolutions) < half].max(initial=0)))

    # Objectives

    def objective(self, resolution: float, rng: np.random.Generator) -> Objective:
        """The flow between nodes, sampled, at this time or at `SAMPLED_TIME` if that is shorter."""
        n_walkers = max(self.walk.moves.nnz, min(40 * self.network.n_nodes, 80_000))
        time = min(self.time_at(resolution), SAMPLED_TIME)
        return flows.sampled(self.walk, time, n_walkers, rng).restricted(self._nodes)

    def between(self, labels: Labels, time: float) -> Objective:
        """The flow between groups as a dense objective: exact if affordable, else as if each group mixed at once."""
        walk, (groups, is_scanned) = self.walk, self._groups_on_whole(labels)
        if not self.is_affordable(count(groups), time):
            walk, groups = walk.lumped(groups), np.arange(count(groups))
        return flows.between_groups(walk, groups, flows.node_to_group(walk, groups, time)).restricted(is_scanned)

    def sampled_between(self, labels: Labels, time: float, rng: np.random.Generator) -> Objective:
        """The flow between groups that are too many for a dense objective."""
        groups, is_scanned = self._groups_on_whole(labels)
        return flows.sampled(self.walk.lumped(groups), time, 100 * count(groups), rng).restricted(is_scanned)

    def excess_flow(self, labels: Labels, time: float) -> Floats | None:
        """Nodes by groups: the exact flow less what chance expects. None if that is not affordable."""
        groups = self._on_whole(labels)
        if not self.is_affordable(count(groups), time):
            return None
        return flows.node_to_group(self.walk, groups, time)[self._nodes][:, np.unique(groups[self._nodes])]

    def is_affordable(self, n_groups: int, time: float) -> bool:
        """Whether exact flows to so many groups cost no more than a few optimisations."""
        n_products = n_groups * self.walk.n_terms(min(time, LONGEST_SCAN))
        return n_products * self._step_cost <= max(5e8, 1000 * self._step_cost)

    def with_noise(self, noise: float, rng: np.random.Generator) -> Self:
        """With each weight of the graph changed by up to the share `noise`."""
        noisy = copy(self)
        noisy._set_walk(with_noise(self._whole, noise, rng))
        return noisy

    def time_at(self, resolution: float) -> float:
        time = time_from_resolution(resolution)
        return round(time) if self.walk.discrete else time

    @property
    def _step_cost(self) -> int:
        return self.walk.moves.nnz + 4 * len(self._nodes)

    def _groups_on_whole(self, labels: Labels) -> tuple[Labels, NDArray[np.bool_]]:
        """The groups on all the walk's nodes, and which of them are being partitioned."""
        groups = self._on_whole(labels)
        return groups, np.bincount(groups, self._nodes) > 0


@dataclass(frozen=True, eq=False)
class _StabilityCurve:
    decay: Decay
    lasting: float
    longest: float

    def __call__(self, resolutions: Floats) -> Floats:
        times, values = time_from_resolution(resolutions), np.full(len(resolutions), -np.inf)
        is_known = times <= self.longest
        values[is_known] = self.lasting + self.decay(times[is_known])
        return values


QUALITY = MarkovStability
