"""networkx's community detection functions."""

import sys
from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import Any

import networkx as nx
import numpy as np

from ..classic import dendrograms, leiden_levels, louvain_levels
from ..classic.propagation import propagate
from ..graphs.labels import Labels, canonical
from ..graphs.network import Network
from ..graphs.source import Source
from ..quality.objective import Form, NullTerm, Objective
from .arguments import draw_seed, read, read_positive
from .rules import (
    below,
    changing_ties,
    directed_graphs,
    few_nodes,
    foreign_graphs,
    given,
    multigraphs,
    small_directed_graphs,
)
from .serving import service

Sets = list[set[Hashable]]

_BEYOND_LOUVAIN = foreign_graphs, below("resolution", 0)
_BEYOND_LEIDEN = foreign_graphs, below("resolution", 0), below("theta", sys.float_info.min)


@service(declines=_BEYOND_LOUVAIN, avoids=[small_directed_graphs])
def louvain_communities(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    threshold: float = 1e-7,
    max_level: int | None = None,
    seed: Any = None,
) -> Sets:
    source = read(G, weight)
    return _sets(source, _last(_levels_that_gain(source.network, resolution, threshold, seed), max_level))


@service(declines=_BEYOND_LOUVAIN, avoids=[small_directed_graphs])
def louvain_partitions(
    G: nx.Graph, weight: Hashable = "weight", resolution: float = 1, threshold: float = 1e-7, seed: Any = None
) -> Iterator[Sets]:
    source = read(G, weight)
    return (_sets(source, level) for level in _levels_that_gain(source.network, resolution, threshold, seed))


def _levels_that_gain(network: Network, resolution: float, threshold: float, seed: Any) -> Iterator[Labels]:
    """As in networkx, the first level to gain no more than `threshold` is the last."""
    singletons = np.arange(network.n_nodes)
    if not network.n_links:
        yield singletons
        return
    objective = Objective.modularity(network, float(resolution))
    previous = objective.value(singletons)
    for level in louvain_levels.levels(network, objective.resolution, draw_seed(seed)):
        yield level
        value = objective.value(level)
        if (value - previous) / network.total <= threshold:
            return
        previous = value


@service(declines=_BEYOND_LEIDEN)
def leiden_communities(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    max_level: int | None = None,
    seed: Any = None,
    *,
    metric: str = "cpm",
    theta: float = 0.01,
) -> Sets:
    source = read(G, weight)
    run = _leiden_objective(source, metric, resolution), draw_seed(seed), theta / source.unit
    if max_level is None:
        return _sets(source, leiden_levels.top_level(*run))
    return _sets(source, _last(leiden_levels.levels(*run), max_level))


@service(declines=_BEYOND_LEIDEN)
def leiden_partitions(
    G: nx.Graph,
    weight: Hashable = "weight",
    resolution: float = 1,
    seed: Any = None,
    *,
    metric: str = "cpm",
    theta: float = 0.01,
) -> Iterator[Sets]:
    source = read(G, weight)
    run = _leiden_objective(source, metric, resolution), draw_seed(seed), theta / source.unit
    return (_sets(source, level) for level in leiden_levels.levels(*run))


def _leiden_objective(source: Source, metric: str, resolution: float) -> Objective:
    if metric == "modularity":
        return Objective.modularity(source.network, float(resolution))
    if metric == "cpm":
        sizes = np.ones(source.network.n_nodes)
        null = NullTerm(1 / source.unit, sizes, sizes)
        return Objective(source.network, (null,), Form.RANK_ONE, float(resolution))
    raise nx.NetworkXError(f'leiden only supports metrics "cpm" and "modularity". Got: {metric}')


@service(declines=[foreign_graphs, directed_graphs, below("resolution", 1)], avoids=[changing_ties])
def greedy_modularity_communities(
    G: nx.Graph, weight: Hashable = None, resolution: float = 1, cutoff: int = 1, best_n: int | None = None
) -> Sets | list[frozenset[Hashable]]:
    source = read_positive(G, weight)
    most = len(G) if best_n is None else best_n
    if not source.network.n_links or best_n == 1 or not 1 <= cutoff <= most <= len(G):
        # There is nothing to optimise: networkx has a fixed answer or an error for each of these.
        return nx.community.greedy_modularity_communities(G, weight, 1, cutoff, best_n, backend="networkx")
    labels = dendrograms.greedy_merges(source.network, float(resolution), fewest=cutoff, most=most)
    return [frozenset(community) for community in source.sets(labels)]


@service(
    declines=[
        foreign_graphs,
        multigraphs,
        given("most_valuable_edge", "it needs a networkx graph at each step"),
    ],
    avoids=[changing_ties],
)
def girvan_newman(G: nx.Graph, most_valuable_edge: None = None) -> Iterator[tuple[set[Hashable], ...]]:
    source = read(G, None)
    if not source.network.n_links:
        yield tuple(nx.connected_components(G))
    for labels in dendrograms.betweenness_splits(source.network):
        yield tuple(_sets(source, labels))


@service(declines=[foreign_graphs, directed_graphs], avoids=[few_nodes])
def asyn_lpa_communities(G: nx.Graph, weight: Hashable = None, seed: Any = None) -> Iterator[set[Hashable]]:
    source = read_positive(G, weight)
    network = source.network
    if weight is None:  # networkx then counts each neighbour once, however many edges lead to it
        network = network.with_weights(np.ones(network.n_links))
    return _propagated(source, network, "retention", seed)


@service(declines=[foreign_graphs], avoids=[few_nodes])
def fast_label_propagation_communities(
    G: nx.Graph, *, weight: Hashable = None, seed: Any = None
) -> Iterator[set[Hashable]]:
    source = read_positive(G, weight)
    return _propagated(source, source.network, "fast", seed)


def _propagated(source: Source, network: Network, variant: str, seed: Any) -> Iterator[set[Hashable]]:
    yield from _sets(source, propagate(network, variant, draw_seed(seed)))


def _sets(source: Source, labels: Labels) -> Sets:
    return source.sets(canonical(labels))


def _last(levels: Iterable[Labels], max_level: int | None) -> Labels:
    if max_level is not None and max_level <= 0:
        raise ValueError("max_level argument must be a positive integer or None")
    return deque(islice(levels, max_level), maxlen=1).pop()
