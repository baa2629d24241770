"""Read the arguments that networkx passes on."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from ..graphs.adapter import NoSuchWeight
from ..graphs.ingest import ingest
from ..graphs.source import Source


def read(graph: nx.Graph, weight: Hashable, *, signed: bool = False) -> Source:
    """Read the graph, or hand the call back to networkx if its weights are not ones that igraph takes.

    To find that out in `can_run` would mean reading every graph twice. Call this first, and outside any
    generator: networkx falls back only on an error from the call itself, and reuses its seed and iterators.
    """
    try:
        return ingest(graph, weight, signed=signed)
    except NoSuchWeight:  # for networkx every edge then weighs 1
        return ingest(graph, None)
    except (TypeError, ValueError) as error:
        raise NotImplementedError(str(error)) from error


def read_positive(graph: nx.Graph, weight: Hashable) -> Source:
    """For methods in which an edge of weight 0, which a `Network` drops, still makes two nodes neighbours."""
    source = read(graph, weight)
    if weight is not None and not all(value for *_, value in graph.edges(data=weight, default=1)):
        raise NotImplementedError(f"An edge has {weight}=0, which igraph treats differently.")
    return source


def draw_seed(generator: Any) -> int:
    """networkx has turned `seed` into a generator, which need not be a `random.Random`."""
    return int(generator.randrange(2**32))
