"""The main job: the scales of a network."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from _nx_multiscale.choices import OptimizerName

from ..graphs.attributes import attributes_of
from ..graphs.distances import check_not_distances
from ..graphs.ingest import adapted
from ..graphs.types import Communities, GraphLike, Weight
from ..quality.catalog import QualityLike
from ..results.answer import answer
from ..results.options import Options
from ..results.scales import Scales
from .options import Range, Seed, chosen_weight, integer_seed, jobs, prepare, resolution_range, whole
from .pipeline import find_scales

_REWIRINGS = 99
_MAX_PER_DECADE = 1000


def multiscale_partitions(
    G: GraphLike,
    *,
    n_communities: int | None = None,
    quality: QualityLike = "modularity",
    resolution: Range = None,
    time: Range = None,
    scales_per_decade: int = 8,
    optimizer: OptimizerName = "auto",
    significance: bool | int = False,
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
    neighbors_key: str | None = None,
    obsp: str | None = None,
) -> Scales:
    """Find the communities of a network at every scale that matters.

    The quality is optimised across resolutions γ = 1/t, where t is the time of a random walk [1]_. A partition is
    reported as a scale if it explains the edges better than chance, and its communities last over a wider range of
    resolutions than the cuts of a lattice-like graph do. A large graph takes as long as about 35 runs of igraph's
    Leiden. Memory is in proportion to the graph.

    Parameters
    ----------
    G : networkx graph, igraph.Graph, adjacency matrix or AnnData
        The network, which is never changed. A matrix is SciPy's, NumPy's or a DataFrame. Parallel edges add up, and a
        self-loop of weight w adds 2w to an undirected node's strength.
    n_communities : int, optional
        Also find the best partition with exactly this many communities, as `Scales.requested`. The scales stay
        the same. Small components are not counted; see `multiscale_communities`.
    quality : str, Stability or NullModel, default "modularity"
        What to optimise: ``"modularity"`` (directed on a directed graph), ``"stability"`` for flows,
        ``"uniform"``, ``"self-loops"``, ``"signed"`` for negative weights, or ``"bipartite"``.
    resolution, time : (low, high), optional
        The range to scan, in either unit. By default it runs from the connected components to near singletons.
    scales_per_decade : int, default 8
        How many resolutions to try for each factor of ten, where the partition changes.
    optimizer : str, default "auto"
        ``"auto"`` is igraph's ``"louvain"`` where that can optimise the quality, else igraph's ``"leiden"``, else
        our compiled ``"numba"``, which is the fastest. ``"annealing"`` and ``"spectral"`` suit small graphs, and
        ``"leidenalg"`` is there to compare with.
    significance : bool or int, default False
        Also give each scale a p-value against this many rewired graphs (True: 99). Each costs a scan.
    weight : str or None, default "weight"
        The edge attribute that holds the weights; edges without it weigh 1. None ignores weights. For igraph, also
        a sequence in edge order.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one answer, for any `n_jobs`.
    n_jobs : int, optional
        The number of workers, or −1 for all cores. By default all cores, if the job is long enough to repay
        starting them.
    progress : bool, optional
        Whether to show a progress bar. By default on long jobs, in a terminal or notebook.
    neighbors_key, obsp : str, optional
        Which graph of an AnnData to use, as in scanpy: the `key_added` of ``sc.pp.neighbors``, or a key of `obsp`.

    Returns
    -------
    Scales
        A sequence of partitions, finest first. It is empty if the graph is noise or a continuum, and its
        `outcome` says which.

    Raises
    ------
    ValueError
        If an option is out of range, a weight is not a finite number or is negative under a quality that takes no
        such weights, or no resolution gives `n_communities`.
    TypeError
        If `G` is not a graph.

    See Also
    --------
    multiscale_communities : Only the best scale.
    stability_communities : The partition at one resolution of your choice.

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale modularity in complex networks", WiOpt (2010).

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)
    >>> [len(scale) for scale in scales]
    [64, 16, 4]
    """
    weight = chosen_weight(G, weight, neighbors_key, obsp)
    options = Options(
        quality=quality,
        resolution=resolution_range(resolution, time),
        scales_per_decade=whole("scales_per_decade", scales_per_decade, maximum=_MAX_PER_DECADE),
        optimizer=optimizer,
        significance=_REWIRINGS if significance is True else whole("significance", significance or 0, minimum=0),
        weight=list(weight) if isinstance(weight, list | Iterator | np.ndarray) else weight,  # the result keeps it
        seed=integer_seed(seed),
        n_communities=None if n_communities is None else whole("n_communities", n_communities),
    )
    source, on_graph = prepare(G, quality, options.weight)
    check_not_distances(source.network)
    if options.resolution:
        on_graph.check_range(*options.resolution)
    source = replace(source, attributes=attributes_of(adapted(G).node_attributes()))
    return find_scales(source, on_graph, options, jobs(n_jobs), progress)


def multiscale_communities(
    G: GraphLike,
    *,
    n_communities: int | None = None,
    quality: QualityLike = "modularity",
    resolution: Range = None,
    time: Range = None,
    scales_per_decade: int = 8,
    optimizer: OptimizerName = "auto",
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
    neighbors_key: str | None = None,
    obsp: str | None = None,
) -> Communities:
    """Find one partition, at the scale that the network supports best.

    This runs `multiscale_partitions`, and returns its best scale in the type that networkx or igraph would.

    Parameters
    ----------
    G : networkx graph, igraph.Graph, adjacency matrix or AnnData
        The network.
    n_communities : int, optional
        Return the best partition with exactly this many communities, whether or not it beats chance.
        Isolated nodes and small components (up to 30 nodes, and a quarter of the largest) come on top.
    quality : str, Stability or NullModel, default "modularity"
        What to optimise; `multiscale_partitions` lists the choices.
    resolution, time : (low, high), optional
        The range to scan, in either unit. By default it runs from the connected components to near singletons.
    scales_per_decade : int, default 8
        How many resolutions to try for each factor of ten, where the partition changes.
    optimizer : str, default "auto"
        How to optimise it; `multiscale_partitions` lists the choices.
    weight : str or None, default "weight"
        The edge attribute that holds the weights, or None to ignore them. For igraph, also a sequence.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one answer.
    n_jobs : int, optional
        The number of workers, or −1 for all cores. By default all cores, if the job is long enough to repay
        starting them.
    progress : bool, optional
        Whether to show a progress bar. By default on long jobs, in a terminal or notebook.
    neighbors_key, obsp : str, optional
        Which graph of an AnnData to use, as in scanpy: the `key_added` of ``sc.pp.neighbors``, or a key of `obsp`.

    Returns
    -------
    list of sets, or a VertexClustering for an igraph graph
        Largest community first.

    Raises
    ------
    ValueError
        If no resolution gives `n_communities`. The message names the nearest counts that exist.

    Warns
    -----
    NoScalesWarning
        If the graph has no scale. The result is then the most persistent cut of a continuum, such as a lattice,
        or the connected components if no partition beats chance.

    See Also
    --------
    multiscale_partitions : All the scales, with their grades.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> [sorted(c) for c in nxm.multiscale_communities(nx.barbell_graph(5, 0), seed=0)]
    [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]
    """
    scales = multiscale_partitions(
        G,
        n_communities=n_communities,
        quality=quality,
        resolution=resolution,
        time=time,
        scales_per_decade=scales_per_decade,
        optimizer=optimizer,
        weight=weight,
        seed=seed,
        n_jobs=n_jobs,
        progress=progress,
        neighbors_key=neighbors_key,
        obsp=obsp,
    )
    partition = answer(scales)
    return scales.communities(partition.membership, partition.resolution)
