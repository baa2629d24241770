"""The partition at one resolution."""

import numpy as np

from _nx_multiscale.choices import OptimizerName

from ..graphs.distances import check_not_distances
from ..graphs.types import Communities, GraphLike, Weight
from ..quality.catalog import QualityLike, modularity_resolution
from ..scan import search_for
from .options import Seed, integer_seed, one_resolution, prepare


def stability_communities(
    G: GraphLike,
    time: float | None = None,
    *,
    resolution: float | None = None,
    quality: QualityLike = "modularity",
    optimizer: OptimizerName = "auto",
    weight: Weight = "weight",
    seed: Seed = None,
) -> Communities:
    """Find the communities at one resolution.

    By default this maximises modularity at resolution γ = 1/t, which has the same optima as the linearised
    stability at time t [1]_. A small graph gets the best of a few runs. Nothing tests whether the partition beats
    chance.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    time, resolution : float, optional
        The Markov time t or the resolution γ = 1/t; give at most one. By default both are 1. A longer time
        favours larger communities.
    quality : str, Stability or NullModel, default "modularity"
        What to optimise; `multiscale_partitions` lists the choices.
    optimizer : str, default "auto"
        How to optimise it; `multiscale_partitions` lists the choices.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one answer.

    Returns
    -------
    list of sets, or a VertexClustering for an igraph graph
        Largest community first. None spans two components.

    Raises
    ------
    ValueError
        If both `time` and `resolution` are given, or the optimiser cannot do this job.

    See Also
    --------
    multiscale_partitions : Find the resolutions that matter.

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale modularity in complex networks", WiOpt (2010).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.barbell_graph(3, 0)
    >>> [sorted(c) for c in nxm.stability_communities(G, seed=0)]
    [[0, 1, 2], [3, 4, 5]]
    >>> len(nxm.stability_communities(G, time=10, seed=0))
    1
    """
    resolution = one_resolution(resolution, time)
    source, on_graph = prepare(G, quality, weight)
    check_not_distances(source.network)
    on_graph.check(resolution)
    search = search_for(on_graph, optimizer, lowest=resolution)
    labels = search.best_effort(resolution, np.random.default_rng(integer_seed(seed)))
    return source.communities(labels, modularity_resolution(quality, resolution))
