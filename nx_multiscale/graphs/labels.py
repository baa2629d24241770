"""Partitions as arrays that hold one community number for each node."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Labels = Ints  # numbered from 0 without gaps


def _fits_a_table(keys: Ints, size: int) -> bool:
    """Whether counting into `size` bins is cheaper than sorting the keys."""
    return size <= 8 * len(keys) + 4096


def factorize(keys: Ints, size: int) -> tuple[Ints, Labels]:
    """The distinct keys, all below `size`, in rising order, and each key's place among them."""
    if not _fits_a_table(keys, size):
        return np.unique(keys, return_inverse=True)
    present = np.zeros(size, dtype=bool)
    present[keys] = True
    distinct = np.flatnonzero(present)
    places = np.empty(size, dtype=np.intp)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[keys]


def tally(keys: Ints, size: int) -> tuple[Ints, Ints]:
    """The distinct keys, all below `size`, in rising order, and how often each occurs."""
    if not _fits_a_table(keys, size):
        return np.unique(keys, return_counts=True)
    counts = np.bincount(keys)
    distinct = np.flatnonzero(counts > 0)
    return distinct, counts[distinct]


def count(labels: Ints) -> int:
    """The number of communities."""
    return int(labels.max()) + 1 if len(labels) else 0


def first_nodes(labels: Labels) -> Ints:
    """The first node of each community."""
    first = np.empty(count(labels), dtype=np.intp)
    first[labels[::-1]] = np.arange(len(labels) - 1, -1, -1)
    return first


def canonical(labels: Ints) -> Labels:
    """Number the communities by their first node, so that equal partitions have equal arrays."""
    distinct, places = factorize(labels, count(labels))
    numbers = np.empty(len(distinct), dtype=np.int32)
    numbers[np.argsort(first_nodes(places))] = np.arange(len(distinct))
    return numbers[places]


def largest_first(labels: Ints) -> Labels:
    """Number the communities by falling size, and equal ones by their first node."""
    labels = canonical(labels)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def pair_keys(first: Labels, second: Labels) -> tuple[Ints, int]:
    """One key for each node's pair of communities, and a bound on the keys."""
    width = count(second)
    bound = count(first) * width
    keys: Ints = first.astype(np.int32) if bound < 2**31 else first.astype(np.int64)  # narrow keys sort faster
    return keys * width + second, bound


def meet(first: Labels, second: Labels) -> Labels:
    """The common refinement: nodes are together only if both partitions put them together."""
    return factorize(*pair_keys(first, second))[1]


def overlaps(first: Labels, second: Labels) -> tuple[Ints, Ints, Ints]:
    """The contingency table without its zeros, as rows, columns and node counts."""
    keys, sizes = tally(*pair_keys(first, second))
    rows, columns = np.divmod(keys, max(count(second), 1))
    return rows, columns, sizes


def plurality(labels: Labels, other: Labels) -> Ints:
    """For each community of `labels`, the community of `other` that holds most of its nodes."""
    rows, columns, sizes = overlaps(labels, other)
    order = np.lexsort((-sizes, rows))
    return columns[order[np.searchsorted(rows, np.arange(count(labels)))]]


def nested_in(finer: Labels, coarser: Labels) -> Labels:
    """The partition nearest to `coarser` that only merges communities of `finer`."""
    return canonical(plurality(finer, coarser)[finer])


def divided(top: Floats, bottom: Floats) -> Floats:
    """The quotient, and 0 where there is nothing to divide by."""
    return np.divide(top, bottom, out=np.zeros(len(top)), where=bottom > 0)


def groups(labels: Labels) -> list[Ints]:
    """The nodes of each community."""
    if not len(labels):
        return []
    return np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])
