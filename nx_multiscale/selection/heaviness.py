"""What a partition explains of which links are heavy."""

import numpy as np
from scipy.special import xlogy

from ..graphs.labels import Floats, Labels, count, divided
from ..graphs.network import Network

_FITTING_STEPS = 30
_MANY_LINKS, _SETTLED = 10_000, 1e-3  # on so many, the fit ends when a step removes under this share of what is left


class Heaviness:
    """Links ranked by their weight against what their two ends lead one to expect.

    Only the ranks count, so neither the unit nor a heavy tail matters, and large nodes are not taken for strong
    ties. A link is heavy if it is in the top half, or the top quarter, and so on: whichever tells most.
    """

    def __init__(self, links: Network, groups: Labels, attractive: bool) -> None:
        self._links, self._attractive = links, attractive
        surplus = log_surplus(links).round(6)  # weights that differ only by rounding stay together
        shares = 0.5 ** np.arange(0.5, max(np.log2(links.n_links / 4), 1), 0.5)
        cuts = np.unique(np.sort(surplus)[((1 - shares) * (len(surplus) - 1)).astype(int)])
        self._shape = count(groups), len(cuts) + 1
        self._cell = groups.take(links.sources).astype(np.intp) * self._shape[1] + np.searchsorted(cuts, surplus)
        self._all = self._tally(None)

    def gain(self, labels: Labels) -> Floats:
        """For each group, the gain in log-likelihood if inner links are heavy at a rate of their own."""
        inner = self._tally(self._links.inside(labels))
        outer = self._all - inner
        gains = _log_likelihood(inner) + _log_likelihood(outer) - _log_likelihood(self._all)
        is_heavier = inner[:, 1:] * outer[:, :1] > outer[:, 1:] * inner[:, :1]
        which_cut_and_rate = np.log(self._shape[1]) + np.log1p(self._all[:, 0]) / 2
        return ((gains * (is_heavier == self._attractive)).max(axis=1) - which_cut_and_rate).clip(0)

    def _tally(self, chosen: np.ndarray | None) -> Floats:
        """For each group, how many of the chosen links it has, and then how many above each cut."""
        counts = np.bincount(self._cell, chosen, self._shape[0] * self._shape[1]).reshape(self._shape)
        return counts[:, ::-1].cumsum(axis=1, dtype=float)[:, ::-1]


def log_surplus(links: Network) -> Floats:
    """What is left of each ln w_ij after the least-squares fit of a_i + a_j."""
    surplus = np.log(links.weights)
    surplus -= surplus.mean()
    pattern, totals = links.with_weights(np.ones(links.n_links)), links.with_weights(surplus).strength
    sizes, per_link = np.zeros(links.n_nodes), divided(np.ones(links.n_nodes), pattern.strength)
    left = at_first = float(surplus @ surplus)
    for step in range(_FITTING_STEPS):
        fitted = pattern.strength * sizes + pattern.listed @ sizes + sizes @ pattern.listed if step else 0.0
        before, left = left, at_first - float(sizes @ (2 * totals - fitted))  # the sum of squares
        if links.n_links > _MANY_LINKS and 0 < before - left < _SETTLED * left:
            break
        sizes += (totals - fitted) * per_link / 2
    return surplus - sizes.take(links.sources) - sizes.take(links.targets)


def _log_likelihood(tally: Floats) -> Floats:
    """Of a coin for each link that says whether it is above a cut."""
    total, heavy = tally[:, :1], tally[:, 1:]
    return xlogy(heavy, heavy) + xlogy(total - heavy, total - heavy) - xlogy(total, total)
