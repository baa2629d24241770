"""Louvain with Leiden's refinement (Traag, Waltman and van Eck 2019), compiled by Numba.

It serves any objective. The null model comes as signed squares: each node has a vector, each community the
sum of its nodes' vectors, and joining two costs ``sum(factors * a * b)``. Node numbers are unsigned, which
spares every look-up Numba's test for negative indices.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from ..graphs.labels import Floats, Ints, Labels
from ..graphs.network import Network
from ..quality.objective import Objective
from ._refinement import refine


def _kernel(function: Callable[..., Any]) -> Any:
    try:
        return njit(function, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # no folder can hold the cache, so each process compiles anew
        return njit(function, nogil=True, error_model="numpy")


_inline = njit(inline="always", error_model="numpy")
_refine: Callable[..., Ints] = _kernel(refine)

_ROUNDING = 1e-12  # a move must gain more than this share of the terms compared, so that ties end
_MAX_ROUNDS = 10_000  # should null terms that cancel leave more rounding than that
_UNSEEN = np.inf  # in the scratch array; 0 would not do, as signed weights can add up to it


class _Rows(NamedTuple):
    """Each node's neighbours and the weights that lead to them, without loops."""

    starts: Ints
    neighbours: Ints
    weights: Floats


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    links = objective.links
    starts, neighbours, link_of_entry = links.derived(_layout)
    rows = _Rows(starts, neighbours, _gathered(links.weights, link_of_entry))
    vectors, factors = objective.squares()
    community: Labels = np.arange(links.n_nodes, dtype=np.uint32) if start is None else start.astype(np.uint32)
    result: Labels = np.arange(links.n_nodes, dtype=np.uint32)
    rng = None if seed is None else np.random.default_rng(seed)
    while True:
        size = len(community)
        order = (np.arange(size) if rng is None else rng.permutation(size)).astype(np.uint32)
        _move_nodes(rows, vectors, factors, community, order)
        parts, n_parts = _renumbered(_refine(rows, vectors.ravel(), (vectors * factors).ravel(), community, order))
        if n_parts == size:
            parts, n_parts = _renumbered(community)
            if n_parts == size:
                return result.astype(np.int32)
        rows, vectors, community = _collapse(rows, vectors, community, parts, n_parts)
        result = parts[result]


def _layout(links: Network) -> tuple[Ints, Ints, Ints]:
    """Both directions of every link, row by row: built once, and shared by all runs and threads."""
    return _both_directions(links.n_nodes, links.sources, links.targets)


@_kernel
def _both_directions(size: int, sources: Ints, targets: Ints) -> tuple[Ints, Ints, Ints]:
    starts = np.zeros(size + 1, np.uint32)
    for link in range(len(sources)):
        if sources[link] != targets[link]:
            starts[sources[link] + 1] += 1
            starts[targets[link] + 1] += 1
    starts = np.cumsum(starts).astype(np.uint32)
    filled = starts.copy()
    neighbours, link_of_entry = np.empty(starts[-1], np.uint32), np.empty(starts[-1], np.uint32)
    for link in range(len(sources)):
        source, target = np.uint32(sources[link]), np.uint32(targets[link])
        if source != target:
            for node, other in ((source, target), (target, source)):
                neighbours[filled[node]], link_of_entry[filled[node]] = other, link
                filled[node] += 1
    return starts, neighbours, link_of_entry


@_kernel
def _gathered(values: Floats, places: Ints) -> Floats:
    result = np.empty(len(places))
    for entry in range(len(places)):
        result[entry] = values[places[entry]]
    return result


