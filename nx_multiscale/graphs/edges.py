"""A graph's edges as the caller gave them, and the one check of their weights."""

import math
import sys
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from ..plumbing.messages import Keyword, Message
from .labels import Floats, Ints
from .network import Network


@dataclass(frozen=True, eq=False)
class Edges:
    """What an adapter reads. A pair may be listed more than once; an undirected edge is listed one way only."""

    nodes: Sequence[Hashable] = field(repr=False)
    sources: Ints  # places in `nodes`
    targets: Ints
    weights: Sequence[Any] | NDArray[Any] | None  # as given, until `checked`; None if every edge weighs 1
    directed: bool


def network_of(edges: Edges) -> tuple[Network, float]:
    """The network of checked edges, and the caller's weight that a weight of 1 in it stands for."""
    weights = np.ones(len(edges.sources)) if edges.weights is None else np.asarray(edges.weights)
    # Native optimisers fail silently on extreme weights, so the largest becomes 1.
    unit = float(np.abs(weights).max(initial=0)) or 1.0
    return Network.from_edges(len(edges.nodes), edges.sources, edges.targets, weights / unit, edges.directed), unit


def as_networkx(edges: Edges, weight_name: str) -> nx.Graph:
    """For edges that list each pair once."""
    graph = nx.DiGraph() if edges.directed else nx.Graph()
    graph.add_nodes_from(edges.nodes)
    ends = [map(edges.nodes.__getitem__, end.tolist()) for end in (edges.sources, edges.targets)]
    if edges.weights is None:
        graph.add_edges_from(zip(*ends, strict=True))
    else:
        graph.add_weighted_edges_from(zip(*ends, np.asarray(edges.weights).tolist(), strict=True), weight_name)
    return graph


def checked(edges: Edges, name: str, *, signed: bool) -> Edges:
    """The edges with their weights, which messages call `name`, as an array of finite floats."""
    if (given := edges.weights) is None:
        return edges

    def first(is_wrong: NDArray[np.bool_]) -> str:
        edge = int(is_wrong.argmax())
        ends, value = (edges.nodes[edges.sources[edge]], edges.nodes[edges.targets[edge]]), given[edge]
        return f"Edge {ends!r} has {name}={value.item() if isinstance(value, np.generic) else value!r}"

    weights = _as_floats(given)
    if not (is_finite := np.isfinite(weights)).all():
        problem = f"{first(~is_finite)}, but weights must be finite numbers. Correct or remove the edge, or pass "
        raise ValueError(Message(problem, Keyword("weight", None), " to ignore weights."))
    if not signed and (is_negative := weights < 0).any():
        problem = f"{first(is_negative)}, which is negative. Use "
        raise ValueError(Message(problem, Keyword("quality", "signed"), " for a graph with negative weights."))
    return replace(edges, weights=weights)


def _as_floats(values: Sequence[Any] | NDArray[Any]) -> Floats:
    """If some are no real numbers, NaN for those and 0 for the rest."""
    is_numeric = isinstance(values, np.ndarray) and values.dtype.kind in "biuf"
    if not is_numeric and not all(map(_is_real, set(map(type, values)))):
        return np.array([0.0 if _is_real(type(value)) else math.nan for value in values])
    try:
        return np.asarray(values, dtype=float)
    except OverflowError:
        return np.array([float(value) if abs(value) <= sys.float_info.max else math.inf for value in values])


def _is_real(kind: type) -> bool:
    return issubclass(kind, Real | Decimal | np.bool_)
