"""The three robustness curves of Lambiotte (2010)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..graphs.labels import Floats, Ints


@dataclass(frozen=True, eq=False)
class Robustness:
    """Mean normalised variation of information at each scale: 0 where the optimum is robust, at most 1.

    Attributes
    ----------
    resolution, time : array
        The scales.
    n_communities : array
        The number of communities in the best partition found at each.
    network : array
        Between optima of slightly changed graphs.
    algorithm : array
        Between optima reached in different node orders.
    quality : array
        Between the optimum and those at the next few longer times.
    """

    resolution: Floats
    time: Floats
    n_communities: Ints
    network: Floats
    algorithm: Floats
    quality: Floats

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Robustness):
            return NotImplemented
        return all(map(np.array_equal, vars(self).values(), vars(other).values()))
