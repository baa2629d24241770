"""Partitions as arrays that hold one community number for each node."""

from collections.abc import Iterable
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
    return distinct, places.take(keys)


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
    size = count(labels)
    if not _fits_a_table(labels, size):
        return canonical(factorize(labels, size)[1])
    labels, first = labels.astype(np.intp, copy=False), np.full(size, len(labels))
    first[labels[::-1]] = np.arange(len(labels) - 1, -1, -1)
    numbers, firsts = np.empty(size, dtype=np.int32), np.sort(first[first < len(labels)])
    numbers[labels.take(firsts)] = np.arange(len(firsts))
    return numbers.take(labels)


def largest_first(labels: Ints) -> Labels:
    """Number the communities by falling size, and equal ones by their first node."""
    labels = canonical(labels)
    order = np.argsort(-np.bincount(labels), kind="stable")
    numbers = np.empty_like(order)
    numbers[order] = np.arange(len(order))
    return numbers.take(labels)


def pair_keys(first: Labels, second: Labels) -> tuple[Ints, int]:
    """One key for each node's pair of communities, and a bound on the keys."""
    width = count(second)
    bound = count(first) * width
    keys: Ints = first.astype(np.int32) if bound < 2**31 else first.astype(np.int64)  # narrow keys sort faster
    return keys * width + second, bound


def meet(first: Labels, second: Labels) -> Labels:
    """The common refinement: nodes are together only if both partitions put them together."""
    return factorize(*pair_keys(first, second))[1]


def common_cells(partitions: Iterable[Labels]) -> Labels:
    """The meet of several partitions, in canonical labels."""
    keys, *others = partitions
    for labels in others:  # keys are numbered anew only when they would overflow, as that takes a sort
        keys = pair_keys(keys, labels)[0] if count(keys) * count(labels) < 2**63 else meet(canonical(keys), labels)
    return canonical(keys)


def overlaps(first: Labels, second: Labels) -> tuple[Ints, Ints, Ints]:
    """The contingency table without its zeros, as rows, columns and node counts."""
    keys, sizes = tally(*pair_keys(first, second))
    rows, columns = np.divmod(keys, max(count(second), 1))
    return rows, columns, sizes


def plurality(labels: Labels, other: Labels) -> Ints:
    """For each community of `labels`, the community of `other` that holds most of its nodes."""
    rows, columns, sizes = overlaps(labels, other)
    width, best = count(other), np.zeros(count(labels), dtype=np.int64)
    np.maximum.at(best, rows, sizes * width + (width - 1 - columns))  # of equal ones, the first
    return width - 1 - best % width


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
