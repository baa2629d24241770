"""Markov stability R(t) in full (Delvenne, Yaliraki and Barahona 2010; Lambiotte 2010)."""

from __future__ import annotations

from copy import copy
from dataclasses import dataclass
from functools import reduce
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Floats, Labels, canonical, count, meet, members
from ..graphs.network import Network
from ..graphs.perturb import with_noise
from ..graphs.source import Source
from . import flows
from .base import Curve, Layer, Optimize, Quality, new_seed
from .objective import Form, Objective
from .resolution import resolution_from_time, time_from_resolution
from .series import Decay
from .uniform import even_null
from .walks import WALKS, Walk, indicators

LONGEST_SCAN = 1e4
MAX_STEPS = 1e6  # of a discrete walk

_DENSE_NODES = 150  # up to here X(t) is formed exactly
_SAMPLED_TIME = 2.0  # beyond which sampling noise would drown the flow between nodes
_MAX_COMPONENTS = 200  # searched at once; they are independent, and each takes a dense column
_MAX_GROUPS = 3000  # whose flows are held as a dense matrix
_BLOCK = 1 << 21  # numbers in one dense block of signals
_EXACT_CURVE = 1 << 22  # operations for one step of all communities' signals
_SHARED_SIGNALS = 16
_CURVE_REACH = 5.0  # a curve holds up to this multiple of the time at which its partition was found


@dataclass(frozen=True)
class Stability:
    """Full Markov stability under a chosen walk, to pass as `quality`.

    Parameters
    ----------
    walk : str
        ``"normalized"`` (what ``quality="stability"`` uses), ``"combinatorial"``, ``"discrete"`` or
        ``"directed"``. On a directed graph the normalised and discrete walks teleport too.
    teleportation : float
        The chance that a move of the directed walk is a jump to any node.
    """

    walk: str = "normalized"
    teleportation: float = 0.15

    def __post_init__(self) -> None:
        if self.walk not in WALKS:
            raise ValueError(f"walk must be one of {list(WALKS)}, not {self.walk!r}.")
        if not isinstance(self.teleportation, Real) or not 0.001 <= float(self.teleportation) < 1:
            raise ValueError(f"teleportation must be at least 0.001 and below 1, not {self.teleportation!r}.")

    def on(self, source: Source) -> MarkovStability:
        return MarkovStability(source.network, self)


