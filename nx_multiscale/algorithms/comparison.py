"""Place partitions from anywhere against a scan."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any

import igraph as ig
import numpy as np

from ..graphs.assignment import labels_of
from ..graphs.labels import Floats, Labels, count
from ..graphs.similarity import variation
from ..graphs.types import PartitionLike
from ..quality.base import Quality
from ..quality.catalog import quality_on
from ..quality.resolution import middle
from ..results.scales import Scales

if TYPE_CHECKING:
    import pandas as pd

_MAX_CUTS = 200


def compare_partitions(
    scales: Scales, partitions: Iterable[PartitionLike] | Mapping[Any, PartitionLike] | ig.VertexDendrogram
) -> pd.DataFrame:
    """Say which scale each partition is nearest to, and at what resolution it does best.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    partitions : iterable of partitions, mapping from names to partitions, or igraph dendrogram
        Such as the levels of ``louvain_partitions``, the first cuts of ``girvan_newman``, or your own labels.
        Of a dendrogram with over 200 cuts, a selection is taken that thins out towards the leaves.

    Returns
    -------
    pandas.DataFrame
        A row for each partition. `nearest_scale` is an index into `scales`, and `distance` the normalised
        variation of information to it. At `resolution` the partition's quality comes closest to the best that
        the scan found. `shortfall` is the gap there, as a share of that best partition's lead over the
        singletons and the components: 0 for an optimum, negative if it beats all that the scan found.

    Raises
    ------
    NotAPartition
        If one of them does not hold every node exactly once.
    TypeError
        If `partitions` is a single partition.

    See Also
    --------
    variation_of_information : The distance between any two partitions.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.barbell_graph(5, 0)
    >>> scales = nxm.multiscale_partitions(G, seed=0)
    >>> table = nxm.compare_partitions(scales, {"sides": [0] * 5 + [1] * 5})
    >>> table[["nearest_scale", "distance", "shortfall"]]
           nearest_scale  distance  shortfall
    sides              0       0.0        0.0
    """
    import pandas as pd

    source, quality = scales.source, quality_on(scales.source, scales.options.quality)
    resolutions, best, lead = _benchmarks(scales, quality)

    def row(labels: Labels) -> dict[str, Any]:
        distances = [variation(labels, scale.membership) for scale in scales]
        curve = quality.curve(labels, resolutions.min(initial=1))
        shortfalls = ((best - curve(resolutions)) / lead).round(9) + 0.0
        return {
            "n_communities": count(labels),
            "nearest_scale": int(np.argmin(distances)) if distances else None,
            "distance": min(distances, default=np.nan),
            "resolution": resolutions[shortfalls.argmin()] if len(resolutions) else np.nan,
            "shortfall": shortfalls.min() if len(resolutions) else np.nan,
        }

    named = _named(partitions)
    return pd.DataFrame([row(labels_of(partition, source)) for partition in named.values()], index=list(named))


def _named(partitions: Any) -> Mapping[Hashable, PartitionLike]:
    if isinstance(partitions, ig.VertexDendrogram):
        n_nodes = partitions.as_clustering().n
        counts = np.arange(n_nodes - len(partitions.merges), n_nodes + 1)
        if len(counts) > _MAX_CUTS:
            counts = counts[np.unique(np.geomspace(1, len(counts), _MAX_CUTS).round().astype(int)) - 1]
        return {n: ig.community_to_membership(partitions.merges, n_nodes, n_nodes - n) for n in counts.tolist()}
    named = partitions if isinstance(partitions, Mapping) else dict(enumerate(partitions))
    if any(isinstance(one, Set | str) or not isinstance(one, Iterable) for one in named.values()):
        raise TypeError("compare_partitions takes several partitions; put a single one in a list.")
    return named


def _benchmarks(scales: Scales, quality: Quality) -> tuple[Floats, Floats, Floats]:
    """The middles and then the ends of the envelope's intervals, with the best quality and its lead at each."""
    bounded = [one for one in scales.envelope if one.interval and one.interval[0] > 0 and one.interval[1] < np.inf]
    points = np.array([[middle(*one.interval), *one.interval] for one in bounded if one.interval])
    points = quality.allowed(points.reshape(-1, 3))
    values = [quality.curve(one.membership, own.min())(own) for one, own in zip(bounded, points, strict=True)]
    resolutions, best = points.T.ravel(), np.reshape(values, (-1, 3)).T.ravel()
    trivial = quality.network.components, np.arange(quality.network.n_nodes)
    lead = best - np.max([quality.curve(labels, resolutions.min(initial=1))(resolutions) for labels in trivial], axis=0)
    matters = lead > 1e-9
    return resolutions[matters], best[matters], lead[matters]
