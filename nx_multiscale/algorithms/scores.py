"""Score a given partition under each quality function."""

from collections.abc import Hashable, Iterable
from typing import overload

import numpy as np

from ..graphs.assignment import labels_of
from ..graphs.ingest import ingest
from ..graphs.labels import Floats
from ..graphs.types import GraphLike, PartitionLike, Weight
from ..plumbing.messages import invalid
from ..quality.catalog import QualityLike
from ..quality.kinds.bipartite import Bipartite
from ..quality.kinds.self_loops import SelfLoops
from ..quality.kinds.stability import MarkovStability, Stability
from ..quality.resolution import resolution_from_self_loops
from ..quality.walks import WalkName
from .options import finite, one_resolution, positive, positives, prepare


@overload
def stability(
    G: GraphLike,
    communities: PartitionLike,
    time: float = ...,
    *,
    linearized: bool = ...,
    walk: WalkName = ...,
    teleportation: float = ...,
    weight: Weight = ...,
) -> float: ...
@overload
def stability(
    G: GraphLike,
    communities: PartitionLike,
    time: Iterable[float],
    *,
    linearized: bool = ...,
    walk: WalkName = ...,
    teleportation: float = ...,
    weight: Weight = ...,
) -> Floats: ...
def stability(
    G: GraphLike,
    communities: PartitionLike,
    time: float | Iterable[float] = 1,
    *,
    linearized: bool = False,
    walk: WalkName = "normalized",
    teleportation: float = 0.15,
    weight: Weight = "weight",
) -> float | Floats:
    """The Markov stability R(t) of a partition [1]_, exactly and without any matrix of all pairs.

    R(t) is the chance that a random walker is in the same community at times 0 and t, less the chance that
    two independent walkers are. It takes about √t sparse products for each community.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    time : float or iterable of float, default 1
        The Markov time, 0 or more, or several.
    linearized : bool, default False
        Give the first order in t. For the normalised walk on an undirected graph that is (1 − t) R(0) + t Q,
        with Q the modularity.
    walk : {"normalized", "combinatorial", "discrete", "directed"}, default "normalized"
        The kind of random walk; see `Stability`.
    teleportation : float, default 0.15
        The chance that a move is a jump to any node, for a walk that teleports.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float or array
        R(t), as an array if `time` holds several.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.
    ValueError
        If the walk is discrete and a time is not a whole number.

    See Also
    --------
    flow_graph : The graph whose modularity this is.
    stability_communities : The partition that maximises it.

    References
    ----------
    .. [1] J.-C. Delvenne, S. N. Yaliraki and M. Barahona, "Stability of graph communities across time scales",
       PNAS 107, 12755 (2010).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G, halves = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
    >>> round(nxm.stability(G, halves, time=0), 9)
    0.5
    >>> round(nxm.stability(G, halves, linearized=True) * 14, 9)  # the modularity is 5/14
    5.0
    """
    options, times = Stability(walk, teleportation), positives("time", time, or_zero=True)
    source = ingest(G, weight)
    labels = labels_of(communities, source)
    if not source.network.n_links:
        values = np.zeros(len(times))
    elif linearized:
        values = MarkovStability(source.network, options).walk.linearized(labels, times)
    else:
        values = MarkovStability(source.network, options).exact(labels, times)
    return values if np.iterable(time) else float(values[0])


def partition_score(
    G: GraphLike,
    communities: PartitionLike,
    *,
    quality: QualityLike = "modularity",
    resolution: float | None = None,
    time: float | None = None,
    weight: Weight = "weight",
) -> float:
    """Score a partition under any quality that `multiscale_partitions` takes.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    quality : str, Stability or NullModel, default "modularity"
        What to measure; `multiscale_partitions` lists the choices.
    resolution, time : float, optional
        The Markov time t or the resolution γ = 1/t; give at most one. By default both are 1. A longer time
        favours larger communities.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The score; 0 for a graph without edges.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.

    See Also
    --------
    stability, uniform_modularity, signed_modularity, self_loop_modularity, bipartite_modularity

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> round(nxm.partition_score(nx.barbell_graph(3, 0), [0, 0, 0, 1, 1, 1], resolution=2) * 7, 9)
    -1.0
    """
    resolution = one_resolution(resolution, time)
    source, on_graph = prepare(G, quality, weight)
    labels = labels_of(communities, source)
    return on_graph.score(labels, resolution) if source.network.n_links else 0.0