class MarkovStability(Quality):
    """How much likelier than chance a walker is to be in the same community a time t = 1/γ later.

    A search optimises sampled flows at short times, merges the groups found by the flow between them at long
    ones, and then moves nodes by their exact flow to each group.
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

    def layers(self, links: Network) -> list[Layer]:
        return [Layer(links, (even_null(links),))] if self._options.walk == "combinatorial" else super().layers(links)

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
            max(_BLOCK // max(len(labels), 1), 1),
            np.full(len(times), walk.lasting_covariance(labels)),
        )
        for first in range(0, count(labels), width):
            signals, now = member_of[:, first : first + width].toarray(), 0.0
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
            return _Curve(walk.autocovariance(indicators(labels).toarray(), longest), lasting, longest)
        # Drawn by first node, so that like partitions err alike.
        draws = np.random.default_rng(0).integers(2 * _SHARED_SIGNALS, size=len(labels))[members(labels)][labels]
        signals = np.zeros((len(labels), _SHARED_SIGNALS))
        signals[np.arange(len(labels)), draws // 2] = draws % 2 * 2 - 1
        at_0, at_1 = walk.linearized(labels, np.array([0.0, 1.0]))
        return _Curve(walk.autocovariance(signals, longest).calibrated(at_0 - lasting, at_1 - at_0), lasting, longest)

    def fades_at(self, labels: Labels, curve: Curve) -> float:
        """Where modularity would merge it, or later if half of R(0) is still left then, teleporting aside."""
        resolutions = self.allowed(np.geomspace(1 / LONGEST_SCAN, 100, 600))
        jumps = 0 if self.walk.teleport is None else self._options.teleportation
        half = curve(np.array([np.inf]))[0] / 2 * np.exp(-jumps * time_from_resolution(resolutions))
        return min(self._merging_point(labels), float(resolutions[curve(resolutions) < half].max(initial=0)))

    # Search

    def objective(self, resolution: float, rng: np.random.Generator) -> Objective:
        n_walkers = max(self.walk.moves.nnz, min(40 * self.network.n_nodes, 80_000))
        time = min(self._time(resolution), _SAMPLED_TIME)
        return flows.sampled(self.walk, time, n_walkers, rng).restricted(self._nodes)

    def search(
        self,
        optimize: Optimize,
        resolution: float,
        seed: int | None,
        noise: float = 0.0,
        start: Labels | None = None,
    ) -> Labels:
        time, rng = self._time(resolution), np.random.default_rng(seed or 0)
        if not self.network.n_links:
            return np.arange(self.network.n_nodes)
        if noise:  # on the graph itself, since at long times the same noise on the flows would swamp them
            return self._shaken(noise, rng).search(optimize, resolution, seed, 0.0, start)

        if (n_components := count(self.network.components)) > _MAX_COMPONENTS:
            first_half, labels = self.network.components < n_components // 2, np.zeros(self.network.n_nodes, int)
            for half in (first_half, ~first_half):
                own_start = None if start is None else canonical(start[half])
                labels[half] = count(labels) + self.restricted(half).search(optimize, resolution, seed, 0.0, own_start)
            return canonical(labels)
        if self.network.n_nodes <= _DENSE_NODES:
            labels = optimize(self._between(np.arange(self.network.n_nodes), time), seed, start)
            return canonical(meet(labels, self.network.components))
        if time <= _SAMPLED_TIME:
            return self._polished(super().search(optimize, resolution, seed, 0.0, start), time)
        groups = super().search(optimize, resolution, seed) if start is None else start
        return self._merged(groups, optimize, time, seed)

    def regroup(self, optimize: Optimize, resolution: float, seed: int, cells: Labels) -> Labels:
        return self.search(optimize, resolution, seed, start=cells)  # at long times that merges them by their flow

    def best_effort(self, optimize: Optimize, resolution: float, rng: np.random.Generator) -> Labels:
        """The best of a few searches, and of merging anew the groups that they all agree on."""
        time = self._time(resolution)
        found = [self.search(optimize, resolution, new_seed(rng))]
        if not self.network.n_links or not self._is_affordable(found[0], time, n_copies=3):
            return found[0]
        found += [self.search(optimize, resolution, new_seed(rng)) for _ in range(3)]
        for _ in range(2):
            if self._is_affordable(groups := canonical(reduce(meet, found)), time):
                found.append(self._merged(groups, optimize, time, new_seed(rng)))
        return max(found, key=lambda labels: self.score(labels, resolution))

    def _merged(self, groups: Labels, optimize: Optimize, time: float, seed: int | None) -> Labels:
        horizon = _SAMPLED_TIME
        while count(groups) > _MAX_GROUPS:  # walk between the groups for ever longer, until they are few enough
            horizon, (whole, is_scanned) = min(4 * horizon, time), self._groups_on_whole(groups)
            walk = self.walk.lumped(whole)
            objective = flows.sampled(walk, horizon, 100 * count(whole), np.random.default_rng(seed or 0))
            groups = canonical(optimize(objective.restricted(is_scanned), seed)[groups])
            if horizon == time:
                return canonical(meet(groups, self.network.components))
        return self._polished(canonical(optimize(self._between(groups, time), seed)[groups]), time)

    def _shaken(self, noise: float, rng: np.random.Generator) -> Self:
        shaken = copy(self)
        shaken._set_walk(with_noise(self._whole, noise, rng))
        return shaken

    def _time(self, resolution: float) -> float:
        time = time_from_resolution(resolution)
        return round(time) if self.walk.discrete else time

    @property
    def _step_cost(self) -> int:
        return self.walk.moves.nnz + 4 * len(self._nodes)

    def _is_affordable(self, labels: Labels, time: float, n_copies: int = 1) -> bool:
        """Whether exact flows to these groups cost no more than a few optimisations."""
        n_products = n_copies * count(labels) * self.walk.n_terms(min(time, LONGEST_SCAN))
        return n_products * self._step_cost <= max(5e8, 1000 * self._step_cost)

    def _groups_on_whole(self, labels: Labels) -> tuple[Labels, NDArray[np.bool_]]:
        """The groups on all the walk's nodes, and which of them are being partitioned."""
        groups = self._on_whole(labels)
        return groups, np.bincount(groups, self._nodes) > 0

    def _between(self, labels: Labels, time: float) -> Objective:
        walk, (groups, is_scanned) = self.walk, self._groups_on_whole(labels)
        if not self._is_affordable(groups, time):
            walk, groups = walk.lumped(groups), np.arange(count(groups))
        return flows.between_groups(walk, groups, flows.node_to_group(walk, groups, time)).restricted(is_scanned)

    def _polished(self, labels: Labels, time: float) -> Labels:
        """Move all nodes at once to the group that they send most excess flow to, as kernel k-means does."""
        best, best_value, nodes = labels, -np.inf, np.arange(len(labels))
        for _ in range(12):
            groups = self._on_whole(labels)
            if time < 0.5 or not self._is_affordable(groups, time):
                break
            excess = flows.node_to_group(self.walk, groups, time)[self._nodes][:, np.unique(groups[self._nodes])]
            value = excess[nodes, labels].sum()
            if value <= best_value:
                break
            gain, best, best_value = value - best_value, labels, value
            labels = canonical(np.where(excess.max(axis=1) > excess[nodes, labels], excess.argmax(axis=1), labels))
            if gain < 1e-4 * value or np.array_equal(labels, best):
                break
        return canonical(meet(best, self.network.components))


@dataclass(frozen=True, eq=False)
class _Curve:
    decay: Decay
    lasting: float
    longest: float

    def __call__(self, resolutions: Floats) -> Floats:
        times, values = time_from_resolution(resolutions), np.full(len(resolutions), -np.inf)
        is_known = times <= self.longest
        values[is_known] = self.lasting + self.decay(times[is_known])
        return values
