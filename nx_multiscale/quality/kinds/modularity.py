"""Modularity against the null model that keeps strengths (Newman; Leicht and Newman 2008 if directed)."""

from ..base import LinearQuality
from ..objective import Objective


class Modularity(LinearQuality):
    """P_ij = k_i k_j / 2m, or k_i^out k_j^in / m on a directed graph."""

    def _combined(self) -> Objective:
        return Objective.modularity(self.network)


QUALITY = Modularity
