"""What a partition explains of where the links are, whatever they weigh."""

from functools import reduce

import numpy as np
from scipy.special import kl_div

from ..graphs.labels import Floats, Labels, divided, first_nodes
from ..quality.base import Baseline
from ..quality.objective import expected_within
from . import constants


class Presence:
    """Links as Poisson counts: each community has a rate of its own, against one rate for the whole group.

    All links of the baseline weigh 1, lie within one of the `groups`, and join two different `units`.
    """

    def __init__(self, baseline: Baseline, groups: Labels, units: Labels) -> None:
        self._links, self._nulls, self._attractive = baseline
        self._groups, self._units = groups, units
        self._first_of_unit, self._in_units = first_nodes(units), expected_within(self._nulls, units)
        self._totals = np.bincount(groups, self._links.strength) / 2
        self._density = divided(self._totals, self._null_between(groups))
        self._per_link = 1 / self._dispersion()

    def gain(self, labels: Labels) -> Floats:
        """For each group, the gain in log-likelihood less the cost of stating the rates.

        `labels` divides the groups and merges the units.
        """
        links, n_groups, group = self._links, len(self._totals), self._groups[first_nodes(labels)]
        observed = links.inner_weights(labels)
        expected = self._null_between(labels) * self._density[group]
        counts = (expected > 0) & ((observed > expected) == self._attractive)
        observed, expected, group = observed[counts], expected[counts], group[counts]
        all_observed, all_expected = (np.bincount(group, x, n_groups) for x in (observed, expected))
        rest = kl_div(self._totals - all_observed, np.maximum(self._totals - all_expected, 1e-9))
        own_rates = self._per_link * kl_div(observed, expected) - np.log1p(np.maximum(observed, expected)) / 2
        one_rate = self._per_link * kl_div(all_observed, all_expected) - np.log1p(self._totals) / 2
        gain = self._per_link * rest + np.maximum(np.bincount(group, own_rates, n_groups), one_rate)
        return gain.clip(0)

    def _null_between(self, labels: Labels) -> Floats:
        """For each community, the null model's total over pairs that lie in two different units of it."""
        whole = expected_within(self._nulls, labels)
        between = whole - np.bincount(labels.take(self._first_of_unit), self._in_units)
        return np.where(between > 1e-12 * whole, between, 0.0)

    def _dispersion(self) -> float:
        """Variance over mean of a count of links.

        A pair is linked at most once, so counts in a dense graph vary less than Poisson's law has it, and each
        link tells more. That gives small graphs their power. Hubs can mislead either of two estimates, Pearson's
        χ² and the mean chance of a link that is there, so the more cautious one is taken. Links that crowd on a
        few nodes, as at the border of two clouds, inflate χ²; but at worst all those of one node are one observation.
        """
        links, density = self._links, self._density[self._groups]
        chances = reduce(np.add, (null.on_links(links, density) for null in self._nulls))
        is_linked = links.strength > 0
        in_groups, in_units = (np.bincount(parts, is_linked) for parts in (self._groups, self._units))
        freedom = max(float((in_groups @ in_groups - in_units @ in_units) / 2 - is_linked.sum()), 1)
        pearson = (divided(links.weights, chances) - 1).sum() / freedom
        bundle = float(links.strength @ links.strength / links.strength.sum())
        return float(max(min(float(pearson), bundle), 1 - np.minimum(chances, 1).mean(), constants.LEAST_DISPERSION))
