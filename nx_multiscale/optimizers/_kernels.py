"""The loops of our own optimiser, compiled by Numba.

They serve any objective. The null model comes as signed squares: each node has a vector, each community the
sum of its nodes' vectors, and joining two costs ``sum(factors * a * b)``. Node numbers are unsigned, which
spares every look-up Numba's test for negative indices. The inner loops are written to compile without a branch.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from ..graphs.labels import Floats, Ints
from . import _refinement


def _kernel(function: Callable[..., Any]) -> Any:
    try:
        return njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # no folder can hold the cache, so each process compiles anew
        return njit(function, nogil=True, error_model="numpy")


_inline = njit(inline="always", error_model="numpy")
refine: Callable[..., Ints] = _kernel(_refinement.refine)

_ROUNDING = 1e-12  # a move must gain more than this share of the terms compared, so that ties end

# Where each node's row starts, and its neighbours and the weights that lead to them, without loops. A plain tuple,
# as Numba's cache outlives an upgrade, and fails if it names a class that has gone.
Rows = tuple[Ints, Ints, Floats]


@_kernel
def both_directions(size: int, sources: Ints, targets: Ints) -> tuple[Ints, Ints, Ints]:
    """The starts and neighbours of the rows, and the link that each entry stands for."""
    starts = np.zeros(size + 1, np.uint32)
    for link in range(len(sources)):
        source, target = np.uint64(sources[link]), np.uint64(targets[link])
        starts[source] += source != target
        starts[target] += source != target
    for row in range(size):
        starts[row + 1] += starts[row]
    neighbours, link_of_entry = np.empty(starts[size], np.uint32), np.empty(starts[size], np.uint32)
    for link in range(len(sources) - 1, -1, -1):  # each row fills from its end, which leaves its start
        source, target = np.uint64(sources[link]), np.uint64(targets[link])
        if source != target:
            for node, other in ((source, target), (target, source)):
                starts[node] -= 1
                neighbours[starts[node]], link_of_entry[starts[node]] = other, link
    return starts, neighbours, link_of_entry


@_kernel
def gathered(values: Floats, places: Ints) -> Floats:
    result = np.empty(len(places))
    for entry in range(len(places)):
        result[entry] = values[places[entry]]
    return result


@_inline
def _entries(starts: Ints, node: int) -> range:
    return range(np.uint64(starts[node]), np.uint64(starts[np.uint64(node + 1)]))


@_inline
def _note(ties: Floats, is_new: Ints, touched: Ints, n_touched: Any, group: int, weight: float) -> Any:
    """Add a weight to a group's tie, and list the group if it is new. Signed weights can add up to 0."""
    touched[n_touched] = group
    n_touched += np.uint64(is_new[group])
    is_new[group] = 0
    ties[group] += weight
    return n_touched


@_inline
def _cost(vectors: Floats, node: int, totals: Floats, group: int, factors: Floats) -> float:
    cost = factors[0] * vectors[node, 0] * totals[group, 0]
    for term in range(1, len(factors)):
        cost += factors[term] * vectors[node, term] * totals[group, term]
    return cost


@_inline
def _add(totals: Floats, group: int, vectors: Floats, node: int, sign: float) -> None:
    totals[group, 0] += sign * vectors[node, 0]
    for term in range(1, vectors.shape[1]):
        totals[group, term] += sign * vectors[node, term]


