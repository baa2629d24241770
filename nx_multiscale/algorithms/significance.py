"""P-values against degree-preserving random graphs, each put through the same search."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..graphs.core import Core
from ..graphs.labels import Floats
from ..graphs.perturb import rewired
from ..quality.base import new_seed
from ..scan.schedule import Job, Scan
from ..scan.workers import Workers
from ..selection.choice import find_scales


class _Trial(NamedTuple):
    seed: int
    bounds: tuple[float, float] | None
    per_decade: int


def chance_evidence(scan: Scan, n_rewirings: int) -> Floats:
    """The most evidence that a whole search finds in each of some rewired graphs."""
    natural = scan.quality.natural_resolution  # a range is passed on relative to this
    bounds = scan.bounds and (scan.bounds[0] / natural, scan.bounds[1] / natural)
    trials = [_Trial(new_seed(scan.rng), bounds, scan.per_decade) for _ in range(n_rewirings)]
    return np.array(scan.workers.map(_most_evidence, trials))


def p_value(evidence: float, by_chance: Floats) -> float | None:
    """Comparing with each random graph's best allows for the scan having picked this partition."""
    return float((1 + (by_chance >= evidence).sum()) / (1 + len(by_chance))) if len(by_chance) else None


def _most_evidence(job: Job, trial: _Trial) -> float:
    quality = job.quality.on(rewired(job.quality.network, np.random.default_rng(trial.seed)))
    core = Core(quality.network)
    if not core.nodes.any():
        return -np.inf
    job = Job(quality.restricted(core.nodes), job.optimizer)
    with Workers(job, n_jobs=1, progress=False) as alone:
        natural = job.quality.natural_resolution
        bounds = trial.bounds and (trial.bounds[0] * natural, trial.bounds[1] * natural)
        scan = Scan(job, alone, trial.seed, bounds, trial.per_decade)
        return max((candidate.evidence.nats for candidate in find_scales(scan).candidates), default=-np.inf)
