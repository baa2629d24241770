"""One reported scale."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import igraph as ig
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..graphs.labels import Floats, Labels, count
from ..graphs.source import Source
from ..quality.resolution import time_from_resolution

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Scale(Sequence[set[Hashable]]):
    """A partition that beats chance and stands out: a sequence of sets of nodes, largest first.

    Attributes
    ----------
    membership : array
        Each node's community, in node order.
    resolution, time : float
        The middle of `interval`. If the scale mixes resolutions, their geometric mean over the nodes.
    interval : (float, float) or None
        The resolutions between which this is the best partition found; None if no one resolution shows it.
    persistence : float
        The factor of resolution over which its communities last: their geometric mean, weighted by size.
    standing : float
        How much lasting structure it holds beyond chance and beyond a continuum. The best scale has most.
    agreement : float
        From 0 to 1: the mean adjusted Rand index with runs under other node orders, weight noise and
        nearby resolutions.
    robust : bool
        Whether the agreement is 0.9 or more. If not the scale is fuzzy: many partitions fit about as well.
    evidence : float
        By how many nats it shortens the description of the graph. Above 0 it beats chance.
    p_value : float or None
        Against rewired graphs, if `significance` was asked for.
    confidence : array
        For each node, the share of those runs that kept it with its community.
    community_confidence : array
        For each community, how closely those runs reproduced it, from 0 to 1.
    community_persistence : array
        For each community, the factor of resolution over which it lasts.
    community_robust : array of bool
        For each community, whether its confidence is 0.9 or more.
    affinity : sparse array
        Nodes by communities: the share of those runs that placed the node there.
    r : float or None
        The self-loop strength, in the graph's units of weight, under ``quality="self-loops"``.
    """

    source: Source
    membership: Labels
    resolution: float
    interval: tuple[float, float] | None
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
    r: float | None
    modularity_resolution: float  # at which igraph is to score it: 1 if the quality was not modularity

    @property
    def time(self) -> float:
        return time_from_resolution(self.resolution)

    @cached_property
    def confidence(self) -> Floats:
        return self.affinity[np.arange(len(self.membership)), self.membership]

    @cached_property
    def _sets(self) -> list[set[Hashable]]:
        return self.source.sets(self.membership)

    def __len__(self) -> int:
        return count(self.membership)

    @overload
    def __getitem__(self, index: int) -> set[Hashable]: ...
    @overload
    def __getitem__(self, index: slice) -> list[set[Hashable]]: ...
    def __getitem__(self, index: Any) -> Any:
        return self._sets[index]

    def __eq__(self, other: object) -> bool:
        """Equal to another scale or list that has the same communities in the same order."""
        return self._sets == list(other) if isinstance(other, Scale | list) else NotImplemented

    def __hash__(self) -> int:
        return hash((len(self), len(self.membership)))

    def __repr__(self) -> str:
        where = "mixing resolutions" if self.interval is None else f"at resolution {self.resolution:.3g}"
        return f"<Scale of {len(self):,} communities {where}, {'robust' if self.robust else 'fuzzy'}>"

    def to_igraph(self) -> ig.VertexClustering:
        """The partition on the caller's igraph graph, or else on a new one whose ``name`` holds the nodes."""
        return self.source.clustering(self.membership, self.modularity_resolution)

    def cover(self, threshold: float = 0.25) -> list[set[Hashable]]:
        """The communities with overlaps: a node also joins each one that held it in this share of the runs."""
        if not 0 < threshold <= 1:
            raise ValueError(f"threshold is a share of the runs, above 0 and at most 1, not {threshold!r}.")
        cover = self.source.sets(self.membership)
        for node, community in zip(*(self.affinity >= threshold).nonzero(), strict=True):
            cover[community].add(self.source.nodes[node])
        return cover

    def table(self) -> pd.DataFrame:
        """A row for each community: size, weights, conductance, clustering, confidence, persistence and grade."""
        from .tables import community_table

        return community_table(self.source, self.membership).assign(
            confidence=self.community_confidence, persistence=self.community_persistence, robust=self.community_robust
        )
