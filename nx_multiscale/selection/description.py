"""What it costs, in nats, to write partitions down. The code follows Peixoto's (2017) prior."""

from typing import Any

import numpy as np
from scipy.special import gammaln

from ..graphs.labels import Floats, Labels, count, first_nodes


def cost_by_group(labels: Labels, within: Labels) -> Floats:
    """For each group of `within`, the cost of saying how `labels` divides it; 0 if it stays whole."""
    parent, n_parents = within[first_nodes(labels)], count(within)
    items, parts = np.bincount(within), np.bincount(parent, minlength=n_parents)
    how_many = 2 * np.log(parts)
    what_sizes = log_choose(items - 1, parts - 1)
    orderings = np.bincount(parent, gammaln(np.bincount(labels) + 1), n_parents)
    who_goes_where = gammaln(items + 1) - orderings - gammaln(parts + 1)
    return np.where(parts > 1, how_many + what_sizes + who_goes_where, 0.0)


def log_choose(n: Any, k: Any) -> Any:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)
