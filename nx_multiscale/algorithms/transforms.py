"""Graphs whose plain modularity is another quality of the original."""

import numpy as np

from ..graphs.ingest import adapted, ingest
from ..graphs.network import Network
from ..graphs.types import GraphLike, Weight
from ..quality.kinds.stability import MarkovStability, Stability
from ..quality.resolution import proportional_loops, resolution_from_self_loops
from ..quality.walks import WalkName
from .options import positive

_FLOW_GRAPH_NODES = 3000


def add_self_loops(G: GraphLike, r: float, *, proportional: bool = True, weight: Weight = "weight") -> GraphLike:
    """Make a graph whose plain modularity has the optima of another resolution, by adding self-loops.

    Below, A is the adjacency matrix, k a node's strength and ⟨k⟩ the mean strength. A loop counts twice in A, so its
    weight is half of what is added there.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network, which must be undirected.
    r : float
        0 or more. It stands for the resolution γ = 1 + r/⟨k⟩.
    proportional : bool, default True
        Add r k_i/⟨k⟩ to A_ii, which gives Q'_r = (Q_γ + γ − 1)/γ and so the optima of modularity at γ [1]_.
        Otherwise add r to each, which gives Q_r [2]_.
    weight : str or None, default "weight"
        The edge attribute to read and to write. If it is not a name, the new graph uses ``"weight"``.

    Returns
    -------
    graph
        A new one of the same kind as `G`, with its node attributes. For a `GraphFile`, a networkx graph
        without them.

    Raises
    ------
    ValueError
        If `G` is directed.

    See Also
    --------
    self_loops_from_resolution : The r for a given resolution.
    self_loop_modularity : Q_r without a new graph.

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale modularity in complex networks", WiOpt (2010).
    .. [2] A. Arenas, A. Fernández and S. Gómez, "Analysis of the structure of complex networks at different
       resolution levels", New J. Phys. 10, 053039 (2008).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> nxm.add_self_loops(nx.cycle_graph(4), 3)[0][0]
    {'weight': 1.5}
    """
    r, source = positive("r", r, or_zero=True), ingest(G, weight)
    network = source.network
    if network.directed:
        raise ValueError("add_self_loops needs an undirected graph: only there do loops stand for a resolution.")
    if proportional:
        resolution = resolution_from_self_loops(r, source.mean_strength or 1.0)
        loops = proportional_loops(network.strength * source.unit, resolution)
    else:
        loops = np.full(network.n_nodes, r / 2)
    weighted = network.with_weights(network.weights * source.unit)
    return adapted(G).with_links(weighted.with_loops(loops), weight, keep_edge_data=True)


def flow_graph(
    G: GraphLike, time: float, *, walk: WalkName = "normalized", teleportation: float = 0.15, weight: Weight = "weight"
) -> GraphLike:
    """Make the graph X(t) of where random walkers go in a given time. Its modularity is the stability R(t) of G [1]_.

    It is dense, so the limit is 3,000 nodes.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    time : float
        The Markov time, 0 or more.
    walk : {"normalized", "combinatorial", "discrete", "directed"}, default "normalized"
        The kind of random walk; see `Stability`.
    teleportation : float, default 0.15
        The chance that a move is a jump to any node, for a walk that teleports.
    weight : str or None, default "weight"
        The edge attribute to read and to write. If it is not a name, the new graph uses ``"weight"``.

    Returns
    -------
    graph
        A new one of the same kind and total weight as `G`. It is directed if the walk teleports. For a
        `GraphFile`, a networkx graph.

    Raises
    ------
    ValueError
        If the graph is too large, or the walk is discrete and `time` is not a whole number.

    See Also
    --------
    stability : R(t) at any size, without this graph.

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale modularity in complex networks", WiOpt (2010).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G, halves = nx.barbell_graph(3, 0), [{0, 1, 2}, {3, 4, 5}]
    >>> round(nx.community.modularity(nxm.flow_graph(G, 2), halves) - nxm.stability(G, halves, 2), 12) == 0
    True
    """
    time, source = positive("time", time, or_zero=True), ingest(G, weight)
    n_nodes = source.network.n_nodes
    if n_nodes > _FLOW_GRAPH_NODES:
        raise ValueError(
            f"The flow graph is dense, so the limit is {_FLOW_GRAPH_NODES:,} nodes, and this graph has {n_nodes:,}. "
            "stability and quality='stability' work at any size without it."
        )
    quality = MarkovStability(source.network, Stability(walk, teleportation))
    quality.check_time(time)
    flow = quality.walk.flow(time) * source.network.total * source.unit
    directed = quality.walk.teleport is not None
    sources, targets = np.nonzero(flow > 0 if directed else np.triu(flow > 0))
    weights = flow[sources, targets] / np.where((sources == targets) & (not directed), 2, 1)
    return adapted(G).with_links(Network(n_nodes, sources, targets, weights, directed), weight, keep_edge_data=False)
