"""Check a caller's partition, in any of its usual forms, and turn it into labels."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import igraph as ig
import networkx as nx
import numpy as np

from .ingest import adapted, ingest
from .labels import Labels
from .matching import as_text
from .source import Source
from .types import PartitionLike

_BY_POSITION = "labels are matched to nodes by name, so for labels in node order pass a list or an array"


# networkx raises this class from its own scores, but offers it only in the module that defines it.
class NotAPartition(nx.community.quality.NotAPartition, ValueError):
    """The communities do not hold every node exactly once."""

    def __init__(self, problem: str) -> None:
        nx.NetworkXError.__init__(self, problem)

    def __str__(self) -> str:
        return f"Not a partition of the nodes: {self.args[0]}."


def labels_of(partition: PartitionLike, source: Source) -> Labels:
    """Check a partition of a graph's nodes, and return its labels. Whatever names its nodes is matched by name."""
    if (origin := _origin(partition)) and origin.aliases and origin is not source:
        partition = origin.clustering(partition.membership)  # type: ignore[union-attr]
    if isinstance(partition, ig.VertexClustering):
        if (places := adapted(partition.graph).places_in(source)) is None:
            raise NotAPartition(f"the clustering is of a graph with other nodes; {_BY_POSITION}")
        return _numbered(np.array(partition.membership, dtype=int)[np.argsort(places)].tolist(), source.nodes)
    community_of = _assignment(partition, source)
    try:
        return labels_in_order(community_of, naming_in(community_of, source, as_in_tables=_is_series(partition)))
    except NotAPartition as error:
        if not _is_series(partition):
            raise
        is_text = set(as_text(source.names)) == set(as_text(list(community_of)))
        advice = "one has numbers where the other has text; convert the index with astype" if is_text else _BY_POSITION
        raise NotAPartition(f"{error.args[0]}; {advice}") from None


def labels_of_both(a: PartitionLike, b: PartitionLike) -> tuple[Labels, Labels]:
    """The labels of two partitions in one order of the nodes: that of a graph, if either knows one."""
    clusterings = (ingest(one.graph, None) for one in (a, b) if isinstance(one, ig.VertexClustering))
    if source := _origin(a) or _origin(b) or next(clusterings, None):
        return labels_of(a, source), labels_of(b, source)
    first, second = _assignment(a, None), _assignment(b, None)
    return labels_in_order(first, list(first)), labels_in_order(second, list(first))


def naming_in(keys: Any, source: Source, *, as_in_tables: bool) -> Sequence[Hashable]:
    """What these keys call a graph's nodes. igraph's whole numbers are names in a table, and indices elsewhere."""
    if not source.aliases:
        return source.nodes
    namings = source.namings if as_in_tables else source.namings[::-1]
    return max(namings, key=lambda names: sum(isinstance(name, Hashable) and name in keys for name in names))


def labels_in_order(community_of: Mapping[Hashable, Hashable], nodes: Sequence[Hashable]) -> Labels:
    """The labels of exactly these nodes, numbered by first appearance."""
    try:
        names = [community_of[node] for node in nodes]
    except KeyError as error:
        raise NotAPartition(f"node {error.args[0]!r} is in no community") from None
    if len(community_of) > len(nodes):
        known = set(nodes)
        raise NotAPartition(f"{next(node for node in community_of if node not in known)!r} is not a node")
    return _numbered(names, nodes)


def _origin(partition: PartitionLike) -> Source | None:
    """The graph that a `Partition` was found on."""
    origin = getattr(partition, "source", None)
    return origin if isinstance(origin, Source) else None


def _is_series(partition: Any) -> bool:
    return hasattr(partition, "iloc") and partition.ndim == 1


def _assignment(partition: Any, source: Source | None) -> Mapping[Hashable, Hashable]:
    """Each node's community. Labels in node order belong to the graph's nodes, or else to 0, 1, 2 and so on."""
    if isinstance(partition, Mapping):
        return partition
    if isinstance(partition, ig.Clustering):
        partition = partition.membership
    if hasattr(partition, "columns"):
        raise TypeError("A table is not a partition; pass the one of its columns that holds the communities.")
    if not isinstance(partition, Iterable) or isinstance(partition, str):
        raise TypeError(f"A partition is a list of sets of nodes or a sequence of labels, not {partition!r}.")
    items: list[Any] = partition.tolist() if isinstance(partition, np.ndarray) else list(partition)
    are_labels = not items or not all(isinstance(one, Iterable) and not isinstance(one, str | bytes) for one in items)
    if _is_series(partition) and (are_labels or isinstance(items[0], tuple)):
        return _by_index(partition, source)
    if are_labels:
        nodes = range(len(items)) if source is None else source.nodes
        if len(items) != len(nodes):
            raise NotAPartition(f"there are {len(items)} labels for {len(nodes)} nodes")
        return dict(zip(nodes, items, strict=True))
    community_of: dict[Hashable, Hashable] = {}
    for number, community in enumerate(items):
        for node in community:
            if community_of.setdefault(node, number) != number:
                raise NotAPartition(f"node {node!r} is in more than one community")
    return community_of


def _by_index(series: Any, source: Source | None) -> Mapping[Hashable, Hashable]:
    if series.index.is_unique:
        return dict(series.items())
    if source and list(series.index) == list(source.names):  # igraph's names may repeat
        return dict(zip(source.nodes, series, strict=True))
    raise NotAPartition(f"the index has {series.index[series.index.duplicated()][0]!r} more than once")


def _numbered(names: list[Any], nodes: Sequence[Hashable]) -> Labels:
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    labels = np.fromiter(map(numbers.__getitem__, names), np.intp, len(names))
    for name, number in numbers.items():
        # NaN and NaT differ from themselves, and pandas' NA does not say.
        if name is None or not isinstance(same := name == name, bool | np.bool_) or not same:
            raise NotAPartition(f"node {nodes[int((labels == number).argmax())]!r} has the label {name}")
    return labels
