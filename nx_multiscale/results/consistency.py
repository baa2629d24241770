"""Check that the parts of a saved result fit together. Each function raises ValueError if they do not."""

from typing import Any

import numpy as np

from ..graphs.source import Source
from .partition import Partition
from .scale import Scale


def checked_source(source: Source) -> Source:
    network, n_nodes = source.network, len(source.nodes)
    _require(len(set(source.nodes)) == n_nodes and all(len(names) == n_nodes for names in source.namings), "nodes")
    ends_fit = all(_are_places(ends, network.n_links, n_nodes) for ends in (network.sources, network.targets))
    _require(ends_fit and np.isfinite(network.weights * source.unit).all(), "edges")
    _require(
        all(_are_places(one.codes + 1, n_nodes, len(one.values) + 1) for one in source.attributes.values()),
        "attributes",
    )
    return source


def checked_partition(partition: Partition) -> Partition:
    labels, n_nodes = partition.membership, len(partition.source.nodes)
    _require(_are_places(labels, n_nodes, n_nodes) and np.bincount(labels).all(), "communities")
    if isinstance(partition, Scale):
        arrays = partition.community_confidence, partition.community_persistence, partition.community_robust
        _require(all(array.shape == (len(partition),) for array in arrays), "measures")
        _require(partition.affinity.shape == (n_nodes, len(partition)), "affinities")
        partition.affinity.check_format()
    return partition


def checked_contents(contents: dict[str, Any]) -> dict[str, Any]:
    for index, among in ("best_index", "scales"), ("cut_index", "rejected"):
        _require(contents[index] is None or contents[index] in range(len(contents[among])), among)
    return contents


def _are_places(values: np.ndarray, length: int, bound: int) -> bool:
    return values.shape == (length,) and values.dtype.kind in "iu" and bool(((values >= 0) & (values < bound)).all())


def _require(holds: object, part: str) -> None:
    if not holds:
        raise ValueError(f"Its {part} do not fit the rest.")
