"""Random walks on a network, and their action on vectors without any N × N matrix."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..graphs.labels import Floats, Labels, canonical, count, divided, first_nodes
from ..graphs.network import Network
from .series import PRECISION, Decay, Series

WalkName = Literal["normalized", "combinatorial", "discrete", "directed"]
WALKS = get_args(WalkName)

_DECAY_PER_STAGE = 14.0  # nats that a signal may lose before its stationary part is removed again
_GONE = 1e-120
_ROUNDED_AWAY = 1e-28  # of a covariance
_DENSE_NODES = 300  # up to here a discrete walk takes many steps at once, with a power of its matrix


def indicators(labels: Labels) -> sparse.csr_array:
    """Nodes by communities, with a 1 for each membership."""
    nodes = np.arange(len(labels))
    return sparse.csr_array((np.ones(len(labels)), (nodes, labels)), shape=(len(labels), count(labels)))


@dataclass(frozen=True, eq=False)
class Walk:
    """A Markov chain with the generator ``moves − diag(leaving) + outer(jumps, landing)``."""

    moves: sparse.csr_array  # the rate from each node to each neighbour
    leaving: Floats  # the rate of all moves and jumps from each node
    stationary: Floats
    classes: Labels  # the sets of nodes that no walker leaves
    discrete: bool = False
    teleport: tuple[Floats, Floats] | None = None  # jumps and landing

    @classmethod
    def on(cls, network: Network, kind: WalkName, teleportation: float) -> Walk:
        adjacency, strength, n_nodes = network.adjacency, network.out_strength, network.n_nodes
        even, total = np.full(n_nodes, 1 / max(n_nodes, 1)), network.total or 1.0
        if kind == "combinatorial":
            if network.directed:
                raise ValueError('walk="combinatorial" needs an undirected graph; use walk="directed".')
            return cls(adjacency * (n_nodes / total), strength * (n_nodes / total), even, network.components)
        moves = adjacency.copy()
        moves.data /= np.repeat(strength, np.diff(moves.indptr))
        if kind != "directed" and not network.directed:
            return cls(moves, np.sign(strength), strength / total, network.components, kind == "discrete")
        moves *= 1 - teleportation
        jumps = np.where(strength > 0, teleportation, 1.0)
        # The stationary state is PageRank: the visits that a walker makes between one jump and the next.
        visits, walkers = np.zeros(n_nodes), even
        while walkers.sum() > 1e-17:
            visits, walkers = visits + walkers, moves.T @ walkers
        classes = np.zeros(n_nodes, dtype=int)
        return cls(moves, np.ones(n_nodes), visits / visits.sum(), classes, kind == "discrete", (jumps, even))

    def restricted(self, nodes: NDArray[np.bool_]) -> Walk:
        """The walk on some whole classes. Their stationary weights stay those of the entire graph."""
        if nodes.all():
            return self
        parts = self.leaving[nodes], self.stationary[nodes], canonical(self.classes[nodes])
        return Walk(self.moves[nodes][:, nodes], *parts, self.discrete)

    def lumped(self, labels: Labels) -> Walk:
        """The walk between communities, as if walkers mixed at once inside each."""
        member_of, mass = indicators(labels), np.bincount(labels, self.stationary)
        mean = member_of.T.multiply(divided(self.stationary, mass[labels])).tocsr()
        teleport = self.teleport and (mean @ self.teleport[0], np.bincount(labels, self.teleport[1]))
        classes = self.classes[first_nodes(labels)]
        return Walk(mean @ self.moves @ member_of, mean @ self.leaving, mass, classes, self.discrete, teleport)

    @cached_property
    def rate(self) -> float:
        return float(self.leaving.max(initial=0)) or 1.0

    @property
    def _series_kind(self) -> Series:
        if self.discrete:
            return Series.STEPS
        return Series.CHEBYSHEV if self.teleport is None else Series.POISSON

    @cached_property
    def _transitions(self) -> sparse.csr_array:
        return (self.moves / self.rate + sparse.diags_array(1 - self.leaving / self.rate)).tocsr()

    @cached_property
    def _class_means(self) -> sparse.csr_array:
        mass = np.bincount(self.classes, self.stationary)
        return indicators(self.classes).T.multiply(divided(self.stationary, mass[self.classes])).tocsr()

    def centred(self, signals: Floats) -> Floats:
        """The signals less their stationary part, which is all that time leaves of them."""
        means = self._class_means @ signals
        return signals - (means if len(means) == 1 else means[self.classes])

    def n_terms(self, time: float) -> int:
        """How many products with the sparse matrix it takes to reach this time."""
        terms = self._series_kind.length(self.rate * time)
        if self.teleport is not None:  # which wipes out a centred signal
            terms = min(terms, PRECISION / -math.log1p(-min(self.teleport[0].min(), 0.999)))
        return round(terms) + 1

    def _series(self, signals: Floats, n_terms: int) -> Iterator[Floats]:
        """Powers or Chebyshev polynomials of one step, applied to the signals."""
        before = None
        for _ in range(n_terms - 1):
            yield signals
            following = self._transitions @ signals
            if self.teleport is not None:
                following += np.outer(self.teleport[0], self.teleport[1] @ signals)
            elif self._series_kind is Series.CHEBYSHEV and before is not None:
                following *= 2
                following -= before
            before, signals = signals, following
        yield signals

    def evolved(self, signals: Floats, time: float) -> Floats:
        """The centred part of e^{tL} applied to each column, precise however small it has become."""
        signals, stage = self.centred(signals), _DECAY_PER_STAGE
        size = np.abs(signals).max(initial=0)
        while time > 0 and size > _GONE:
            stage = min(time, math.ceil(stage))
            signals, size_before, time = self.centred(self._after(signals, stage)), size, time - stage
            size = np.abs(signals).max()
            stage *= min(_DECAY_PER_STAGE / max(math.log(size_before / max(size, 1e-300)), 1e-9), 8)
        return signals

    def _after(self, signals: Floats, time: float) -> Floats:
        if self._can_leap(time):
            return self._leap(round(time)) @ signals
        coefficients = self._series_kind.coefficients(np.array([self.rate * time]), self.n_terms(time))[0]
        total = np.zeros_like(signals)
        for coefficient, term in zip(coefficients, self._series(signals, len(coefficients)), strict=True):
            if coefficient:
                total += coefficient * term
        return total

    def _can_leap(self, time: float) -> bool:
        return self.discrete and self.teleport is None and len(self.leaving) <= min(_DENSE_NODES, time)

    def _leap(self, n_steps: int) -> Floats:
        return np.linalg.matrix_power(self._transitions.toarray(), n_steps)

    def flow(self, time: float) -> Floats:
        """The dense matrix of the chances that a walker starts at one node and is at another after this time."""
        everywhere = np.eye(len(self.stationary))
        settled = everywhere - self.centred(everywhere)
        flow = (settled + self.evolved(everywhere, time)) * self.stationary[:, None]
        return flow * (flow > 1e-15 * self.stationary[:, None])  # the rest is rounding

    def autocovariance(self, signals: Floats, longest: float) -> Decay:
        """The signals' total covariance with their own future, at any time up to `longest`."""
        signals, n_terms = self.centred(signals), max(self.n_terms(longest), 2)

        def product(first: Floats, second: Floats) -> float:
            return float(np.einsum("ij,ij->i", first, second) @ self.stationary)

        if self.teleport is not None:
            moments = np.array([product(signals, term) for term in self._series(signals, n_terms)])
        elif self._can_leap(longest):
            moments = self._moments_by_leaps(signals, n_terms)
        else:  # the walk is reversible, so each product with the matrix gives two moments
            steps = pairwise(self._series(signals, n_terms // 2 + 2))
            pairs = ((product(term, term), product(term, following)) for term, following in steps)
            if self.discrete:
                moments = np.ravel([next(pairs), *takewhile(lambda pair: pair[0] > _ROUNDED_AWAY, pairs)])
            else:  # T(j + k) = 2 T(j) T(k) − T(j − k)
                products = np.array(list(pairs))
                moments = (2 * products - products[0]).ravel()
        return Decay(self._series_kind, moments, self.rate)

    def _moments_by_leaps(self, signals: Floats, n_terms: int) -> Floats:
        """Of a reversible discrete walk: every number of steps is some leaps and some single steps."""
        length = math.isqrt(n_terms) + 1
        stepped = np.array([(term * self.stationary[:, None]).ravel() for term in self._series(signals, length)])
        leap, moments = self._leap(length), []
        for _ in range(length):
            moments.append(stepped @ signals.ravel())
            signals = leap @ signals
        return np.concatenate(moments)

    def lasting_covariance(self, labels: Labels) -> float:
        """R(∞): what remains of the stability because walkers cannot leave their component."""
        shared = sparse.csr_array((self.stationary, (self.classes, labels)), (count(self.classes), count(labels)))
        within = divided((shared * shared).sum(axis=1), np.bincount(self.classes, self.stationary)).sum()
        return float(within - (np.bincount(labels, self.stationary) ** 2).sum())

    def linearized(self, labels: Labels, times: Floats) -> Floats:
        """R(t) to first order in t."""
        moves, mass = self.moves.tocoo(), np.bincount(labels, self.stationary)
        staying = (self.stationary[moves.row] * moves.data)[labels[moves.row] == labels[moves.col]].sum()
        if self.teleport is not None:
            jumps, landing = self.teleport
            staying += np.bincount(labels, self.stationary * jumps) @ np.bincount(labels, landing)
        return mass.sum() - mass @ mass - times * (self.stationary @ self.leaving - staying)
