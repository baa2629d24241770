"""Which runs bear witness to a partition: those near its resolution, under other node orders and weight noise."""

from collections.abc import Iterable

import numpy as np

from ..scan.pool import Found, Pool, Run, Segment
from . import constants


def witnesses(pool: Pool, segment: Segment) -> list[Found]:
    """What the runs found at a partition's resolution, and one step away on the side that agrees better."""
    found, resolution = segment.found, pool.centre(segment)
    if found is pool.components:  # they need no optimiser
        return [found]

    def testimony(runs: Iterable[Run]) -> list[Run]:
        """A run that fell far short of the best partition known shows a weak optimiser, and no rival."""
        return [run for run in runs if pool.gains_over(run.found, run.resolution, constants.FAILED_RUN)]

    def mean_agreement(runs: list[Run]) -> float:
        return float(np.mean([pool.agreement(found, run.found) for run in runs] or [-1]))

    below, at, above = map(testimony, pool.runs_around(resolution))
    heard = at + max(below, above, key=mean_agreement)
    finders = {run.chain for run in heard if run.found is found}
    if len(finders) == 1:  # the chain that found it is heard only for want of others
        heard = [run for run in heard if run.chain not in finders] or ([] if pool.is_sparse else heard)
    by_distance = (pool.runs[i] for i in np.argsort(np.abs(pool.steps_to_runs(resolution)), kind="stable"))
    return [run.found for run in heard or [next(run for run in by_distance if run.chain not in finders)]]
