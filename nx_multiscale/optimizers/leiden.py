"""igraph's C Leiden, for any objective with one rank-one null term."""

import random
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import igraph as ig
import numpy as np

from ..graphs.igraph_bridge import drawing_from, to_igraph
from ..graphs.labels import Floats, Labels, canonical, count
from ..graphs.network import Network
from ..quality.objective import Form, Objective
from ._protocol import Optimizer

_ITERATIONS = 2  # a fixed number, because igraph's "until stable" can hang
_RANDOMNESS = 0.01  # of the refinement, relative to the mean weight
_WORTH_COLLAPSING = 0.25  # the share of the links, and of the nodes, that may be left


def looped_graph(links: Network) -> ig.Graph:
    """The links and a spare loop on each node; Louvain and Leiden share this one copy."""
    return to_igraph(links, loops=True)


def optimize(objective: Objective, seed: int | None, start: Labels | None, n_iterations: int = _ITERATIONS) -> Labels:
    links = objective.links
    weights = np.concatenate([links.weights, np.zeros(links.n_nodes)])
    randomness = _RANDOMNESS * float(np.abs(links.weights).mean())
    return on_graph(links.derived(looped_graph), weights, objective, seed or 0, randomness, start, n_iterations)


def join(
    objective: Objective,
    seed: int,
    cells: Labels,
    splitting: bool,
    merge: Callable[[Objective, int, None], Labels] = optimize,
) -> Labels:
    """Leiden from the cells, which always splits. Where they collapse the graph, `merge` stands in for an iteration."""
    if count(cells) <= _WORTH_COLLAPSING * len(cells):
        collapsed = objective.collapsed(cells)
        if collapsed.links.n_links <= _WORTH_COLLAPSING * objective.links.n_links:
            merged = canonical(merge(collapsed, seed, None))[cells]
            return optimize(objective, seed, merged, 1) if splitting or merged.any() else merged
    return optimize(objective, seed, cells, 1 + splitting)


def on_graph(
    graph: ig.Graph,
    weights: Floats,
    objective: Objective,
    seed: int,
    randomness: float,
    start: Labels | None = None,
    n_iterations: int = _ITERATIONS,
) -> Labels:
    """Run Leiden on the objective's links, given as an igraph graph with these weights."""
    (null,) = objective.nulls
    with drawing_from(random.Random(seed)), interrupts_deferred():
        membership, _ = ig.GraphBase.community_leiden(
            graph,
            edge_weights=weights.data,
            node_weights=null.outward.tolist(),
            node_in_weights=null.inward.tolist() if objective.links.directed else None,
            resolution=objective.resolution * null.coefficient,
            normalize_resolution=False,
            beta=randomness,
            initial_membership=None if start is None else start.tolist(),
            n_iterations=n_iterations,
        )
    return np.array(membership)


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Hold back Ctrl-C and SIGTERM, whose errors can abort the interpreter if raised inside igraph's Leiden."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [number for number in (signal.SIGINT, signal.SIGTERM) if is_main and callable(signal.getsignal(number))]
    received: list[int] = []
    previous = {number: signal.signal(number, lambda number, _: received.append(number)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
        if received:
            signal.raise_signal(received[0])


OPTIMIZER = Optimizer(optimize, Form.RANK_ONE, join)
