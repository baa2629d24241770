"""What is drawn against resolution: the number of communities, and where each community lasts."""

from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats
from ..graphs.similarity import best_match
from ..results.partition import Partition
from ..results.scales import Scales
from .colours import colours
from .shown import featured, label, once

# The Jaccard index with the likest community at a resolution, from which it is drawn there, and how opaque.
LIKENESSES = {0.9: 1.0, 0.75: 0.4}

_MOST_ROWS = 30


class Steps(NamedTuple):
    """The envelope, within the range that is worth showing."""

    edges: Floats  # one more than there are steps
    counts: list[int]

    @property
    def range(self) -> tuple[float, float]:
        return float(self.edges[0]), float(self.edges[-1])


class Life(NamedTuple):
    partition: Partition
    community: int
    label: str
    colour: Floats
    stretches: list[tuple[float, float, float]]  # from, to, and opacity


@once
def steps(scales: Scales) -> Steps | None:
    """None if there was nothing to scan."""
    if not len(scanned := scales.robustness.resolution):
        return None
    intervals = [one.interval for one in scales.envelope if one.interval]
    edges = [low for low, _ in intervals] + [intervals[-1][1]]
    low, high = float(scanned.min()), float(scanned.max())
    if 0 < edges[1] < np.inf:  # skip most of the stretch in which the graph is whole
        low = min(max(low, edges[1] / 4), high)
    counts = [max(one.n_counted, 1) for one in scales.envelope]
    if len(changes := np.flatnonzero(np.diff(counts))):  # and of that in which it divides no further
        high = max(min(high, edges[changes[-1] + 1] * 4), low)
    marked = [low, high, *(scale.resolution for scale in scales)]
    low, high = min(marked) / 1.3, max(marked) * 1.3
    return Steps(np.r_[low, np.clip(edges[1:-1], low, high), high], counts)


@once
def lives(scales: Scales) -> list[Life]:
    """Of the largest communities of each scale, coarsest first. The best scale gets twice the rows of another."""
    main, envelope = featured(scales), steps(scales)
    if envelope is None or main.n_counted < 2:
        return []
    partitions: list[Partition] = list(reversed(scales)) or [main]
    found = []
    for partition in partitions:
        n_rows = max(_MOST_ROWS * (2 if partition is main else 1) // (len(partitions) + 1), 1)
        largest = partition.counted[:n_rows]
        likeness = np.array([best_match(partition.membership, one.membership)[largest] for one in scales.envelope])
        opacity = np.select([least <= likeness.T for least in LIKENESSES], list(LIKENESSES.values()))
        for community, own in zip(largest.tolist(), opacity, strict=True):
            colour = colours(partition)[community]
            found.append(Life(partition, community, label(partition, community), colour, _stretches(own, envelope)))
    return found


def range_of(rows: list[Life], envelope: Steps) -> tuple[float, float]:
    """The resolutions at which any of them lasts, and a little more."""
    ends = [end for life in rows for *own, _ in life.stretches for end in own] or envelope.range
    return max(min(ends) / 2, envelope.range[0]), min(max(ends) * 2, envelope.range[1])


def _stretches(opacity: Floats, envelope: Steps) -> list[tuple[float, float, float]]:
    starts = np.flatnonzero(np.diff(opacity, prepend=-1))
    stretches = np.column_stack([envelope.edges[starts], envelope.edges[[*starts[1:], -1]], opacity[starts]])
    return [(low, high, strength) for low, high, strength in stretches.tolist() if strength and low < high]