def uniform_modularity(
    G: GraphLike, communities: PartitionLike, *, resolution: float = 1, weight: Weight = "weight"
) -> float:
    """Modularity against the null model in which all pairs of nodes are alike.

    Every pair expects the weight 2m/N², where 2m is the sum of the adjacency matrix and N the number of nodes.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    resolution : float, default 1
        γ. Higher values favour smaller communities.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The score; 0 for a graph without edges.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.

    See Also
    --------
    partition_score : The score under any quality.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G, halves = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
    >>> round(nxm.uniform_modularity(G, halves), 4)  # 6/7 − 1/2
    0.3571
    """
    return partition_score(G, communities, quality="uniform", resolution=resolution, weight=weight)


def signed_modularity(
    G: GraphLike, communities: PartitionLike, *, resolution: float = 1, weight: Weight = "weight"
) -> float:
    """Modularity for a graph with negative weights, which belong between communities [1]_.

    It is (m⁺ Q⁺ − m⁻ Q⁻)/(m⁺ + m⁻), where m⁺ and Q⁺ are the total weight and the modularity of the positive edges,
    and m⁻ and Q⁻ those of the negative edges without their sign.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    resolution : float, default 1
        γ. Higher values favour smaller communities.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The score; 0 for a graph without edges.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.

    See Also
    --------
    partition_score : The score under any quality.

    References
    ----------
    .. [1] S. Gómez, P. Jensen and A. Arenas, "Analysis of community structure in networks of correlated data",
       Phys. Rev. E 80, 016114 (2009).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G, halves = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
    >>> G[2][3]["weight"] = -1
    >>> round(nxm.signed_modularity(G, halves), 9)  # (6 × 1/2 + 1 × 1/2) / 7
    0.5
    """
    return partition_score(G, communities, quality="signed", resolution=resolution, weight=weight)


def self_loop_modularity(G: GraphLike, communities: PartitionLike, r: float, *, weight: Weight = "weight") -> float:
    """Q_r, the modularity after adding r to every diagonal entry of the adjacency matrix [1]_.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    r : float
        In the graph's units of weight. Higher values favour smaller communities. It may be negative, down to
        but not including minus the mean strength.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The score; 0 for a graph without edges.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.
    ValueError
        If `r` is too low.

    See Also
    --------
    add_self_loops : The graph with those loops.
    resolution_from_self_loops : The resolution that `r` stands for.

    References
    ----------
    .. [1] A. Arenas, A. Fernández and S. Gómez, "Analysis of the structure of complex networks at different
       resolution levels", New J. Phys. 10, 053039 (2008).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G, halves = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
    >>> round(nxm.self_loop_modularity(G, halves, r=1), 9)  # 18/20 − 1/2
    0.4
    """
    source = ingest(G, weight)
    labels = labels_of(communities, source)
    if not source.network.n_links:
        return 0.0
    resolution = resolution_from_self_loops(finite("r", r), source.mean_strength)
    if resolution <= 0:
        raise invalid("r", f"above minus the mean strength, {-source.mean_strength:g}", r)
    return SelfLoops(source.network).score(labels, resolution)


def bipartite_modularity(
    G: GraphLike,
    communities: PartitionLike,
    nodes: Iterable[Hashable] | None = None,
    *,
    resolution: float = 1,
    weight: Weight = "weight",
) -> float:
    """Modularity for a two-mode graph, with a null model that joins only nodes of opposite sides [1]_.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping or Series from node to label, a VertexClustering, or labels in node order.
    nodes : iterable, optional
        The nodes of one side. By default the sides are found; they matter only if a community spans components.
    resolution : float, default 1
        γ. Higher values favour smaller communities.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The score; 0 for a graph without edges.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.
    ValueError
        If an edge joins two nodes of the same side.

    See Also
    --------
    partition_score : The score under any quality.

    References
    ----------
    .. [1] M. J. Barber, "Modularity and community detection in bipartite networks", Phys. Rev. E 76, 066102 (2007).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> round(nxm.bipartite_modularity(nx.path_graph(4), [{0, 1}, {2, 3}]), 4)  # 2/3 − 4/9
    0.2222
    """
    source, side = ingest(G, weight), None if nodes is None else set(nodes)
    first_side = None if side is None else np.array([node in side for node in source.nodes], dtype=bool)
    return Bipartite(source.network, first_side).score(
        labels_of(communities, source), positive("resolution", resolution)
    )
