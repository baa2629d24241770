"""Which runs bear witness to a partition: those near its resolution, under other node orders and weight noise."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..scan.pool import Found, Pool, Run, Segment
from ..scan.schedule import Scan
from . import constants


def _steps_to_runs(pool: Pool, resolution: float) -> np.ndarray:
    return np.log([run.resolution / resolution for run in pool.runs]) / np.log(pool.step)


def _runs_around(pool: Pool, resolution: float) -> list[list[Run]]:
    """The runs one step below a resolution, at it, and one step above."""
    steps = np.rint(_steps_to_runs(pool, resolution))
    return [[pool.runs[i] for i in np.flatnonzero(steps == side)] for side in (-1, 0, 1)]


def top_up(scan: Scan, resolutions: Iterable[float]) -> bool:
    """Make the runs that are missing at and beside these resolutions, and say whether any were."""
    step = scan.pool.step
    missing = [
        resolution * step**side
        for resolution in resolutions
        for side, runs in enumerate(_runs_around(scan.pool, resolution), start=-1)
        for _ in range(scan.effort.per_side - len(runs))
    ]
    scan.run(missing)
    return bool(missing)


def witnesses(pool: Pool, segment: Segment) -> list[Found]:
    """What the runs found at a partition's resolution, and one step away on the side that agrees better."""
    found, resolution = segment.found, pool.centre(segment)
    if found is pool.components:  # they need no optimiser
        return [found]

    def testimony(runs: Iterable[Run]) -> list[Found]:
        return [run.found for run in runs if not _has_failed(pool, run)]

    def mean_agreement(others: list[Found]) -> float:
        return float(np.mean([pool.agreement(found, other) for other in others] or [-1]))

    below, at, above = map(testimony, _runs_around(pool, resolution))
    heard = at + max(below, above, key=mean_agreement)
    if heard.count(found) == 1 and len(heard) > 1:  # the run that found it is heard only for want of others
        heard.remove(found)
    return heard or [pool.runs[np.argmin(np.abs(_steps_to_runs(pool, resolution)))].found]


def _has_failed(pool: Pool, run: Run) -> bool:
    """Whether a run fell far short of the best partition known, so that it shows a weak optimiser and no rival."""
    at = np.array([run.resolution])
    own, best, *trivial = (f.curve(at)[0] for f in (run.found, pool.best_at(at[0]), pool.components, pool.singletons))
    return bool(own - max(trivial) < constants.FAILED_RUN * (best - max(trivial)))
