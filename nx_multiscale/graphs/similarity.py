"""How alike two partitions are, in time about linear in the number of nodes."""

import numpy as np
from scipy import special

from ..plumbing.remembering import remembered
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


likeness = remembered(adjusted_rand)  # for a scan's own partitions, which are compared again and again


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


def adjusted_information(first: Labels, second: Labels) -> float:
    """The adjusted mutual information: 1 if equal, about 0 by chance (Vinh, Epps and Bailey 2010)."""
    most, chance = (entropy(first) + entropy(second)) / 2, _information_by_chance(*map(np.bincount, (first, second)))
    shared = most - variation(first, second, normalized=False) / 2
    return (shared - chance) / (most - chance) if most - chance > 1e-9 else 0.0


def entropy(labels: Labels) -> float:
    return float(special.entr(np.bincount(labels) / len(labels)).sum())


def _information_by_chance(first: Ints, second: Ints) -> float:
    """The mean mutual information of partitions with communities of these sizes."""
    n, total = int(first.sum()), 0.0
    log_factorial = special.gammaln(np.arange(n + 1) + 1)
    others, n_others = np.unique(second, return_counts=True)
    for a, n_alike in zip(*np.unique(first, return_counts=True), strict=True):
        # An overlap is hypergeometric, and next to none lie further than this from the mean.
        mean = a / n * others
        reach = 8 * np.sqrt(mean) + 12
        low = np.maximum(np.maximum(a + others - n, 1), mean - reach).astype(int)
        lengths = np.minimum(np.minimum(a, others), mean + reach).astype(int) - low + 1
        b = others.repeat(lengths)
        k = np.arange(len(b)) + (low - np.cumsum(lengths) + lengths).repeat(lengths)
        ways = log_factorial[[a, n - a]].sum() + log_factorial[b] + log_factorial[n - b] - log_factorial[n]
        odds = np.exp(ways - log_factorial[np.array([k, a - k, b - k, n - a - b + k])].sum(axis=0))
        total += n_alike * float((n_others.repeat(lengths) * odds * k / n * np.log(k / b * n / a)).sum())
    return total