@_inline
def _note(scratch: Floats, touched: Ints, n_touched: int, group: int, weight: float) -> int:
    """Add a weight to a group's entry, listing the group if it is new. Written to compile without a branch."""
    before = scratch[group]
    is_new = before == _UNSEEN
    touched[np.uint32(n_touched)] = group
    scratch[group] = weight if is_new else before + weight
    return n_touched + is_new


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
def _move_nodes(rows: _Rows, vectors: Floats, factors: Floats, community: Ints, order: Ints) -> None:
    """Move each node to its best community, and look again at the neighbours of those that moved."""
    starts, neighbours, weights = rows
    size = len(community)
    totals, sizes = np.zeros_like(vectors), np.zeros(size, np.uint32)
    for node in range(size):
        _add(totals, community[node], vectors, node, 1.0)
        sizes[community[node]] += 1
    vacant = np.argsort(sizes > 0).astype(np.uint32) if (sizes == 0).any() else np.empty(size, np.uint32)
    n_vacant = np.count_nonzero(sizes == 0)
    scratch, touched = np.full(size, _UNSEEN), np.empty(size + 1, np.uint32)
    queue, queued = np.empty(size + 1, np.uint32), np.ones(size, np.bool_)
    queue[:size] = order
    n_queued = size
    for _ in range(_MAX_ROUNDS):
        if not n_queued:
            break
        due, n_queued = queue[:n_queued].copy(), 0
        for node in due:
            queued[node] = False
            own, n_touched = community[node], 0
            for entry in range(starts[node], starts[node + 1]):
                n_touched = _note(scratch, touched, n_touched, community[neighbours[entry]], weights[entry])
            _add(totals, own, vectors, node, -1.0)
            held = 0.0 if scratch[own] == _UNSEEN else scratch[own]
            cost = _cost(vectors, node, totals, own, factors)
            best, best_gain = own, held - cost + _ROUNDING * (abs(held) + abs(cost))
            if best_gain < 0 and sizes[own] > 1:
                best, best_gain = vacant[n_vacant - 1], 0.0
            for place in range(n_touched):
                group = touched[place]
                gain = scratch[group] - _cost(vectors, node, totals, group, factors)
                scratch[group] = _UNSEEN
                if gain > best_gain:
                    best, best_gain = group, gain
            _add(totals, best, vectors, node, 1.0)
            if best == own:
                continue
            community[node] = best
            n_vacant -= sizes[best] == 0
            sizes[best] += 1
            sizes[own] -= 1
            if sizes[own] == 0:
                totals[own] = 0.0  # not what rounding left
                vacant[n_vacant] = own
                n_vacant += 1
            for entry in range(starts[node], starts[node + 1]):
                other = neighbours[entry]
                joins = (community[other] != best) & ~queued[other]
                queue[np.uint32(n_queued)] = other
                queued[other] |= joins
                n_queued += joins


@_kernel
def _renumbered(labels: Ints) -> tuple[Ints, int]:
    """Number the labels from 0 without gaps, and count them."""
    numbers, result, n_labels = np.full(labels.max() + 1, -1, np.int32), np.empty_like(labels), 0
    for node in range(len(labels)):
        if numbers[labels[node]] < 0:
            numbers[labels[node]] = n_labels
            n_labels += 1
        result[node] = numbers[labels[node]]
    return result, n_labels


@_kernel
def _collapse(rows: _Rows, vectors: Floats, community: Ints, parts: Ints, n_parts: int) -> tuple[_Rows, Floats, Ints]:
    """The graph with one node for each part, those nodes' vectors, and their communities."""
    starts, neighbours, weights = rows
    new_vectors, new_community = np.zeros((n_parts, vectors.shape[1])), np.empty(n_parts, np.uint32)
    first, following = np.full(n_parts, -1, np.int32), np.empty(len(parts), np.int32)
    for node in range(len(parts) - 1, -1, -1):
        following[node], first[parts[node]] = first[parts[node]], node
        new_community[parts[node]] = community[node]
        _add(new_vectors, parts[node], vectors, node, 1.0)
    new_starts = np.zeros(n_parts + 1, np.uint32)
    new_neighbours, new_weights = np.empty(len(neighbours) + 1, np.uint32), np.empty(len(neighbours) + 1)
    scratch, touched = np.full(n_parts, _UNSEEN), np.empty(n_parts + 1, np.uint32)
    filled = 0
    for part in range(n_parts):
        node, n_touched = first[part], 0
        while node >= 0:
            for entry in range(starts[node], starts[node + 1]):
                n_touched = _note(scratch, touched, n_touched, parts[neighbours[entry]], weights[entry])
            node = following[node]
        for place in range(n_touched):
            other = touched[place]
            new_neighbours[filled], new_weights[filled] = other, scratch[other]
            scratch[other] = _UNSEEN
            filled += other != part
        new_starts[part + 1] = filled
    new_rows = _Rows(new_starts, new_neighbours[:filled], new_weights[:filled])
    return new_rows, new_vectors, _renumbered(new_community)[0]
