"""Find the adapter for a caller's graph."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from _nx_multiscale.choices import ADAPTER_MODULES

from .adapter import Adapter
from .source import Source
from .types import GraphLike, Weight

ADAPTERS: list[type[Adapter[Any]]] = [import_module(module).ADAPTER for module in ADAPTER_MODULES.values()]


def adapted(graph: GraphLike) -> Adapter[Any]:
    for adapter in ADAPTERS:
        if adapter.accepts(graph):
            return adapter(graph)
    raise TypeError(
        f"A {type(graph).__name__} is not a graph. Pass one of these: {'; '.join(a.description for a in ADAPTERS)}. "
        "For a file use read_graph(path); for an edge list, nx.Graph(edges); "
        "for a square DataFrame, nx.from_pandas_adjacency(frame)."
    )


def ingest(graph: GraphLike, weight: Weight = "weight", *, signed: bool = False) -> Source:
    """Check and read a graph of any kind. Negative weights are refused unless `signed`."""
    return adapted(graph).read(weight, signed=signed)
