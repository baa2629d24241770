"""One reported scale."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..graphs.labels import Floats, Labels
from ..plumbing.messages import invalid
from ..quality.resolution import self_loops_from_resolution
from .locking import locked
from .partition import Partition

if TYPE_CHECKING:
    import pandas as pd


class Family(NamedTuple):
    """A scale's place among those of its result, from which it has its colours wherever it is drawn."""

    memberships: tuple[Labels, ...]  # finest first
    best: int
    own: int


@dataclass(frozen=True, eq=False, repr=False)
class Scale(Partition):
    """A `Partition` that beats chance and stands out: a sequence of sets of nodes, largest first.

    Several attributes rest on its *witnesses*: independent runs of the optimiser at and beside its resolution,
    under other node orders and with noise on the weights.

    Attributes
    ----------
    membership, interval, resolution, time, n_communities, n_counted, names, options
        As for any `Partition`.
    persistence : float
        The factor of resolution over which its communities last: their geometric mean, weighted by size.
    standing : float
        How much lasting structure it holds beyond chance and beyond a continuum. The best scale has most.
    agreement : float
        From 0 to 1: the mean adjusted Rand index with the witnesses.
    robust : bool
        Whether the agreement is 0.9 or more. If not the scale is fuzzy: many partitions fit about as well.
    evidence : float
        By how many nats it shortens the description of the graph. Above 0 it beats chance.
    p_value : float or None
        Against rewired graphs, if `significance` was asked for.
    confidence : array
        For each node, the share of the witnesses that kept it with its community.
    community_confidence : array
        For each community, how closely the witnesses reproduced it, from 0 to 1.
    community_persistence : array
        For each community, the factor of resolution over which it lasts.
    community_robust : array of bool
        For each community, whether its confidence is 0.9 or more.
    affinity : sparse array
        Nodes by communities: the share of the witnesses that placed the node there.
    r : float or None
        The self-loop strength, in the graph's units of weight, under ``quality="self-loops"``.

    See Also
    --------
    Partition : The methods `table`, `traits`, `to_igraph`, `annotate` and `measures`.
    Scales : All the scales of a network.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scale = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0).best
    >>> [sorted(community) for community in scale], scale.robust
    ([[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]], True)
    """

    persistence: float
    standing: float
    agreement: float
    robust: bool
    evidence: float
    p_value: float | None
    affinity: sparse.csr_array
    community_confidence: Floats
    community_persistence: Floats
    community_robust: NDArray[np.bool_]
    family: Family | None = field(default=None, kw_only=True)  # `Scales` sets it

    @property
    def r(self) -> float | None:
        """The self-loop strength that stands for its resolution, under ``quality="self-loops"``."""
        if self.options.quality != "self-loops":
            return None
        return self_loops_from_resolution(self.resolution, self.source.mean_strength)

    @cached_property
    def confidence(self) -> Floats:
        """For each node, the share of the witnesses that kept it with its community."""
        return locked(self.affinity[np.arange(len(self.membership)), self.membership])

    def __repr__(self) -> str:
        where = "mixing resolutions" if self.interval is None else f"at resolution {self.resolution:.3g}"
        return f"<Scale of {len(self):,} communities {where}, {'robust' if self.robust else 'fuzzy'}>"

    def cover(self, threshold: float = 0.25) -> list[set[Hashable]]:
        """The communities with overlaps: a borderline node also joins each one that often held it.

        Parameters
        ----------
        threshold : float, default 0.25
            The share of the witnesses that must place a node in a community. Lower gives more overlap.

        Returns
        -------
        list of sets
            In the order of the scale's own communities.

        Raises
        ------
        ValueError
            If `threshold` is not above 0 and at most 1.

        See Also
        --------
        overlapping_modularity : The score of such a cover.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> scales.best.cover() == scales.best  # no node is in doubt
        True
        """
        if not 0 < threshold <= 1:
            raise invalid("threshold", "a share of the runs, above 0 and at most 1", threshold)
        cover = self.source.sets(self.membership)
        for node, community in zip(*(self.affinity >= threshold).nonzero(), strict=True):
            cover[community].add(self.source.nodes[node])
        return cover

    def to_pandas(self) -> pd.DataFrame:
        """Describe each node.

        Returns
        -------
        pandas.DataFrame
            A row for each node, indexed by its name: its `community`, which is categorical, and its `confidence`.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0).best.to_pandas().loc[[0, 9]]
             community  confidence
        node
        0            0         1.0
        9            1         1.0
        """
        from .tables import membership_table  # pandas is slow to import

        table = membership_table(self.source, {"community": self.membership})
        return table.astype("category").assign(confidence=self.confidence)

    def _graded(self) -> dict[str, Any]:
        return {
            "confidence": self.community_confidence,
            "persistence": self.community_persistence,
            "robust": self.community_robust,
        }
