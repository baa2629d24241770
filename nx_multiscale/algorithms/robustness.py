"""The published robustness measures, and the distance that they rest on."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..graphs.ingest import Graph, Weight
from ..graphs.similarity import variation
from ..graphs.source import Partition, assignment, labels_in_order
from ..optimizers import choose_optimizer
from ..quality.catalog import QualityChoice, prepare
from ..quality.resolution import resolution_from_time
from ..results.robustness import Robustness
from ..results.scale import Scale
from ..scan.robustness import PERTURBATIONS, Protocol, measure
from ..scan.schedule import Job
from .options import Seed, integer_seed, jobs, positives, share, whole


def partition_robustness(
    G: Graph,
    times: Iterable[float],
    *,
    realizations: int = 10,
    orderings: int = 10,
    window: int = 5,
    noise: float = 0.1,
    perturbation: str = "weights",
    quality: QualityChoice = "modularity",
    optimizer: str = "auto",
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Robustness:
    """Measure how robust the optimal partition is at each time, exactly as Lambiotte (2010) defines it.

    Each measure is a mean variation of information divided by ln N, and a scale matters where all three
    are near 0. It costs ``realizations + orderings + 1`` optimisations for each time.

    Parameters
    ----------
    G, quality, optimizer, weight, seed, n_jobs, progress
        As in `multiscale_partitions`.
    times : iterable of float
        Markov times t = 1/γ.
    realizations : int
        K: `network` compares the optima of this many changed copies of the graph, all in one node order.
    orderings : int
        T: `algorithm` compares the optima of G in this many random node orders.
    window : int
        Δ: `quality` compares the optimum, in that one order, with those at this many longer times. The
        longest time has none, and is compared with those before it.
    noise : float
        How much the copies differ.
    perturbation : str
        ``"weights"`` changes each weight by up to the share `noise`. ``"links"`` moves that share of the
        edges at random, keeping degrees on average (Karrer, Levina and Newman 2008).

    Returns
    -------
    Robustness
        The arrays `network`, `algorithm`, `quality`, `n_communities`, `time` and `resolution`, in the order
        of `times`.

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
        raise ValueError(f"perturbation must be one of {list(PERTURBATIONS)}, not {perturbation!r}.")
    counts = whole("realizations", realizations, minimum=2), whole("orderings", orderings, minimum=2)
    window, noise = whole("window", window), share("noise", noise)
    _, objective = prepare(G, quality, weight)
    resolutions = resolution_from_time(grid).tolist()
    for resolution in resolutions:
        objective.check(resolution)
    job = Job(objective, choose_optimizer(optimizer, objective.form(min(resolutions)), objective.network.n_nodes))
    rng = np.random.default_rng(integer_seed(seed))
    copies, orders = (rng.integers(2**63, size=n).tolist() for n in counts)
    protocols = [Protocol(resolution, copies, orders, perturbation, noise) for resolution in resolutions]
    with job.workers(len(grid) * sum(counts), jobs(n_jobs), progress) as workers:
        return Robustness(*measure(workers, grid, protocols, window))


def variation_of_information(a: Partition, b: Partition, *, normalized: bool = True) -> float:
    """The distance H(a|b) + H(b|a) between two partitions of the same nodes (Meilă 2007).

    Parameters
    ----------
    a, b : partition
        Sets of nodes, a `Scale`, a mapping from node to label, a VertexClustering, or a sequence of labels
        for the nodes 0, 1, 2 and so on.
    normalized : bool
        Divide by ln N, for a value from 0 to 1. Otherwise it is in nats.

    Examples
    --------
    >>> variation_of_information([{0, 1}, {2, 3}], [{0, 1, 2, 3}])
    0.5
    """
    # A Scale knows its node order, so labels in that order can be compared with it.
    order = next((p.source.nodes for p in (a, b) if isinstance(p, Scale)), None)
    first, second = assignment(a, order), assignment(b, order)
    nodes = list(first)
    return variation(labels_in_order(first, nodes), labels_in_order(second, nodes), normalized=normalized)
