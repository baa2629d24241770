"""The scan of a large graph, which shares work between resolutions.

It goes from fine to coarse, and each run starts from the *cells* of nodes that finer runs of its *chain* kept together.
Runs on the same cells agree far more than independent ones do. So chains take nothing from each other, and only another
chain can confirm a partition.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..graphs.labels import Labels, common_cells
from . import effort
from .pool import Found, Run
from .schedule import Promising, Scan
from .search import Task, new_seed

Order = tuple[float, int]  # for a run: its resolution and its chain

_SCANNING, _CHECKING = 0, 2  # the first of two chains; the second has weight noise


class ChainScan(Scan):
    has_chains = True
    typical_runs = 35

    def explore(self, promising: Promising) -> None:
        super().explore(lambda found: _largest_share(found) < effort.NEARLY_ALL and promising(found))

    def run(self, resolutions: Iterable[float]) -> None:
        falling = sorted(self._allowed(resolutions), reverse=True)
        self._follow([(at, _SCANNING + i % 2) for i, at in enumerate(falling, start=len(self.pool.runs))])

    def check(self, resolutions: Iterable[float]) -> bool:
        """Two chains that took no part in the scan run at each."""
        fresh = [at for at in resolutions if all(run.chain < _CHECKING for run in self.pool.runs_around(at)[1])]
        self._follow([(at, _CHECKING + i) for at in self._allowed(fresh) for i in (0, 1)])
        return bool(fresh)

    def _follow(self, orders: Sequence[Order]) -> None:
        for wave in _in_waves(orders):
            found = self._perform([self._task(*order) for order in wave])
            self.pool.runs += (
                Run(at, one, chain % 2 == 1, chain) for (at, chain), one in zip(wave, found, strict=True)
            )

    def _task(self, resolution: float, chain: int) -> Task:
        seed, noise, cells = new_seed(self.rng), effort.NOISE * (chain % 2), self._cells(resolution, chain)
        return Task("join", resolution, (seed, noise, cells, chain == _CHECKING))

    def _cells(self, resolution: float, chain: int) -> Labels:
        """What the chain's nearest runs agree on, of those too fine to dictate the answer; else single nodes."""
        finer = [run for run in self.pool.runs if run.chain == chain and run.resolution >= effort.LAG * resolution]
        nearest = sorted(finer, key=lambda run: run.resolution)[: effort.PARENTS]
        return self.quality.as_cells(
            common_cells([run.found.labels for run in nearest] or [self.pool.singletons.labels])
        )

    def _first_points(self) -> list[int]:
        """From about where a link no longer holds two typical nodes together."""
        network = self.quality.network
        (finest,) = self._allowed([self._origin * network.n_nodes**2 / (2 * network.n_links)])
        top = round(math.log(finest / self._origin, self._step) / self._stride)
        return [self._stride * top, self._stride * (top - 1)]

    def _next_stride(self, inner: int, outer: int) -> int:
        """Hurry also where one community holds nearly all nodes."""
        stride = super()._next_stride(inner, outer)
        is_trimming = _largest_share(self.pool.best_at(self._points[outer])) >= effort.NEARLY_ALL
        return max(stride, 2 * self._stride) if is_trimming else stride

    def _is_worth_regrouping(self, best: Found) -> bool:
        """Runs in a chain are good already, but seldom take back the small groups that a giant has swallowed."""
        return max(effort.GIANT, effort.GIANT_TO_MEAN / best.n_communities) < _largest_share(best) < effort.NEARLY_ALL

    def _regrouping(self, resolution: float, cells: Labels) -> Task:
        return Task("join", resolution, (new_seed(self.rng), 0.0, cells, True))

    def _polish(self, promising: Promising) -> None:
        """Every run has ended by moving single nodes."""


def _largest_share(found: Found) -> float:
    return int(np.bincount(found.labels).max()) / len(found.labels)


def _in_waves(orders: Sequence[Order]) -> Iterator[list[Order]]:
    """From fine to coarse, in batches within which no run could have built on another."""
    wave: list[Order] = []
    for resolution, chain in sorted(orders, reverse=True):
        if any(own == chain and finer >= effort.LAG * resolution for finer, own in wave):
            yield wave
            wave = []
        wave.append((resolution, chain))
    yield wave
