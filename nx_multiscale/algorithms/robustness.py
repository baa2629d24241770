"""The published robustness measures, and the distance that they rest on."""

from collections.abc import Iterable

import numpy as np

from _nx_multiscale.choices import OptimizerName

from ..graphs.assignment import labels_of_both
from ..graphs.similarity import variation
from ..graphs.types import GraphLike, PartitionLike, Weight
from ..plumbing.messages import invalid
from ..quality.catalog import QualityLike
from ..quality.resolution import resolution_from_time
from ..results.robustness import Robustness
from ..scan import search_for
from .curves import PERTURBATIONS, Experiment, Perturbation, measure
from .options import Seed, integer_seed, jobs, positives, prepare, share, whole


def partition_robustness(
    G: GraphLike,
    times: Iterable[float],
    *,
    realizations: int = 10,
    orderings: int = 10,
    window: int = 5,
    noise: float = 0.1,
    perturbation: Perturbation = "weights",
    quality: QualityLike = "modularity",
    optimizer: OptimizerName = "auto",
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Robustness:
    """Measure how robust the optimal partition is at each time, exactly as Lambiotte [1]_ defines it.

    Each measure is a mean variation of information divided by ln N, for N nodes, and a scale matters where all
    three are near 0. It costs ``realizations + orderings + 1`` optimisations for each time.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    times : iterable of float
        Markov times t = 1/γ.
    realizations : int, default 10
        K: `network` compares the optima of this many changed copies of the graph, all in one node order.
    orderings : int, default 10
        T: `algorithm` compares the optima of G in this many random node orders.
    window : int, default 5
        Δ: `quality` compares the optimum, in that one order, with those at this many longer times. The
        longest time has none, and is compared with those before it.
    noise : float, default 0.1
        How much the copies differ, from 0 up to but not including 1.
    perturbation : {"weights", "links"}, default "weights"
        ``"weights"`` changes each weight by up to the share `noise`. ``"links"`` moves that share of the
        edges at random, keeping degrees on average [2]_.
    quality : str, Stability or NullModel, default "modularity"
        What to optimise; `multiscale_partitions` lists the choices.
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

    Returns
    -------
    Robustness
        The arrays `network`, `algorithm`, `quality`, `n_communities`, `time` and `resolution`, in the order
        of `times`.

    Raises
    ------
    ValueError
        If `times` is empty, or an option is out of range.

    See Also
    --------
    multiscale_partitions : Estimates these curves at no further cost, and chooses the scales.

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale modularity in complex networks", WiOpt (2010).
    .. [2] B. Karrer, E. Levina and M. E. J. Newman, "Robustness of community structure in networks",
       Phys. Rev. E 77, 046119 (2008).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> curves = nxm.partition_robustness(nx.barbell_graph(5, 0), [1, 2, 4], seed=0)
    >>> curves.n_communities.tolist(), curves.network.tolist()
    ([2, 2, 2], [0.0, 0.0, 0.0])
    """
    grid = positives("times", times)
    if not len(grid):
        raise ValueError("times is empty; give at least one Markov time.")
    if perturbation not in PERTURBATIONS:
        raise invalid("perturbation", f"one of {list(PERTURBATIONS)}", perturbation)
    counts = whole("realizations", realizations, minimum=2), whole("orderings", orderings, minimum=2)
    window, noise = whole("window", window), share("noise", noise)
    _, on_graph = prepare(G, quality, weight)
    resolutions = resolution_from_time(grid).tolist()
    for resolution in resolutions:
        on_graph.check(resolution)
    search = search_for(on_graph, optimizer, lowest=min(resolutions))
    rng = np.random.default_rng(integer_seed(seed))
    copies, orders = (rng.integers(2**63, size=n).tolist() for n in counts)
    experiments = [Experiment(resolution, copies, orders, perturbation, noise) for resolution in resolutions]
    with search.workers(len(grid) * sum(counts), jobs(n_jobs), progress) as workers:
        return measure(workers, grid, experiments, window)


def variation_of_information(a: PartitionLike, b: PartitionLike, *, normalized: bool = True) -> float:
    """The distance H(a|b) + H(b|a) between two partitions of the same nodes [1]_.

    H(a|b) is the entropy of a node's community in `a`, once its community in `b` is known.

    Parameters
    ----------
    a, b : partition
        Sets of nodes, a `Partition`, a mapping or Series from node to label, a VertexClustering, or a sequence of
        labels. A sequence belongs to the nodes 0, 1, 2 and so on, or follows the node order of the other if that is
        a `Partition`.
    normalized : bool, default True
        Divide by ln N, for N nodes, which gives a value from 0 to 1. Otherwise it is in nats.

    Returns
    -------
    float
        0 if the partitions are equal.

    Raises
    ------
    NotAPartition
        If the two have other nodes, or one holds a node twice.

    See Also
    --------
    compare_partitions : Place partitions against a whole scan.

    References
    ----------
    .. [1] M. Meilă, "Comparing clusterings: an information based distance", J. Multivar. Anal. 98, 873 (2007).

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.variation_of_information([{0, 1}, {2, 3}], [{0, 1, 2, 3}])
    0.5
    """
    return variation(*labels_of_both(a, b), normalized=normalized)
