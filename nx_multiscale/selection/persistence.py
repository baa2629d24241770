"""How long each community lasts as the resolution changes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy import sparse

from ..graphs.labels import Floats, Ints, Labels, count, first_nodes, meet
from ..scan.pool import Pool, Segment
from . import constants

_OVERLAPS_AT_ONCE = 1 << 19


def survival(jaccard: Floats) -> Floats:
    """How far a community is still there, given its likeness to its best match: 1 if unchanged, falling to 0."""
    return ((jaccard - constants.SAME_FROM) / (1 - constants.SAME_FROM)).clip(0)


def likeness_beyond_half(jaccard: Floats) -> Floats:
    """A milder measure than survival: 1 for the same community, and 0 for half of it."""
    return (2 * jaccard - 1).clip(0)


def survivals(partitions: Sequence[Labels]) -> sparse.csr_array:
    """The survival of every community in every other, with the partitions' communities listed one after another."""
    cells = reduce(meet, partitions)  # nodes that never part are counted together
    one_each, cell_sizes = first_nodes(cells), np.bincount(cells).astype(float)
    sizes = np.concatenate([np.bincount(labels) for labels in partitions])
    starts = np.cumsum([0, *map(count, partitions)])
    communities = (np.column_stack([labels[one_each] for labels in partitions]) + starts[:-1]).astype(np.int32)

    def holding(columns: Ints, values: Floats) -> sparse.csr_array:
        """Cells by communities."""
        width = columns.shape[1]
        arrays = values.repeat(width), columns.ravel(), np.arange(len(columns) + 1) * width
        return sparse.csr_array(arrays, (len(columns), len(sizes)))

    # A few partitions at a time, as most overlaps are slight and need not be kept.
    found, block = [], max(_OVERLAPS_AT_ONCE // communities.size, 1)
    for first in range(0, len(partitions), block):
        own, rest = communities[:, first : first + block], communities[:, first:]
        shared = (holding(own, cell_sizes).T.tocsr() @ holding(rest, np.ones(len(rest)))).tocoo()
        alive = survival(shared.data / (sizes[shared.row] + sizes[shared.col] - shared.data))
        found.append([part[alive > 0] for part in (alive, shared.row, shared.col)])
    alive, rows, columns = map(np.concatenate, zip(*found, strict=True))
    upper = sparse.csr_array((alive, (rows, columns)), (len(sizes), len(sizes)))
    return upper.maximum(upper.T)


def width(pool: Pool, segment: Segment) -> float:
    """The length of a segment in ln γ, down to where one edge would join two halves of the graph."""
    (found, low, high), quality = segment, pool.quality
    if segment == pool.envelope()[0] and not pool.bounds:
        low = 0.0  # the scan stopped here because nothing changes any more
    low = max(low, 2 / quality.network.n_links * quality.natural_resolution)
    low = max(low, quality.fades_at(found.labels, found.curve))
    return math.log(high / low) if low < high < math.inf else 0.0
