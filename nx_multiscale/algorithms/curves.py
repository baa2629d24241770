"""The three robustness measures of Lambiotte (2010): as published, and as estimated from a scan."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import Literal, NamedTuple

import numpy as np

from ..graphs.labels import Floats, Labels, count
from ..graphs.perturb import reshuffled, with_noise
from ..graphs.similarity import variation
from ..quality.resolution import time_from_resolution
from ..results.robustness import Robustness
from ..scan.pool import Pool
from ..scan.search import Search
from ..scan.workers import Workers

Perturbation = Literal["weights", "links"]
PERTURBATIONS = {"weights": with_noise, "links": reshuffled}

_ESTIMATE_WINDOW = 3


class Experiment(NamedTuple):
    """What the published measures ask for at one resolution."""

    resolution: float
    realizations: list[int]  # a seed for each copy of the graph; all resolutions see the same copies
    orderings: list[int]
    perturbation: Perturbation
    noise: float


def measure(workers: Workers[Search], times: Floats, experiments: list[Experiment], window: int) -> Robustness:
    """The measures exactly as published."""
    optima, n_communities, network, algorithm = zip(*workers.map(_performed, experiments), strict=True)
    order = np.argsort(times, kind="stable")
    quality = np.empty(len(times))
    quality[order] = [
        _mean(variation(optima[index], optima[order[later]]) for later in _following(place, len(times), window))
        for place, index in enumerate(order)
    ]
    resolution = np.array([experiment.resolution for experiment in experiments])
    return Robustness(resolution, times, np.array(n_communities), np.array(network), np.array(algorithm), quality)


def _performed(search: Search, experiment: Experiment) -> tuple[Labels, int, float, float]:
    quality, resolution, perturb = search.quality, experiment.resolution, PERTURBATIONS[experiment.perturbation]
    copies = (perturb(quality.network, experiment.noise, np.random.default_rng(s)) for s in experiment.realizations)
    of_copies = [replace(search, quality=quality.on(copy)).run(resolution, seed=None) for copy in copies]
    of_orders = [search.run(resolution, seed) for seed in experiment.orderings]
    optimum = search.run(resolution, seed=None)
    best = search.best_of([optimum, *of_orders], resolution)
    spreads = (_mean(variation(*pair) for pair in combinations(runs, 2)) for runs in (of_copies, of_orders))
    return optimum, count(best), next(spreads), next(spreads)


def estimate(pool: Pool, n_small_components: int) -> Robustness:
    """The measures at each resolution of a scan, from the runs that it made anyway.

    Each run is compared with the nearest in resolution of another chain, preferably of its own kind. Runs with weight
    noise give the network curve, and the others the algorithm curve; both are interpolated between their own runs.
    """
    runs = sorted(pool.runs, key=lambda run: -run.resolution)
    log_times = -np.log([run.resolution for run in runs])
    distance = cache(lambda first, second: variation(first.labels, second.labels))
    chains = np.array([run.chain for run in runs])
    gaps = np.where(chains[:, None] == chains, np.inf, np.abs(log_times[:, None] - log_times))
    is_noisy = np.array([run.noisy for run in runs])
    gaps += 0.15 * (is_noisy[:, None] != is_noisy)  # half a step of the grid
    spreads = np.array([distance(run.found, runs[i].found) for run, i in zip(runs, gaps.argmin(axis=1), strict=True)])
    resolutions = np.unique([run.resolution for run in runs])[::-1]

    def curve(noisy: bool) -> Floats:
        own = np.flatnonzero(is_noisy == noisy)
        if not len(own):
            return np.zeros(len(resolutions))
        points, point_of = np.unique(log_times[own], return_inverse=True)
        return np.interp(-np.log(resolutions), points, np.bincount(point_of, spreads[own]) / np.bincount(point_of))

    best = [pool.best_at(resolution) for resolution in resolutions]
    quality = [
        _mean(distance(own, best[i]) for i in _following(place, len(best), _ESTIMATE_WINDOW))
        for place, own in enumerate(best)
    ]
    n_communities = np.array([found.n_communities + n_small_components for found in best])
    times = time_from_resolution(resolutions)
    return Robustness(resolutions, times, n_communities, curve(True), curve(False), np.array(quality))


def _following(place: int, length: int, window: int) -> range:
    """The next places; the last has none, and looks back instead."""
    return range(place + 1, min(place + 1 + window, length)) or range(max(place - window, 0), place)


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])
