"""Modularity after adding the same self-loop to every node (Arenas, Fernández and Gómez 2008)."""

from functools import partial

import numpy as np

from ...graphs.labels import Floats, Labels
from ...graphs.network import Network
from ..base import Curve, Quality
from ..objective import Form, NullTerm, Objective
from ..resolution import self_loops_from_resolution


class SelfLoops(Quality):
    """Q_r = Q(A + rI) with r = ⟨k⟩(γ − 1), which is negative below γ = 1."""

    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self._total = network.total or 1.0
        self._mean_strength = network.total / max(network.n_nodes, 1)

    def on(self, network: Network) -> SelfLoops:
        return SelfLoops(network)

    def form(self, lowest: float) -> Form:
        return Form.CONFIGURATION if lowest >= 1 and not self.network.directed else Form.RANK_ONE

    def objective(self, resolution: float, rng: np.random.Generator) -> Objective:
        links, form = self.network, self.form(resolution)
        r = self_loops_from_resolution(resolution, self._mean_strength)
        outward = links.out_strength + r
        inward = links.in_strength + r if links.directed else outward
        if form is Form.CONFIGURATION:  # loops move no optimum, but Louvain reads its null from them
            links = links.with_loops(np.full(links.n_nodes, r / 2))
        return Objective(links, (NullTerm(1 / (resolution * self._total), outward, inward),), form)

    def curve(self, labels: Labels, near: float) -> Curve:
        network, sizes = self.network, np.bincount(labels).astype(float)
        outward, inward = np.bincount(labels, network.out_strength), np.bincount(labels, network.in_strength)
        observed = [network.n_nodes, network.inner_total(labels)]
        expected = [float(sizes @ sizes), float(sizes @ (outward + inward)), float(outward @ inward)]
        return partial(_quality, observed, expected, self._mean_strength, self._total)


def _quality(
    observed: list[float], expected: list[float], mean_strength: float, total: float, resolutions: Floats
) -> Floats:
    """Q_r from the inner weight and what the null expects of it, which are polynomials in r."""
    r, totals = self_loops_from_resolution(resolutions, mean_strength), resolutions * total
    return np.polyval(observed, r) / totals - np.polyval(expected, r) / totals**2


QUALITY = SelfLoops
