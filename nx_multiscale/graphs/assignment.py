"""Check a caller's partition, in any of its usual forms, and turn it into labels."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import igraph as ig
import networkx as nx
import numpy as np

from .labels import Labels
from .types import PartitionLike


# networkx raises this class from its own scores, but offers it only in the module that defines it.
class NotAPartition(nx.community.quality.NotAPartition, ValueError):
    """The communities do not hold every node exactly once."""

    def __init__(self, problem: str) -> None:
        nx.NetworkXError.__init__(self, f"Not a partition of the nodes: {problem}.")


def assignment(partition: PartitionLike, nodes: Sequence[Hashable] | None = None) -> Mapping[Hashable, Hashable]:
    """Each node's community. Labels in node order belong to `nodes`, by default 0, 1, 2 and so on."""
    if isinstance(partition, Mapping):
        return partition
    if isinstance(partition, ig.Clustering):
        partition = partition.membership
    if not isinstance(partition, Iterable) or isinstance(partition, str):
        raise TypeError(f"A partition is a list of sets of nodes or a sequence of labels, not {partition!r}.")
    if nodes is not None and hasattr(partition, "to_dict") and set(by_index := partition.to_dict()) == set(nodes):
        return by_index  # a pandas Series indexed by node
    items: list[Any] = partition.tolist() if isinstance(partition, np.ndarray) else list(partition)
    if items and all(isinstance(item, Iterable) and not isinstance(item, str | bytes) for item in items):
        community_of: dict[Hashable, Hashable] = {}
        for number, community in enumerate(items):
            for node in community:
                if community_of.setdefault(node, number) != number:
                    raise NotAPartition(f"node {node!r} is in more than one community")
        return community_of
    if nodes is not None and len(items) != len(nodes):
        raise NotAPartition(f"there are {len(items)} labels for {len(nodes)} nodes")
    return dict(zip(range(len(items)) if nodes is None else nodes, items, strict=True))


def labels_in_order(community_of: Mapping[Hashable, Hashable], nodes: Sequence[Hashable]) -> Labels:
    """The labels of exactly these nodes, numbered by first appearance."""
    try:
        names = [community_of[node] for node in nodes]
    except KeyError as error:
        raise NotAPartition(f"node {error.args[0]!r} is in no community") from None
    if len(community_of) > len(nodes):
        known = set(nodes)
        raise NotAPartition(f"{next(node for node in community_of if node not in known)!r} is not a node")
    numbers = {name: number for number, name in enumerate(dict.fromkeys(names))}
    for name in numbers:
        if name is None or (isinstance(name, float | np.floating) and np.isnan(name)):
            raise NotAPartition(f"node {nodes[names.index(name)]!r} has the label {name}")
    return np.fromiter(map(numbers.__getitem__, names), np.intp, len(names))
