"""How alike two partitions are, in time linear in the number of nodes."""

from __future__ import annotations

import numpy as np

from .labels import Floats, Ints, Labels, count, overlaps, pair_keys, tally


def variation(first: Labels, second: Labels, *, normalized: bool = True) -> float:
    """The variation of information (Meilă 2007) in nats, or divided by ln N."""
    n_nodes = len(first)
    if n_nodes < 2 or first is second:
        return 0.0
    rows, columns, shared = overlaps(first, second)
    sizes = np.bincount(first)[rows] / shared * (np.bincount(second)[columns] / shared)
    nats = float((shared * np.log(sizes)).sum()) / n_nodes
    return min(nats / float(np.log(n_nodes)), 1.0) if normalized else nats


def adjusted_rand(first: Labels, second: Labels, within: Labels) -> float:
    """Agreement on pairs of nodes: 1 if equal, about 0 by chance (Hubert and Arabie 1985).

    Only pairs inside a group of `within`, which both partitions must refine, take part.
    """
    if first is second:
        return 1.0
    tables = tally(*pair_keys(first, second))[1], *map(np.bincount, (first, second, within))
    shared, in_first, in_second, possible = (float(sizes @ (sizes - 1.0)) for sizes in tables)
    chance = in_first * in_second / max(possible, 1)
    room = (in_first + in_second) / 2 - chance
    return (shared - chance) / room if room > 1e-9 else 1.0


def jaccards(labels: Labels, other: Labels) -> tuple[Ints, Ints, Floats]:
    """The pairs of communities that overlap, and their Jaccard index: the nodes in both, over those in either."""
    rows, columns, shared = overlaps(labels, other)
    return rows, columns, shared / (np.bincount(labels)[rows] + np.bincount(other)[columns] - shared)


def best_match(labels: Labels, other: Labels) -> Floats:
    """For each community, its Jaccard index with the community of `other` that is most like it."""
    rows, _, jaccard = jaccards(labels, other)
    best = np.zeros(count(labels))
    np.maximum.at(best, rows, jaccard)
    return best
