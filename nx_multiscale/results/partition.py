"""A partition that a scan found, whether or not it is a scale."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

import igraph as ig
import numpy as np

from ..graphs.ingest import adapted
from ..graphs.labels import Ints, Labels, count, first_nodes
from ..graphs.source import Source
from ..graphs.types import GraphLike
from ..quality.catalog import modularity_resolution
from ..quality.resolution import time_from_resolution
from .locking import ReadOnlyArrays
from .naming import Naming
from .options import Options
from .summary import span

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Partition(ReadOnlyArrays, Sequence[set[Hashable]]):
    """A sequence of sets of nodes, largest first, with the resolutions that it belongs to.

    A scan makes these: `Scales.envelope` and `Scales.requested` hold them. `Scale` and `Rejected` are partitions
    with further attributes. Any function that takes a list of sets takes one.

    Attributes
    ----------
    membership : array of int
        Each node's community, in the order of `Scales.nodes`.
    interval : (float, float) or None
        The resolutions between which this is the best partition found. None if no resolution shows it as it is.
    resolution, time : float
        The geometric middle of `interval`, as a resolution γ and as the Markov time 1/γ; for a discrete walk, the
        nearest whole time. Without an interval, where the partition was found; if it mixes resolutions, their
        geometric mean over the nodes.
    n_communities, n_counted : int
        The number of communities, with and without the small components. The option `n_communities` asks for
        the latter.
    counted : array of int
        The numbers of the communities that are not small components.
    names : list of str
        Each community's three leading members, after any values of an attribute that mark it out.
    options : Options
        Those of the scan.

    See Also
    --------
    Scale, Rejected

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> whole, triangles, *finer = nxm.multiscale_partitions(nx.barbell_graph(3, 0), seed=0).envelope
    >>> len(triangles), [sorted(community) for community in triangles], triangles.membership.tolist()
    (2, [[0, 1, 2], [3, 4, 5]], [0, 0, 0, 1, 1, 1])
    """

    source: Source
    options: Options
    membership: Labels
    resolution: float
    interval: tuple[float, float] | None

    @property
    def time(self) -> float:
        """The Markov time 1/γ of `resolution`."""
        return time_from_resolution(self.resolution)

    @property
    def n_communities(self) -> int:
        """The number of communities, which `len` gives too."""
        return count(self.membership)

    @property
    def n_counted(self) -> int:
        """The number of communities less the small components, as tables and plots show it."""
        return self.n_communities - self.source.core.n_small

    @property
    def counted(self) -> Ints:
        """The numbers of those communities, largest first."""
        return np.flatnonzero(self.source.core.nodes[first_nodes(self.membership)])

    @cached_property
    def _sets(self) -> list[set[Hashable]]:
        return self.source.sets(self.membership)

    @cached_property
    def _naming(self) -> Naming:
        return Naming(self.source, self.membership)

    @property
    def names(self) -> list[str]:
        """Each community's name: its leading members, after any values of an attribute that most members share."""
        return list(self._naming.names)

    def __len__(self) -> int:
        return self.n_communities

    @overload
    def __getitem__(self, index: int) -> set[Hashable]: ...
    @overload
    def __getitem__(self, index: slice) -> list[set[Hashable]]: ...
    def __getitem__(self, index: int | slice) -> set[Hashable] | list[set[Hashable]]:
        """A copy, which the caller may change."""
        return list(map(set, self._sets[index])) if isinstance(index, slice) else set(self._sets[index])

    def __eq__(self, other: object) -> bool:
        """Equal to another partition or list that has the same communities in the same order."""
        return self._sets == list(other) if isinstance(other, Partition | list) else NotImplemented

    def __hash__(self) -> int:
        return hash((len(self), len(self.membership)))

    def __repr__(self) -> str:
        where = span(self.interval) if self.interval else f"{self.resolution:.3g}"
        return f"<Partition of {len(self):,} communities, resolution {where}>"

    def measures(self) -> dict[str, Any]:
        """All that was measured of the partition, by the names of its attributes.

        Returns
        -------
        dict
            Numbers and arrays. It leaves out what follows from them, such as `time`. A list of these makes a table
            with ``pandas.DataFrame``.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0).best.measures()["robust"]
        True
        """
        shared = "source", "options", "family"  # with the whole result
        return {field.name: getattr(self, field.name) for field in fields(self) if field.name not in shared}

    def table(self) -> pd.DataFrame:
        """Describe each community.

        Returns
        -------
        pandas.DataFrame
            A row for each community: its `name` and `size`; the `inner_weight` of the edges inside it and the
            `outer_weight` of those that leave it; its `conductance`, the share of its positive weight that leaves;
            and its nodes' mean `clustering` coefficient, without weights. A scale adds `confidence`, `persistence`
            and the grade (`robust`). Where nodes have attributes, `traits` lists the over-represented values.

        See Also
        --------
        Partition.traits : Those values as numbers.
        Scales.with_attributes : Add attributes from a table.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> G = nx.relabel_nodes(nx.barbell_graph(5, 0), dict(enumerate("abcdevwxyz")))
        >>> nx.set_node_attributes(G, {node: "north" if node < "m" else "south" for node in G}, "side")
        >>> nxm.multiscale_partitions(G, seed=0).best.table()[["name", "size", "inner_weight", "outer_weight"]]
                                    name  size  inner_weight  outer_weight
        community
        0          north (100%): a, b, c     5          10.0           1.0
        1          south (100%): v, w, x     5          10.0           1.0
        """
        from .tables import community_table  # pandas is slow to import

        return community_table(self.source, self.membership, self._naming, self._graded())

    def _graded(self) -> dict[str, Any]:
        """The further columns of `table`."""
        return {}

    def traits(self) -> pd.DataFrame:
        """The values of the nodes' attributes that are over-represented in each community.

        A value is listed if a tenth of the community has it, its odds there are twice those elsewhere, and its
        p-value is at most 0.05. An attribute that measures something is divided into quarters.

        Returns
        -------
        pandas.DataFrame
            A row for each `community`, `attribute` and `value`, which is text. `n_members` have the value, and are
            the `share` of the members that have any; `overall_share` is the same for all nodes. `coverage` is the
            share of the value's holders that are members. `p_value` is hypergeometric, with Bonferroni's correction.

        See Also
        --------
        Scales.compare_attributes : Which scale follows each attribute.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> G = nx.barbell_graph(5, 0)
        >>> nx.set_node_attributes(G, {node: "north" if node < 5 else "south" for node in G}, "side")
        >>> nxm.multiscale_partitions(G, seed=0).best.traits()[["community", "value", "share", "overall_share"]]
           community  value  share  overall_share
        0          0  north    1.0            0.5
        1          1  south    1.0            0.5
        """
        from .tables import trait_table

        return trait_table(self._naming)

    def to_igraph(self) -> ig.VertexClustering:
        """The partition in igraph's type.

        Returns
        -------
        igraph.VertexClustering
            On the graph that was scanned if that is igraph's, else on a new graph whose vertex attribute ``name``
            holds the nodes. If those are 0 to n − 1 in any order, each is the vertex of that number.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0).best.to_igraph().sizes()
        [5, 5]
        """
        return self.source.clustering(self.membership, modularity_resolution(self.options.quality, self.resolution))

    def annotate(self, graph: GraphLike, name: str) -> None:
        """Write each node's community onto a graph, in place.

        Parameters
        ----------
        graph : networkx graph or igraph.Graph
            It must have the nodes that were scanned, in any order.
        name : str
            The node attribute to write. One of that name is replaced.

        Raises
        ------
        ValueError
            If the graph has other nodes.
        TypeError
            If this kind of graph has no node attributes.

        See Also
        --------
        Scales.annotate : Write all scales at once.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> G = nx.barbell_graph(5, 0)
        >>> nxm.multiscale_partitions(G, seed=0).best.annotate(G, "side")
        >>> G.nodes[9]
        {'side': 1}
        """
        adapted(graph).annotate(self.source, {name: self.membership})


@dataclass(frozen=True, eq=False, repr=False)
class Rejected(Partition):
    """A `Partition` that was a candidate for a scale and was turned down. `Scales.rejected` holds them.

    Attributes
    ----------
    reason : str
        Why it is no scale, in words.
    persistence, agreement, evidence, p_value
        As for a `Scale`.

    See Also
    --------
    Partition : Its other attributes, and its methods.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> triangles, *finer = nxm.multiscale_partitions(nx.barbell_graph(3, 0), seed=0).rejected
    >>> len(triangles), triangles.reason
    (2, 'does not beat chance')
    """

    persistence: float
    agreement: float
    evidence: float
    p_value: float | None
    reason: str

    def __repr__(self) -> str:
        return f"<{len(self):,} communities at resolution {self.resolution:.3g}: {self.reason}>"


def best_at(envelope: Sequence[Partition], resolution: float) -> Partition:
    covered = [(*one.interval, one) for one in envelope if one.interval]
    for low, high, partition in covered:
        if low <= resolution <= high:
            return partition
    raise ValueError(
        f"The scan covers resolutions {span((covered[0][0], covered[-1][1]))}, not {resolution!r}. "
        "Use stability_communities for others."
    )
