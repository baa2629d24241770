"""The result of a scan."""

from __future__ import annotations

import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal, overload

import igraph as ig
import networkx as nx
import numpy as np

from ..graphs.labels import Labels, count, nested_in, overlaps, plurality
from ..graphs.source import Communities, Source
from ..quality.catalog import QualityChoice, modularity_resolution
from . import summary
from .robustness import Robustness
from .scale import Scale

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Options:
    """What reproduces a scan: ``multiscale_partitions(G, **vars(scales.options))``."""

    quality: QualityChoice
    resolution: tuple[float, float] | None
    scales_per_decade: int
    optimizer: str
    significance: int
    weight: Any
    seed: int


@dataclass(frozen=True, eq=False)
class Optimum:
    """A partition with the resolutions between which nothing found beats it."""

    membership: Labels
    interval: tuple[float, float]

    @property
    def n_communities(self) -> int:
        return count(self.membership)

    def __repr__(self) -> str:
        return f"<Optimum of {self.n_communities:,} communities, resolution {summary.span(self.interval)}>"


@dataclass(frozen=True, eq=False)
class Rejected:
    """A candidate that was turned down, and the reason."""

    membership: Labels
    resolution: float
    persistence: float
    agreement: float
    evidence: float
    p_value: float | None
    reason: str

    @property
    def n_communities(self) -> int:
        return count(self.membership)

    def __repr__(self) -> str:
        return f"<{self.n_communities:,} communities at resolution {self.resolution:.3g}: {self.reason}>"


