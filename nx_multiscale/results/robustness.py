"""The three robustness curves of Lambiotte (2010)."""

from dataclasses import dataclass

import numpy as np

from ..graphs.labels import Floats, Ints
from .locking import ReadOnlyArrays


@dataclass(frozen=True, eq=False)
class Robustness(ReadOnlyArrays):
    """Mean normalised variation of information at each resolution: 0 where the optimum is robust, at most 1.

    `partition_robustness` measures these curves as Lambiotte (2010) defines them. `Scales.robustness` estimates
    them from the runs that a scan made anyway.

    Attributes
    ----------
    resolution, time : array
        Where the curves were measured, in both units.
    n_communities : array
        The number of communities in the best partition found at each.
    network : array
        Between optima of slightly changed graphs.
    algorithm : array
        Between optima reached in different node orders.
    quality : array
        Between the optimum and those at the next few longer times.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> nxm.partition_robustness(nx.barbell_graph(5, 0), [1, 2], seed=0).algorithm.tolist()
    [0.0, 0.0]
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
        return all(map(np.array_equal, vars(self).values(), vars(other).values(), strict=True))
