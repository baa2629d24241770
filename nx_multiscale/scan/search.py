"""One optimisation of a quality at one resolution, in the ways that a scan needs."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from _nx_multiscale.choices import OptimizerName

from ..graphs.labels import Labels, canonical
from ..graphs.perturb import with_noise
from ..optimizers import OPTIMIZERS, Optimizer
from ..quality.base import Quality
from ..quality.objective import Objective
from .workers import Workers

_MAX_REGROUPINGS = 6
_MAX_RESTARTS = 8
_RESTART_LINKS = 8000  # that the restarts may cover in all


def new_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


class Task(NamedTuple):
    """A call of one of a search's ways to optimise, in a form that can be sent to a worker."""

    way: Literal["run", "join", "regroup"]
    resolution: float
    arguments: tuple[Any, ...]  # those after the resolution


@dataclass(frozen=True)
class Search[Kind: Quality]:
    """A quality with the optimiser that maximises its objective. It is all that a worker needs."""

    quality: Kind
    optimizer_name: OptimizerName

    @property
    def optimizer(self) -> Optimizer:
        return OPTIMIZERS[self.optimizer_name]

    def run(self, resolution: float, seed: int | None, noise: float = 0.0, start: Labels | None = None) -> Labels:
        """Optimise once, with each weight changed by up to the share `noise`."""
        return self.optimizer(self._objective(resolution, seed, noise), seed, start)

    def join(self, resolution: float, seed: int, noise: float, cells: Labels, splitting: bool = False) -> Labels:
        """The same at a fraction of the cost, given cells that the communities will mostly keep whole."""
        return self.optimizer.joined(self._objective(resolution, seed, noise), seed, cells, splitting)

    def _objective(self, resolution: float, seed: int | None, noise: float) -> Objective:
        rng = np.random.default_rng(seed or 0)
        objective = self.quality.objective(resolution, rng)
        return objective.with_links(with_noise(objective.links, noise, rng))

    def regroup(self, resolution: float, seed: int, cells: Labels) -> Labels:
        """Join these cells, in as many tries as cost about one run on the whole graph, and improve on the best."""
        rng = np.random.default_rng(seed)
        objective = self.quality.objective(resolution, rng).collapsed(cells)
        n_tries = np.clip(self.quality.network.n_links // max(objective.links.n_links, 1), 1, _MAX_REGROUPINGS)
        tries = (
            self.optimizer(objective, new_seed(rng)) for _ in range(n_tries if self.optimizer.needs_restarts else 1)
        )
        return self.run(resolution, seed, start=canonical(max(tries, key=objective.value)[cells]))

    def best_effort(self, resolution: float, rng: np.random.Generator) -> Labels:
        """The answer for one resolution alone: on a small graph, the best of a few runs."""
        affordable = min(_RESTART_LINKS // max(self.quality.network.n_links, 1), _MAX_RESTARTS)
        n_runs = max(affordable, 1) if self.optimizer.needs_restarts else 1
        return self.best_of([self.run(resolution, new_seed(rng)) for _ in range(n_runs)], resolution)

    def best_of(self, partitions: list[Labels], resolution: float) -> Labels:
        if len(partitions) == 1:
            return partitions[0]
        return max(partitions, key=lambda labels: self.quality.score(labels, resolution))

    def workers(self, n_runs: int, n_jobs: int | None, progress: bool | None) -> Workers[Self]:
        """Workers that hold this search, for about so many runs."""
        seconds = n_runs * self.quality.network.n_links * self.optimizer.seconds_per_link
        return Workers(
            self, n_jobs, progress, expected_runs=n_runs, expected_seconds=seconds, threads=self.optimizer.releases_gil
        )