@dataclass(frozen=True, eq=False, repr=False)
class Scales(Sequence[Scale]):
    """The scales of a network, finest first, with the scan that found them. It may be empty.

    Attributes
    ----------
    best : Scale or None
        The one of highest standing.
    outcome : str
        ``"scales"``; or, for an empty result, ``"continuum"`` if cuts beat chance but none stands out, and
        ``"chance"`` if none beats it.
    cut : Rejected or None
        The most persistent cut of a continuum.
    nodes : list
        The node order of every `membership` and `confidence`.
    envelope : tuple of Optimum
        The best partition found at each resolution, from low to high.
    rejected : tuple of Rejected
        The candidates that were turned down.
    robustness : Robustness
        The three robustness curves, as estimated from the scan's own runs.
    options : Options
        What reproduces this result.
    n_small_components : int
        How many components were too small to divide; each is one community at every scale.
    """

    source: Source
    scales: tuple[Scale, ...]
    envelope: tuple[Optimum, ...]
    rejected: tuple[Rejected, ...]
    robustness: Robustness
    options: Options
    n_small_components: int
    best_index: int | None = None  # in `scales`
    cut_index: int | None = None  # in `rejected`

    def __len__(self) -> int:
        return len(self.scales)

    @overload
    def __getitem__(self, index: int) -> Scale: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Scale, ...]: ...
    def __getitem__(self, index: Any) -> Any:
        return self.scales[index]

    def __eq__(self, other: object) -> bool:
        """Equal to another result, or a list, that has the same partitions."""
        return list(self) == list(other) if isinstance(other, Scales | list) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.scales)

    def __repr__(self) -> str:
        return summary.as_text(self)

    def _repr_html_(self) -> str:
        return summary.as_html(self)

    @property
    def best(self) -> Scale | None:
        return None if self.best_index is None else self.scales[self.best_index]

    @property
    def cut(self) -> Rejected | None:
        return None if self.cut_index is None else self.rejected[self.cut_index]

    @property
    def outcome(self) -> Literal["scales", "continuum", "chance"]:
        return "scales" if self.scales else "continuum" if self.cut else "chance"

    @property
    def nodes(self) -> list[Hashable]:
        return list(self.source.nodes)

    @property
    def memberships(self) -> dict[str, Labels]:
        """Each scale's membership, under the name that it has as a column or an attribute."""
        return {f"scale_{index}": scale.membership for index, scale in enumerate(self)}

    def at(self, resolution: float) -> Communities:
        """The best partition that the scan found for a resolution, whether or not it is a scale."""
        low, high = self.envelope[0].interval[0], self.envelope[-1].interval[1]
        if not low <= resolution <= high:
            raise ValueError(
                f"The scan covers resolutions {summary.span((low, high))}, not {resolution!r}. "
                "Use stability_communities for others."
            )
        optimum = next(optimum for optimum in self.envelope if resolution <= optimum.interval[1])
        return self.communities(optimum.membership, resolution)

    def communities(self, membership: Labels, resolution: float = 1.0) -> Communities:
        """A membership array as a list of sets, or as a `VertexClustering` if the graph is igraph's."""
        return self.source.communities(membership, modularity_resolution(self.options.quality, resolution))

    def nestedness(self, finer: int, coarser: int) -> float:
        """The share of nodes that lie where most of their community of one scale lies in another."""
        fine, coarse = self[finer].membership, self[coarser].membership
        return float(np.mean(plurality(fine, coarse)[fine] == coarse))

    def flows(self) -> nx.DiGraph:
        """Which community flows into which at the next coarser scale.

        Nodes are ``(scale, community)`` with a ``size``. An edge's ``weight`` counts the nodes that the two
        have in common, and ``share`` is their part of the finer one. The graph's ``nestedness`` lists that of
        each scale in the next.
        """
        steps = list(pairwise(range(len(self))))
        flows = nx.DiGraph(nestedness=[self.nestedness(*step) for step in steps])
        sizes = [np.bincount(scale.membership).tolist() for scale in self]
        for index, own in enumerate(sizes):
            flows.add_nodes_from(((index, community), {"size": size}) for community, size in enumerate(own))
        for fine, coarse in steps:
            table = np.column_stack(overlaps(self[fine].membership, self[coarse].membership))
            for child, parent, shared in table.tolist():
                flows.add_edge((fine, child), (coarse, parent), weight=shared, share=shared / sizes[fine][child])
        return flows

    def hierarchy(self) -> list[Communities]:
        """The scales made strictly nested: each community joins, whole, the one that holds most of it."""
        levels = accumulate((scale.membership for scale in self), nested_in)
        return [self.communities(labels, scale.resolution) for labels, scale in zip(levels, self, strict=True)]

    def to_pandas(self) -> pd.DataFrame:
        """Nodes by scales: each node's community."""
        from .tables import membership_table

        return membership_table(self)

    def ties(self) -> pd.DataFrame:
        """A row for each edge: its weight, the finest scale that joins its ends, and their overlap.

        ``scale`` is missing for an edge that lies between communities at every scale. ``overlap`` is the
        share of the ends' other neighbours that they have in common; it is 0 for a local bridge.
        """
        from .tables import tie_table

        return tie_table(self)

    def annotate(self, graph: nx.Graph | ig.Graph) -> None:
        """Write each node's communities onto a graph, as the attributes ``scale_0``, ``scale_1`` and so on."""
        is_igraph = isinstance(graph, ig.Graph)
        if not is_igraph and not isinstance(graph, nx.Graph):
            raise TypeError(f"Only networkx and igraph graphs take attributes, not a {type(graph).__name__}.")
        nodes = self.source.nodes
        if graph.vcount() != len(nodes) if is_igraph else set(graph) != set(nodes):
            raise ValueError("This graph has other nodes than the one that was scanned.")
        for name, labels in self.memberships.items():
            if is_igraph:
                graph.vs[name] = labels.tolist()
            else:
                nx.set_node_attributes(graph, dict(zip(nodes, labels.tolist(), strict=True)), name)

    def plot(self) -> Figure:
        """The scan as a figure; `nx_multiscale.plot` has this and other views."""
        from ..plot import plot_scan

        return plot_scan(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write everything to one file, which `nx_multiscale.load` reads."""
        from .saved import save

        save(self, path)
