"""The reasons for leaving a call to networkx."""

import math
from numbers import Real

import networkx as nx

from .serving import Call, Rule


def foreign_graphs(call: Call) -> str | None:
    return None if isinstance(call["G"], nx.Graph) else "G is not a networkx graph"


def directed_graphs(call: Call) -> str | None:
    return "igraph has this method for undirected graphs only" if call["G"].is_directed() else None


def multigraphs(call: Call) -> str | None:
    return "igraph treats parallel edges differently" if call["G"].is_multigraph() else None


def given(name: str, reason: str) -> Rule:
    return lambda call: None if call[name] is None else f"{name} is given, and {reason}"


def below(name: str, lowest: float) -> Rule:
    """Also covers values that are not finite numbers."""

    def rule(call: Call) -> str | None:
        if isinstance(value := call[name], Real) and lowest <= float(value) < math.inf:
            return None
        return f"{name} is {value!r}, not a finite number of at least {lowest:g}"

    return rule


def changing_ties(call: Call) -> str:
    return "igraph breaks ties differently, which could change a deterministic answer"


def views(call: Call) -> str | None:
    return "reading a view of a graph takes longer than networkx does" if nx.is_frozen(call["G"]) else None


def few_nodes(call: Call) -> str | None:
    return "networkx is as quick below 100 nodes" if len(call["G"]) < 100 else None


def fewer_edges_than(least: int) -> Rule:
    def rule(call: Call) -> str | None:
        graph = call["G"]
        missing = least if graph.is_directed() else 2 * least
        for _, neighbours in graph.adjacency():  # stops early, unlike number_of_edges
            missing -= len(neighbours)
            if missing <= 0:
                return None
        return f"networkx is as quick below {least:,} edges"

    return rule


def small_directed_graphs(call: Call) -> str | None:
    """They take the compiled optimiser, and networkx is done before that has loaded."""
    return fewer_edges_than(10_000)(call) if call["G"].is_directed() else None
