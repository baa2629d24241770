"""How long each community lasts as the resolution changes."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..graphs.labels import Floats, Ints, Labels, count, overlaps
from ..plumbing.remembering import remembered
from ..scan.pool import Pool, Segment
from . import constants

_GRADES_ALIKE = 16  # steps of size, between the least and the most alike of matching communities


def survival(jaccard: Floats) -> Floats:
    """How far a community is still there, given its likeness to its best match: 1 if unchanged, falling to 0."""
    return ((jaccard - constants.SAME_FROM) / (1 - constants.SAME_FROM)).clip(0)


def likeness_beyond_half(jaccard: Floats) -> Floats:
    """A milder measure than survival: 1 for the same community, and 0 for half of it."""
    return (2 * jaccard - 1).clip(0)


def survivals(partitions: Sequence[Labels]) -> sparse.csr_array:
    """The survival of every community in every other, with the partitions' communities listed one after another."""
    starts = np.cumsum([0, *map(count, partitions)], dtype=np.int32)
    communities = np.array([labels + start for labels, start in zip(partitions, starts[:-1], strict=True)])
    sizes = np.concatenate([_sizes(labels) for labels in partitions])
    grades = np.array([_size_grades(labels) for labels in partitions])
    found: list[tuple[Ints, Ints, Floats]] = [
        (np.arange(len(sizes)), np.arange(len(sizes)), np.full(len(sizes), 0.5))
    ]  # doubled below
    for later, labels in enumerate(partitions[:-1], start=1):
        own, theirs, alive = _surviving(labels, communities[later:], grades[later:], sizes)
        found.append((own + starts[later - 1], theirs, alive))
    rows, columns, alive = map(np.concatenate, zip(*found, strict=True))
    upper = sparse.csr_array((alive, (rows, columns)), (len(sizes), len(sizes)))
    return upper + upper.T


@remembered
def survivors(labels: Labels, other: Labels) -> tuple[Ints, Ints, Floats]:
    """The communities that survive in another partition, their matches there, and how far they survive."""
    return _surviving(labels, other, _size_grades(other), _sizes(other))


def _surviving(labels: Labels, others: Ints, grades: Ints, sizes: Ints) -> tuple[Ints, Ints, Floats]:
    """`others` and `grades` have a row for each other partition. Only communities of like size can match."""
    places = np.flatnonzero(np.abs(grades - _size_grades(labels)) <= _GRADES_ALIKE)
    own, theirs, shared = overlaps(labels.take(places % len(labels)), others.take(places))
    alive = survival(shared / (_sizes(labels).take(own) + sizes.take(theirs) - shared))
    kept = np.flatnonzero(alive > 0)
    return own[kept], theirs[kept], alive[kept]


@remembered
def _sizes(labels: Labels) -> Ints:
    return np.bincount(labels)


@remembered
def _size_grades(labels: Labels) -> Ints:
    """The size of each node's community, on a scale of logarithms."""
    return (np.log(_sizes(labels)) * (_GRADES_ALIKE / -math.log(constants.SAME_FROM))).astype(np.int16).take(labels)


def width(pool: Pool, segment: Segment) -> float:
    """The length of a segment in ln γ, down to where one edge would join two halves of the graph."""
    (found, low, high), quality = segment, pool.quality
    if segment == pool.envelope()[0] and not pool.bounds:
        low = 0.0  # the scan stopped here because nothing changes any more
    low = max(low, 2 / quality.network.n_links * quality.natural_resolution)
    low = max(low, quality.fades_at(found.labels, found.curve))
    return math.log(high / low) if low < high < math.inf else 0.0