@_kernel
def move_nodes(rows: Rows, vectors: Floats, order: Ints, factors: Floats, community: Ints, n_rounds: int) -> None:
    """Move each node to its best community, and in further rounds the neighbours of those that moved."""
    starts, neighbours, weights = rows
    size = len(community)
    totals, sizes = np.zeros(vectors.shape), np.zeros(size, np.uint32)
    for node in range(size):
        _add(totals, community[node], vectors, node, 1.0)
        sizes[community[node]] += 1
    vacant, n_vacant = np.empty(size + 1, np.uint32), 0
    for unused in range(size):
        vacant[n_vacant] = unused
        n_vacant += sizes[unused] == 0
    ties, is_new, touched = np.zeros(size), np.ones(size, np.uint8), np.empty(size + 1, np.uint32)
    is_due = np.ones(size, np.uint8)
    for _ in range(n_rounds):
        has_moved = False
        for node in order:
            if not is_due[node]:
                continue
            is_due[node] = 0
            own, n_touched = community[node], np.uint64(0)
            for entry in _entries(starts, node):
                n_touched = _note(ties, is_new, touched, n_touched, community[neighbours[entry]], weights[entry])
            _add(totals, own, vectors, node, -1.0)
            held, cost = ties[own], _cost(vectors, node, totals, own, factors)
            best, best_gain = own, held - cost + _ROUNDING * (abs(held) + abs(cost))
            if best_gain < 0 and sizes[own] > 1:
                best, best_gain = vacant[n_vacant - 1], 0.0
            for place in range(n_touched):
                group = touched[place]
                gain = ties[group] - _cost(vectors, node, totals, group, factors)
                ties[group], is_new[group] = 0.0, 1
                best = group if gain > best_gain else best
                best_gain = max(gain, best_gain)
            _add(totals, best, vectors, node, 1.0)
            if best == own:
                continue
            community[node], has_moved = best, True
            n_vacant -= sizes[best] == 0
            sizes[best] += 1
            sizes[own] -= 1
            if sizes[own] == 0:
                for term in range(len(factors)):
                    totals[own, term] = 0.0  # not what rounding left
                vacant[n_vacant] = own
                n_vacant += 1
            for entry in _entries(starts, node):
                is_due[neighbours[entry]] |= community[neighbours[entry]] != best
        if not has_moved:
            return


@_kernel
def renumbered(labels: Ints) -> tuple[Ints, int]:
    """Number labels that are below their length from 0 without gaps, and count them."""
    numbers, result, n_labels = np.full(len(labels), -1, np.int32), np.empty(len(labels), np.uint32), 0
    for node in range(len(labels)):
        if numbers[labels[node]] < 0:
            numbers[labels[node]] = n_labels
            n_labels += 1
        result[node] = numbers[labels[node]]
    return result, n_labels


@_kernel
def collapse(rows: Rows, vectors: Floats, community: Ints, parts: Ints, n_parts: int) -> tuple[Rows, Floats, Ints]:
    """The graph with one node for each part, those nodes' vectors, and their communities, each named after one."""
    starts, neighbours, weights = rows
    new_vectors, new_community = np.zeros((n_parts, vectors.shape[1])), np.empty(n_parts, np.uint32)
    name, bounds = np.empty(len(parts), np.uint32), np.zeros(n_parts + 1, np.uint32)
    for node in range(len(parts)):
        name[community[node]] = parts[node]
        bounds[parts[node] + 1] += starts[node + 1] - starts[node]
        _add(new_vectors, parts[node], vectors, node, 1.0)
    for part in range(n_parts):
        bounds[part + 1] += bounds[part]
    # The rows are read in order, which is far quicker than part by part, and their outer links sorted into bins.
    ends, others, sums = bounds.copy(), np.empty(len(neighbours), np.uint32), np.empty(len(neighbours))
    for node in range(len(parts)):
        own = parts[node]
        new_community[own], end = name[community[node]], np.uint64(ends[own])
        for entry in _entries(starts, node):
            other = parts[neighbours[entry]]
            others[end], sums[end] = other, weights[entry]
            end += np.uint64(other != own)
        ends[own] = end
    new_starts, filled = np.zeros(n_parts + 1, np.uint32), np.uint64(0)
    ties, is_new, touched = np.zeros(n_parts), np.ones(n_parts, np.uint8), np.empty(n_parts + 1, np.uint32)
    for part in range(n_parts):
        n_touched = np.uint64(0)
        for entry in range(np.uint64(bounds[part]), np.uint64(ends[part])):
            n_touched = _note(ties, is_new, touched, n_touched, others[entry], sums[entry])
        for place in range(n_touched):
            other = touched[place]
            others[filled + place], sums[filled + place] = other, ties[other]
            ties[other], is_new[other] = 0.0, 1
        filled += n_touched
        new_starts[part + 1] = filled
    return (new_starts, others[:filled].copy(), sums[:filled].copy()), new_vectors, new_community


@_kernel
def connected_parts(rows: Rows, community: Ints) -> Ints:
    """Split each community that its own links do not hold together."""
    starts, neighbours, _ = rows
    parent = np.arange(len(community), dtype=np.uint32)  # a forest in which each node follows an earlier one
    for node in range(len(community)):
        root = np.uint32(node)
        for entry in _entries(starts, node):
            other = neighbours[entry]
            if (other < node) & (community[other] == community[node]) & (parent[other] != root):
                while parent[other] != other:
                    parent[other] = parent[parent[other]]
                    other = parent[other]
                parent[max(root, other)] = root = min(root, other)
    for node in range(len(community)):
        parent[node] = parent[parent[node]]
    return parent
