"""Walktrap and surprise, with the same inputs and results as everything else."""

from ..classic.surprise import most_surprising
from ..classic.walktrap import walktrap
from ..graphs.assignment import labels_of
from ..graphs.ingest import ingest
from ..graphs.labels import count
from ..graphs.types import Communities, GraphLike, PartitionLike, Weight
from ..quality import surprise as scores
from .options import Seed, integer_seed, whole

_WALKTRAP_NODES = 40_000


def walktrap_communities(
    G: GraphLike, *, steps: int = 4, n_communities: int | None = None, weight: Weight = "weight"
) -> Communities:
    """Merge the nodes from which short random walks look alike [1]_.

    Direction is ignored. Memory can grow with the square of the number of nodes, so the limit is 40,000.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    steps : int, default 4
        The length of the walks.
    n_communities : int, optional
        Where to stop merging; by default where modularity is highest.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    list of sets, or a VertexClustering for an igraph graph
        Largest community first.

    Raises
    ------
    ValueError
        If the graph is too large, or has more components than `n_communities`.

    See Also
    --------
    stability_communities : Communities from random walks, at any size.

    References
    ----------
    .. [1] P. Pons and M. Latapy, "Computing communities in large networks using random walks", ISCIS (2005).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> [sorted(c) for c in nxm.walktrap_communities(nx.barbell_graph(3, 0))]
    [[0, 1, 2], [3, 4, 5]]
    """
    source = ingest(G, weight)
    links = source.network.undirected()
    if links.n_nodes > _WALKTRAP_NODES:
        raise ValueError(
            f"Walktrap takes at most {_WALKTRAP_NODES:,} nodes, as its memory can grow with N², and this graph "
            f"has {links.n_nodes:,}. Use stability_communities(G, time, quality='stability')."
        )
    if n_communities is not None:  # components cannot merge
        whole("n_communities", n_communities, count(links.components), links.n_nodes)
    return source.communities(walktrap(links, whole("steps", steps), n_communities))


def surprise_communities(G: GraphLike, *, weight: Weight = "weight", seed: Seed = None) -> Communities:
    """Maximise asymptotic surprise [1]_ with leidenalg.

    Surprise favours small communities, and has no resolution to set. Self-loops are ignored.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one answer.

    Returns
    -------
    list of sets, or a VertexClustering for an igraph graph
        Largest community first.

    See Also
    --------
    surprise : The score.

    References
    ----------
    .. [1] V. A. Traag, R. Aldecoa and J.-C. Delvenne, "Detecting communities using asymptotical surprise",
       Phys. Rev. E 92, 022816 (2015).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> len(nxm.surprise_communities(nx.ring_of_cliques(30, 5), seed=0))
    30
    """
    source = ingest(G, weight)
    return source.communities(most_surprising(source.network.without_loops(), integer_seed(seed)))


def surprise(G: GraphLike, communities: PartitionLike, *, exact: bool = False, weight: Weight = "weight") -> float:
    """How unlikely it is that so much weight falls inside the communities.

    By default this is m D(q ‖ ⟨q⟩) [1]_, where m is the total weight, D the Kullback-Leibler divergence, and q and ⟨q⟩
    the shares of the weight and of the node pairs that lie inside communities. Self-loops are ignored.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : partition
        Sets of nodes, a mapping from node to label, a VertexClustering, or labels in node order.
    exact : bool, default False
        Give minus the log of the hypergeometric tail [2]_ instead, which counts linked pairs whatever they weigh.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.

    Returns
    -------
    float
        The surprise in nats, 0 or more.

    Raises
    ------
    NotAPartition
        If `communities` does not hold every node exactly once. It is networkx's class, and a `ValueError`.

    See Also
    --------
    surprise_communities : The partition that maximises it.

    References
    ----------
    .. [1] V. A. Traag, R. Aldecoa and J.-C. Delvenne, "Detecting communities using asymptotical surprise",
       Phys. Rev. E 92, 022816 (2015).
    .. [2] R. Aldecoa and I. Marín, "Deciphering network community structure by surprise", PLoS ONE 6, e24195 (2011).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> round(nxm.surprise(nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]), 3)  # 6 ln(15/7) + ln(5/21)
    3.138
    """
    source = ingest(G, weight)
    links, labels = source.network.without_loops(), labels_of(communities, source)
    return scores.exact(links, labels) if exact else scores.asymptotic(links, labels) * source.unit
