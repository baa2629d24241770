"""The main job: the scales of a network."""

from __future__ import annotations

import warnings

import numpy as np

from ..graphs.core import Core
from ..graphs.ingest import Graph, Weight
from ..graphs.labels import Labels
from ..graphs.source import Communities
from ..optimizers import choose_optimizer
from ..quality.catalog import QualityChoice, modularity_resolution, prepare
from ..results import summary
from ..results.scales import Options, Scales
from ..scan.counting import with_count
from ..scan.effort import TYPICAL_RUNS
from ..scan.schedule import Job, Scan
from ..scan.workers import Workers
from ..selection.choice import Choice, find_scales
from .assembly import assembled, nothing_to_scan
from .options import Seed, integer_seed, jobs, resolution_range, whole
from .significance import chance_evidence

_REWIRINGS = 99
_MAX_PER_DECADE = 1000

Range = tuple[float, float] | None


class NoScalesWarning(UserWarning):
    """The graph has no scale: it is a continuum, and a cut of it was returned, or noise, and its components were."""


def multiscale_partitions(
    G: Graph,
    *,
    quality: QualityChoice = "modularity",
    resolution: Range = None,
    time: Range = None,
    scales_per_decade: int = 8,
    optimizer: str = "auto",
    significance: bool | int = False,
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Scales:
    """Find the communities of a network at every scale that matters.

    The quality is optimised across resolutions γ = 1/t [1]_. A partition is reported if it explains the
    edges better than chance, and its communities last over a wider range of resolutions than the cuts of a
    continuum do. It costs 50 to 150 optimisations, the most on small graphs, and memory in proportion to the graph.

    Parameters
    ----------
    G : networkx graph, igraph.Graph, SciPy sparse matrix or NumPy array
        Parallel edges add up, and a self-loop of weight w adds 2w to an undirected node's strength.
    quality : str, Stability or NullModel
        ``"modularity"`` (directed on a directed graph), ``"stability"``, ``"uniform"``, ``"self-loops"``,
        ``"signed"`` or ``"bipartite"``.
    resolution, time : (low, high), optional
        The range to scan, in either unit. By default it runs from the components to near singletons.
    scales_per_decade : int
        How closely to scan where the partition changes.
    optimizer : str
        ``"auto"`` is igraph's Louvain where that can optimise the quality, else igraph's Leiden, else
        leidenalg. ``"numba"`` is the fastest. Also ``"louvain"``, ``"leiden"``, ``"leidenalg"``,
        ``"annealing"`` and ``"spectral"``.
    significance : bool or int
        Also give each scale a p-value against this many rewired graphs (True: 99). Each costs a scan.
    weight : str or None
        The edge attribute that holds the weights; edges without it weigh 1. For igraph, also a sequence.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one answer, for any `n_jobs`.
    n_jobs : int, optional
        The number of workers, or −1 for all cores. By default all cores, if the scan is long enough to
        repay starting them.
    progress : bool, optional
        Whether to show a progress bar. By default on long scans, in a terminal or notebook.

    Returns
    -------
    Scales
        A sequence of partitions, finest first. It is empty if the graph is noise or a continuum, and its
        `outcome` says which.

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nxm.sales_pardo_graph(seed=0), seed=0)
    >>> [len(scale) for scale in scales]
    [64, 16, 4]

    References
    ----------
    .. [1] R. Lambiotte, "Multi-scale Modularity in Complex Networks", WiOpt (2010).
    """
    rewirings = _REWIRINGS if significance is True else whole("significance", significance or 0, minimum=0)
    study = _Study(
        G, quality, resolution_range(resolution, time), scales_per_decade, optimizer, rewirings, weight, seed
    )
    return study.scales(jobs(n_jobs), progress)


def multiscale_communities(
    G: Graph,
    *,
    n_communities: int | None = None,
    quality: QualityChoice = "modularity",
    resolution: Range = None,
    time: Range = None,
    scales_per_decade: int = 8,
    optimizer: str = "auto",
    weight: Weight = "weight",
    seed: Seed = None,
    n_jobs: int | None = None,
    progress: bool | None = None,
) -> Communities:
    """Find one partition, at the scale that the network supports best.

    The options are those of `multiscale_partitions`.

    Parameters
    ----------
    n_communities : int, optional
        Return the best partition with exactly this many communities, whether or not it beats chance.
        Isolated nodes and small components (up to 30 nodes, and a quarter of the largest) come on top.

    Returns
    -------
    list of sets, or a VertexClustering for an igraph graph
        Largest community first.

    Warns
    -----
    NoScalesWarning
        If the graph has no scale. The result is then the most persistent cut of a continuum, such as a lattice,
        or the connected components if no partition beats chance.

    Raises
    ------
    ValueError
        If no resolution gives `n_communities`. The message names the nearest counts that exist.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> [sorted(c) for c in nxm.multiscale_communities(nx.barbell_graph(5, 0), seed=0)]
    [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]
    """
    wanted = None if n_communities is None else whole("n_communities", n_communities)
    study = _Study(G, quality, resolution_range(resolution, time), scales_per_decade, optimizer, 0, weight, seed)
    if wanted is not None:
        labels, found_at = study.with_count(wanted, jobs(n_jobs), progress)
        return study.source.communities(labels, modularity_resolution(quality, found_at))
    scales = study.scales(jobs(n_jobs), progress)
    if scales.best is not None:
        return scales.communities(scales.best.membership, scales.best.resolution)
    instead = (
        "its most persistent cut, whose borders are largely arbitrary"
        if scales.cut
        else "the connected components; pass n_communities to get a partition all the same"
    )
    warnings.warn(f"No scales in this graph: {summary.why_empty(scales)}. Returning {instead}.", NoScalesWarning, 2)
    if scales.cut:
        return scales.communities(scales.cut.membership, scales.cut.resolution)
    return scales.communities(study.source.network.components)


class _Study:
    """A graph with checked options, ready to be scanned."""

    def __init__(
        self,
        graph: Graph,
        choice: QualityChoice,
        bounds: Range,
        per_decade: int,
        optimizer: str,
        rewirings: int,
        weight: Weight,
        seed: Seed,
    ) -> None:
        per_decade = whole("scales_per_decade", per_decade, maximum=_MAX_PER_DECADE)
        self.source, quality = prepare(graph, choice, weight)
        if bounds:
            quality.check_range(*bounds)
        self.core = Core(quality.network)
        quality = quality.restricted(self.core.nodes)
        optimize = choose_optimizer(optimizer, quality.form(bounds[0] if bounds else 0), quality.network.n_nodes)
        self.job = Job(quality, optimize)
        self.options = Options(choice, bounds, per_decade, optimize.name, rewirings, weight, integer_seed(seed))

    def scales(self, n_jobs: int | None, progress: bool | None) -> Scales:
        if not self.core.nodes.any():
            return nothing_to_scan(self.source, self.options, self.core)
        with self._workers(n_jobs, progress) as workers:
            scan, choice = self._searched(workers)
            by_chance = chance_evidence(scan, self.options.significance)
        return assembled(self.source, self.options, self.core, scan.pool, choice, by_chance)

    def with_count(self, wanted: int, n_jobs: int | None, progress: bool | None) -> tuple[Labels, float]:
        n_nodes = self.source.network.n_nodes
        if wanted > n_nodes:
            raise ValueError(f"n_communities={wanted} is more than the graph's {n_nodes} nodes.")
        if not self.core.nodes.any():
            if wanted < n_nodes:
                raise ValueError(f"No edge joins two nodes, so the only count is n_communities={n_nodes}.")
            return np.arange(n_nodes), 1.0
        with self._workers(n_jobs, progress) as workers:
            scan, choice = self._searched(workers)
            reported = {scale.n_communities: (scale.labels, scale.resolution) for scale in choice.scales}
            labels, resolution = reported.get(wanted) or with_count(scan, wanted, self.core.n_small, reported)
        return self.core.expanded(labels), resolution

    def _workers(self, n_jobs: int | None, progress: bool | None) -> Workers[Job]:
        return self.job.workers(TYPICAL_RUNS * (1 + self.options.significance), n_jobs, progress)

    def _searched(self, workers: Workers[Job]) -> tuple[Scan, Choice]:
        scan = Scan(self.job, workers, self.options.seed, self.options.resolution, self.options.scales_per_decade)
        return scan, find_scales(scan)
