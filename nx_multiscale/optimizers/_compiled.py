"""Louvain with Leiden's refinement (Traag, Waltman and van Eck 2019), on the loops of `_kernels.py`.

Nodes move only briefly before their groups are collapsed, and to the end on the way back down (Rotta and Noack 2011).
That is quicker than letting them settle first, and finds better partitions.
"""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..graphs.labels import Floats, Ints, Labels, count
from ..graphs.network import Network
from ..quality.objective import Objective
from . import _kernels as kernels
from ._kernels import Rows

_FIRST_ROUNDS = 2
_ALL_ROUNDS = 10_000  # ends sooner, unless null terms that cancel leave more rounding than the kernels allow for
_FEW_ENTRIES = 20_000
_WORTH_SPLITTING = 0.1  # of the nodes; while every community is smaller, moving single nodes does about as well
_LEAST_BLOCKS, _LONGEST_BLOCK = 256, 64

_known_rows: WeakKeyDictionary[Network, Rows] = WeakKeyDictionary()


class _Level(NamedTuple):
    rows: Rows
    vectors: Floats
    order: Ints


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    return kernels.connected_parts(_rows(objective.links), _cycle(objective, seed, start, None))


def join(objective: Objective, seed: int, cells: Labels, splitting: bool) -> Labels:
    joined = _cycle(objective, seed, None, cells)
    if splitting and np.bincount(joined).max() > _WORTH_SPLITTING * len(joined):
        return optimize(objective, seed, joined)
    return kernels.connected_parts(_rows(objective.links), joined)


def levels(objective: Objective, seed: int) -> Iterator[Labels]:
    """Plain Louvain: the nested partitions after each pass that merges anything, finest first."""
    rng, rows, (vectors, factors) = np.random.default_rng(seed), _rows(objective.links), objective.squares()
    labels = np.arange(len(vectors))
    while True:
        community = np.arange(len(vectors), dtype=np.uint32)
        kernels.move_nodes(rows, vectors, _order(len(vectors), rng), factors, community, _ALL_ROUNDS)
        parts, n_parts = kernels.renumbered(community)
        if n_parts == len(parts):
            return
        yield (labels := parts.astype(np.intp)[labels])
        rows, vectors, _ = kernels.collapse(rows, vectors, community, parts, n_parts)


def _cycle(objective: Objective, seed: int | None, start: Labels | None, cells: Labels | None) -> Labels:
    """Collapse the graph, first by the cells if there are any, until nothing merges; then undo that level by level."""
    cells = cells if cells is not None and count(cells) < len(cells) else None
    rng = None if seed is None else np.random.default_rng(seed)
    rows, (vectors, factors) = _rows(objective.links), objective.squares()
    community = np.arange(len(vectors), dtype=np.uint32) if start is None else start.astype(np.uint32)
    below: list[tuple[_Level, Ints]] = []
    while True:
        level = _Level(rows, vectors, _order(len(vectors), rng))
        if cells is not None and not below:
            community = cells.astype(np.uint32)
        else:
            kernels.move_nodes(*level, factors, community, _FIRST_ROUNDS)
        # Groups that have only just formed are worth refining only where that costs next to nothing.
        is_cheap = bool(below) and len(rows[1]) <= max(objective.links.n_links // 5, _FEW_ENTRIES)
        parts, n_parts = _parts(level, factors, community, refining=is_cheap or start is not None)
        if n_parts == len(parts):
            break
        below.append((level, parts))
        rows, vectors, community = kernels.collapse(rows, vectors, community, parts, n_parts)
    for level, parts in reversed(below):
        community = community[parts]
        kernels.move_nodes(*level, factors, community, _ALL_ROUNDS)
    return community.astype(np.int32)


def _parts(level: _Level, factors: Floats, community: Ints, *, refining: bool) -> tuple[Ints, int]:
    """What becomes a node of the next level, and how many there are."""
    if refining:
        rows, vectors, order = level
        parts, n_parts = kernels.renumbered(
            kernels.refine(rows, vectors.ravel(), (vectors * factors).ravel(), community, order)
        )
        if n_parts < len(parts):
            return parts, n_parts
    return kernels.renumbered(community)


def _order(size: int, rng: np.random.Generator | None) -> Ints:
    """A random order. On a large graph it keeps short blocks of nodes together, which halves the wait for memory."""
    if rng is None:
        return np.arange(size, dtype=np.uint32)
    length = min(max(size // _LEAST_BLOCKS, 1), _LONGEST_BLOCK)
    if length == 1:
        return rng.permutation(size).astype(np.uint32)
    nodes = (rng.permutation(size // length + 2)[:, None] * length + np.arange(length) - rng.integers(length)).ravel()
    return nodes[(nodes >= 0) & (nodes < size)].astype(np.uint32)


def _rows(links: Network) -> Rows:
    """Built once, and shared by all runs and threads."""
    if (rows := _known_rows.get(links)) is None:
        starts, neighbours, link_of_entry = links.derived(_layout)
        rows = _known_rows[links] = starts, neighbours, kernels.gathered(links.weights, link_of_entry)
    return rows


def _layout(links: Network) -> tuple[Ints, Ints, Ints]:
    return kernels.both_directions(links.n_nodes, links.sources, links.targets)
