"""The result of a scan."""

from __future__ import annotations

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal, overload

import networkx as nx
import numpy as np

from ..graphs.assignment import labels_of
from ..graphs.ingest import adapted
from ..graphs.labels import Labels, nested_in, overlaps, plurality
from ..graphs.source import Source
from ..graphs.types import Communities, GraphLike, PartitionLike, Positions
from ..quality.catalog import modularity_resolution
from . import saved, summary
from .advice import advice
from .details import details
from .options import Options
from .partition import Partition, Rejected, best_at
from .robustness import Robustness
from .scale import Family, Scale

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, repr=False)
class Scales(Sequence[Scale]):
    """The scales of a network, finest first, with the scan that found them. It may be empty.

    `multiscale_partitions` and `load` return one. Printed, it shows a table of its scales.

    Attributes
    ----------
    best : Scale or None
        The scale of highest standing.
    outcome : {"scales", "continuum", "chance"}
        An empty result is a continuum if some partitions beat chance but none stands out, and chance otherwise.
    cut : Rejected or None
        Of a continuum, the partition whose communities last best.
    requested : Partition or None
        The best partition with `n_communities`, if that option was given.
    nodes : list
        The node order of every `membership` and `confidence`.
    envelope : tuple of Partition
        The best partition found at each resolution, from low to high.
    rejected : tuple of Rejected
        The candidates that were turned down, from coarse to fine.
    robustness : Robustness
        The three robustness curves, as estimated from the scan's own runs.
    options : Options
        What repeats this result.
    attributes : pandas.DataFrame
        The nodes' attributes, from the graph as it was scanned and from `with_attributes`.
    versions : tuple of str
        The packages that found it, with their versions. Empty for a result saved in format 4 or earlier.
    n_small_components : int
        How many components were too small to divide; each is one community at every scale.

    See Also
    --------
    Scale, Partition, Rejected

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)
    >>> scales.outcome, [len(scale) for scale in scales]
    ('scales', [64, 16, 4])
    """

    source: Source
    options: Options
    scales: tuple[Scale, ...]
    envelope: tuple[Partition, ...]
    rejected: tuple[Rejected, ...]
    robustness: Robustness
    best_index: int | None = None  # in `scales`
    cut_index: int | None = None  # in `rejected`
    requested: Partition | None = None
    versions: tuple[str, ...] = ()  # of the packages that found it

    def __post_init__(self) -> None:
        memberships = tuple(scale.membership for scale in self.scales)
        families = (Family(memberships, self.best_index or 0, index) for index in range(len(memberships)))
        related = tuple(replace(scale, family=family) for scale, family in zip(self.scales, families, strict=True))
        object.__setattr__(self, "scales", related)

    def __len__(self) -> int:
        return len(self.scales)

    @overload
    def __getitem__(self, index: int) -> Scale: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Scale, ...]: ...
    def __getitem__(self, index: int | slice) -> Scale | tuple[Scale, ...]:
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
        """The scale of highest standing, if there is any scale."""
        return None if self.best_index is None else self.scales[self.best_index]

    @property
    def cut(self) -> Rejected | None:
        """The partition whose communities last best, if the graph is a continuum."""
        return None if self.cut_index is None else self.rejected[self.cut_index]

    @property
    def outcome(self) -> Literal["scales", "continuum", "chance"]:
        """Whether the graph has scales, is a continuum, or has nothing that beats chance."""
        return "scales" if self.scales else "continuum" if self.cut else "chance"

    @property
    def nodes(self) -> list[Hashable]:
        """The nodes, in the order of every `membership`."""
        return list(self.source.nodes)

    @property
    def n_small_components(self) -> int:
        """How many components were too small to divide."""
        return self.source.core.n_small

    @property
    def memberships(self) -> dict[str, Labels]:
        """Each scale's membership, under the name that it has as a column or an attribute."""
        return {_column(index): scale.membership for index, scale in enumerate(self)}

    @property
    def attributes(self) -> pd.DataFrame:
        """A copy of the nodes' attributes, with a row for each node."""
        from .tables import attribute_table  # pandas is slow to import

        return attribute_table(self.source)

    def with_attributes(
        self, table: pd.DataFrame | pd.Series | Mapping[Any, Any] | None = None, *, only: Iterable[str] | None = None
    ) -> Scales:
        """The same result with more attributes of the nodes, or fewer. They name its communities.

        Parameters
        ----------
        table : DataFrame, Series or dict of columns, optional
            A row for each node, in any order, with the nodes as its index or in a column. A dict's columns are
            dicts by node, or lists in node order. A column replaces an attribute of the same name.
        only : list of str, optional
            Keep these attributes and no others; an empty list drops all. A two-mode graph's ``bipartite`` stays.

        Returns
        -------
        Scales
            A new result. This one is unchanged.

        Raises
        ------
        ValueError
            If the table names no node, has rows that disagree about one, or `only` names no attribute.

        Warns
        -----
        UserWarning
            If some ids match no node, or some nodes have no row.

        See Also
        --------
        read_nodes : Read such a table from a file.

        Examples
        --------
        >>> import networkx as nx, pandas as pd, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> scales.with_attributes(pd.DataFrame({"side": ["north"] * 5 + ["south"] * 5})).best.names
        ['north (100%): 0, 1, 2', 'south (100%): 5, 6, 7']
        """
        from .attaching import with_attributes

        return with_attributes(self, table, only)

    def compare_attributes(self) -> pd.DataFrame:
        """Say which scale follows each attribute of the nodes most closely.

        Returns
        -------
        pandas.DataFrame
            A row for each attribute. ``scale_0``, ``scale_1`` and so on hold its adjusted mutual information with
            each scale, which is 1 if they are the same and about 0 by chance. `closest_scale` is the one with most,
            and missing if none reaches 0.05 and stands clear of chance.

        See Also
        --------
        Partition.traits : The values that mark out each community.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)  # 64 groups in 16 in 4
        >>> named = scales.with_attributes({"quarter": [node // 160 for node in scales.nodes]}, only=["quarter"])
        >>> int(named.compare_attributes().loc["quarter", "closest_scale"])
        2
        """
        from .tables import likeness_table

        return likeness_table(self.source, self.memberships)

    def at(self, resolution: float) -> Communities:
        """The best partition that the scan found for a resolution, whether or not it is a scale.

        Parameters
        ----------
        resolution : float
            γ. Higher values give smaller communities.

        Returns
        -------
        list of sets, or a VertexClustering for an igraph graph
            Largest community first.

        Raises
        ------
        ValueError
            If the scan did not cover that resolution.

        See Also
        --------
        stability_communities : Optimise afresh at any resolution.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> len(scales.at(0.01)), len(scales.at(1)), len(scales.at(100))
        (1, 2, 10)
        """
        return self.communities(best_at(self.envelope, resolution).membership, resolution)

    def communities(self, membership: PartitionLike, resolution: float = 1.0) -> Communities:
        """Turn a membership array into the type that goes with the scanned graph.

        Parameters
        ----------
        membership : array of int
            Each node's community, in the order of `nodes`. A Series is matched by its index.
        resolution : float, default 1
            The resolution at which a `VertexClustering` gives its modularity.

        Returns
        -------
        list of sets, or a VertexClustering for an igraph graph
            Largest community first.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> [sorted(community) for community in scales.communities(scales.best.membership)]
        [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]
        """
        labels = labels_of(membership, self.source)
        return self.source.communities(labels, modularity_resolution(self.options.quality, resolution))

    def nestedness(self, finer: int, coarser: int) -> float:
        """How nearly the communities of one scale lie within those of another.

        Parameters
        ----------
        finer, coarser : int
            The indices of two scales.

        Returns
        -------
        float
            The share of the nodes that lie in the same coarser community as most of their finer community does.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)  # 64 groups in 16 in 4
        >>> scales.nestedness(1, 2)
        1.0
        """
        fine, coarse = self[finer].membership, self[coarser].membership
        return float(np.mean(plurality(fine, coarse)[fine] == coarse))

    def flows(self) -> nx.DiGraph:
        """Which community flows into which at the next coarser scale.

        Returns
        -------
        networkx.DiGraph
            Its nodes are ``(scale, community)``, each with a ``size``. An edge's ``weight`` counts the nodes that
            the two have in common, and ``share`` is their part of the finer one. The graph attribute
            ``nestedness`` lists that of each scale in the next.

        See Also
        --------
        plot_flows : The same as a picture.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)  # 64 groups in 16 in 4
        >>> list(scales.flows()[1, 0].values())  # community 0 of scale 1 goes whole into one of scale 2
        [{'weight': 40, 'share': 1.0}]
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
        """The scales made strictly nested: each community joins, whole, the one that holds most of it.

        Returns
        -------
        list
            A partition for each scale, finest first: a list of sets, or a VertexClustering for an igraph graph.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)  # 64 groups in 16 in 4
        >>> [len(level) for level in scales.hierarchy()]
        [64, 16, 4]
        """
        levels = accumulate((scale.membership for scale in self), nested_in)
        return [self.communities(labels, scale.resolution) for labels, scale in zip(levels, self, strict=True)]

    def table(self) -> pd.DataFrame:
        """Describe each community of each scale.

        Returns
        -------
        pandas.DataFrame
            Indexed by `scale` and `community`, with the columns of `Scale.table`; `best`, which marks the best
            scale; and `parent`, the community of the next coarser scale that holds most of its nodes.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> table = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0).table()  # 64 groups in 16 in 4
        >>> table.loc[2, "size"].tolist()
        [160, 160, 160, 160]
        """
        from .tables import all_communities

        return all_communities(self)

    def to_pandas(self, *, details: bool = False) -> pd.DataFrame:
        """Each node's community at each scale.

        Parameters
        ----------
        details : bool, default False
            Add the best scale, as ``best_scale``, ``best_community``, ``best_name`` and ``best_confidence``; and for
            each scale the community's name and the node's confidence, as ``name_at_0``, ``confidence_at_0`` and so on.

        Returns
        -------
        pandas.DataFrame
            A row for each node, and the columns ``scale_0``, ``scale_1`` and so on.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> scales.to_pandas()["scale_0"].tolist()
        [0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
        """
        from .tables import detailed_memberships, membership_table

        return detailed_memberships(self) if details else membership_table(self.source, self.memberships)

    def ties(self) -> pd.DataFrame:
        """Describe each edge by the scale at which its ends come together.

        Returns
        -------
        pandas.DataFrame
            A row for each edge: `source`, `target` and `weight`; the finest `scale` that joins its ends, which is
            missing if none does; and `overlap`, the share of the ends' other neighbours that they have in common.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> ties = scales.ties()
        >>> ties.loc[ties["scale"].isna(), ["source", "target"]].to_numpy().tolist()  # the bridge
        [[4, 5]]
        """
        from .tables import tie_table

        return tie_table(self.source, [scale.membership for scale in self])

    def annotate(self, graph: GraphLike) -> None:
        """Write each node's communities onto a graph, as the attributes ``scale_0``, ``scale_1`` and so on.

        Parameters
        ----------
        graph : networkx graph, igraph.Graph or AnnData
            It must have the nodes that were scanned, in any order. It is changed in place, and loses the scales
            that an earlier result wrote. An AnnData also gets the best scale as ``obs["multiscale"]``, its
            confidence as ``obs["multiscale_confidence"]``, and the options and measures in ``uns["multiscale"]``.

        Raises
        ------
        ValueError
            If the graph has other nodes.
        TypeError
            If this kind of graph has no node attributes.

        See Also
        --------
        Partition.annotate : Write one partition, under a name of your own.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> G = nx.barbell_graph(5, 0)
        >>> nxm.multiscale_partitions(G, seed=0).annotate(G)
        >>> G.nodes[9]
        {'scale_0': 1}
        """
        adapter, index = adapted(graph), len(self)
        adapter.annotate(self.source, self.memberships, details(self) if adapter.keeps_details else None)
        while adapter.drop_attribute(_column(index)):  # an earlier result had more scales
            index += 1

    def plot(self) -> Figure:
        """Draw the number of communities and the robustness curves against resolution.

        Returns
        -------
        matplotlib.figure.Figure
            A new figure.

        Raises
        ------
        ImportError
            If Matplotlib is not installed.

        See Also
        --------
        plot_scan : The same, on a figure of your own.
        plot_overview : This and the other views.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> figure = scales.plot()
        """
        from ..plot import plot_scan

        return plot_scan(self)

    def report(self, path: str | os.PathLike[str], *, title: str | None = None, pos: Positions | None = None) -> None:
        """Write a page on which to explore the result: one HTML file, which opens with no network.

        It holds every node's name and attributes; `with_attributes` can leave attributes out.

        Parameters
        ----------
        path : str or path-like
            The file, which is written whole or not at all.
        title : str, optional
            The heading, such as the name of the network.
        pos : mapping, array, DataFrame or pair of attributes, optional
            Where to draw the nodes, as for `plot_graph`.

        Raises
        ------
        ImportError
            If Plotly or Jinja2 is not installed.

        Examples
        --------
        >>> import tempfile, networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     scales.report(f"{folder}/report.html", title="Two cliques")
        """
        from ..report import write_report

        write_report(self, path, title, pos)

    def advice(self) -> list[str]:
        """What to try next, if there is no scale.

        Returns
        -------
        list of str
            A sentence for each suggestion, the most promising first. Empty if there are scales.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> nxm.multiscale_partitions(nx.barbell_graph(3, 0), seed=0).advice()[-1]
        'For a partition all the same, which may be arbitrary, pass n_communities=2 or another count.'
        """
        return [] if self.scales else list(advice(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole result, with the graph's edges and its nodes' attributes, to one file.

        Parameters
        ----------
        path : str or path-like
            The file, which is written whole or not at all. The usual suffix is ``.npz``.

        Raises
        ------
        TypeError
            If a node is not a string, a number, bytes, or a tuple or frozenset of those.

        See Also
        --------
        load : Read it back.

        Examples
        --------
        >>> import networkx as nx, nx_multiscale as nxm
        >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     scales.save(f"{folder}/result.npz")
        """
        saved.write(path, **{field.name: getattr(self, field.name) for field in fields(self)})


def _column(index: int) -> str:
    return f"scale_{index}"


def load(path: str | os.PathLike[str]) -> Scales:
    """Read a result that `Scales.save` wrote, in this release or an earlier one. No code in the file is ever run.

    Parameters
    ----------
    path : str or path-like
        The file.

    Returns
    -------
    Scales
        The result, with the graph's edges and its nodes' attributes.

    Raises
    ------
    ValueError
        If the file is cut off, is not a saved result, or has a newer format than this release reads.

    See Also
    --------
    read_graph : Read a graph.

    Examples
    --------
    >>> import tempfile, networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     scales.save(f"{folder}/result.npz")
    ...     nxm.load(f"{folder}/result.npz") == scales
    True
    """
    return saved.read(path, Scales)
