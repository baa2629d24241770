"""Modularity against the null model in which all pairs are alike."""

import numpy as np

from ...graphs.network import Network
from ..base import Baseline, LinearQuality
from ..objective import NullTerm


def even_null(links: Network) -> NullTerm:
    ones = np.ones(links.n_nodes)
    return NullTerm(links.total / max(links.n_nodes, 1) ** 2, ones, ones)


class Uniform(LinearQuality):
    """P_ij = ⟨k⟩² / 2m, the mean entry of A."""

    def baselines(self, links: Network) -> list[Baseline]:
        return [Baseline(links, (even_null(links),))]


QUALITY = Uniform
