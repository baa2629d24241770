"""The best partition with a given number of communities."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from ..graphs.labels import Labels
from ..plumbing.messages import Keyword, Message
from .pool import Found, Pool
from .schedule import Scan

_ROUNDS = 10


def with_count(
    scan: Scan, wanted: int, n_small_components: int, also_had: Collection[int]
) -> tuple[Labels, float, tuple[float, float] | None]:
    """The best partition that has this many, its resolution, and its interval if it is on the envelope.

    It is sought between its neighbours on the envelope. An error offers the counts `also_had` too.
    """
    pool = scan.pool
    for _ in range(_ROUNDS):
        if exact := [segment for segment in pool.widest() if segment.found.n_communities == wanted]:
            widest = min(exact, key=lambda segment: segment.low / segment.high)
            return widest.found.labels, pool.centre(widest), (widest.low, widest.high)
        ties = [a.high for a, b in pairwise(pool.envelope()) if a.found.n_communities < wanted < b.found.n_communities]
        scan.run(tie * spread for tie in ties[:1] for spread in (0.97, 1, 1, 1.03))
    if near_misses := [found for found in pool.partitions if found.n_communities == wanted]:
        best = min(near_misses, key=lambda found: _shortfall(pool, found))
        return best.labels, best.lowest, None
    counts = {found.n_communities for found in pool.partitions} | set(also_had)
    nearest = max((n for n in counts if n < wanted), default=0), min((n for n in counts if n > wanted), default=0)
    aside = f" ({n_small_components:,} small components are not counted)" if n_small_components else ""
    advice = f"The nearest that exist: {' and '.join(str(n) for n in nearest if n)}."
    raise ValueError(Message("No resolution gives ", Keyword("n_communities", wanted), f"{aside}. {advice}"))


def _shortfall(pool: Pool, found: Found) -> float:
    """How far a partition falls short of the best one, where it comes closest."""
    corners = np.array([found.lowest, *(segment.high for segment in pool.envelope()[:-1])])
    best = np.max([segment.found.curve(corners) for segment in pool.envelope()], axis=0)
    return float((best - found.curve(corners)).min())
