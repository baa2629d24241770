"""Which runs bear witness to a partition: those near its resolution, under other node orders and weight noise."""

from collections.abc import Callable

import numpy as np

from ..scan.pool import Found, Pool, Run, Segment
from . import constants


def witnesses(pool: Pool, segment: Segment, promising: Callable[[Found], bool]) -> list[Found]:
    """What the runs found at a partition's resolution, and one step away on the side that agrees better."""
    found, resolution = segment.found, pool.centre(segment)
    if found is pool.components:  # they need no optimiser
        return [found]

    def mean_agreement(runs: list[Run]) -> float:
        return float(np.mean([pool.agreement(found, run.found) for run in runs] or [-1]))

    def heard(below: list[Run], at: list[Run], above: list[Run]) -> list[Run]:
        """A run that fell far short of the best partition known shows a weak optimiser, and no rival."""
        below, at, above = (
            [run for run in runs if pool.gains_over(run.found, run.resolution, constants.FAILED_RUN)]
            for runs in (below, at, above)
        )
        if pool.has_chains and at and not (below and above):  # the side that is missing may be the better one
            return at
        return at + max(below, above, key=mean_agreement)

    if pool.has_chains:
        around = _of_other_chains(pool, found, resolution)
        # If all have failed, those that still found some structure are rivals after all.
        return [run.found for run in heard(*around) or [run for run in around[1] if promising(run.found)]] or [found]
    others = [run.found for run in heard(*pool.runs_around(resolution))]
    if others.count(found) == 1 and len(others) > 1:  # the run that found it is heard only for want of others
        others.remove(found)
    return others or [pool.runs[np.argmin(np.abs(pool.steps_to_runs(resolution)))].found]


def _of_other_chains(pool: Pool, found: Found, resolution: float) -> list[list[Run]]:
    """The runs around a resolution, but none of a chain that alone found the partition.

    Chains take turns, so the other's may be two steps away. A partition that is left without any is its own witness;
    if that gets it chosen, it is checked.
    """
    finders = {run.chain for run in pool.runs if run.found is found}
    for reach in (1, 2):
        around = pool.runs_around(resolution, reach)
        around = [[run for run in runs if {run.chain} != finders] for runs in around]
        if any(around):
            break
    return around
