"""Find the adapter for a caller's graph."""

from typing import Any

from _nx_multiscale.choices import ADAPTER_MODULES

from ..plumbing.tables import load_table
from .adapter import Adapter
from .source import Source
from .types import GraphLike, Weight

ADAPTERS: list[type[Adapter[Any]]] = list(load_table(ADAPTER_MODULES, "ADAPTER", Adapter).values())


def adapted(graph: GraphLike) -> Adapter[Any]:
    for adapter in ADAPTERS:
        if adapter.accepts(graph):
            return adapter(graph)
    kinds = "; ".join(sorted((adapter.description for adapter in ADAPTERS), key=str.lower))
    raise TypeError(
        f"A {type(graph).__name__} is not a graph. The kinds of graph are: {kinds}. "
        "For a file use read_graph(path); for an edge list, nx.Graph(edges); for points, neighbor_graph(X)."
    )


def ingest(graph: GraphLike, weight: Weight = "weight", *, signed: bool = False) -> Source:
    """Check and read a graph of any kind. Negative weights are refused unless `signed`."""
    return adapted(graph).read(weight, signed=signed)
