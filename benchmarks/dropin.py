"""The backend beside networkx and igraph, with conversion included."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import datasets
import igraph as ig
import networkx as nx
import numpy as np
from measure import best_seconds
from tables import print_table

GRAPHS = "1000", "20000", "200000", "ca-astroph"  # numbers of edges, or data sets; all get weights
# Beyond these numbers of edges, networkx takes minutes.
MOST_EDGES = {"girvan_newman, first split": 1500, "greedy_modularity_communities": 10_000}

Run = Callable[..., object]


def load(name: str) -> nx.Graph:
    rng = np.random.default_rng(0)
    if not name.isdigit():
        graph = datasets.graph(name)
        graph.add_weighted_edges_from((*edge, rng.uniform(1, 2)) for edge in list(graph.edges))
        return graph
    # Groups of 50 nodes of mean degree 10, with a fifth of the edges between groups.
    n_edges = int(name)
    n_nodes = max(n_edges // 250, 1) * 50
    graph = nx.empty_graph(n_nodes)
    while missing := n_edges - graph.number_of_edges():
        sources, anywhere = rng.integers(n_nodes, size=(2, missing))
        targets = np.where(rng.random(missing) < 0.8, sources // 50 * 50 + anywhere % 50, anywhere)
        edges = zip(sources.tolist(), targets.tolist(), rng.uniform(1, 2, missing).tolist(), strict=True)
        graph.add_weighted_edges_from(edge for edge in edges if edge[0] != edge[1])
    return graph


def calls(graph: nx.Graph) -> Iterator[tuple[str, Run]]:
    """The calls to compare, each of which takes `backend`."""
    community = nx.community
    partition = community.louvain_communities(graph, seed=0, backend="multiscale")

    def exhausted(function: Run, **options: object) -> list[object]:
        return list(function(graph, seed=0, **options))

    for function in (
        community.louvain_communities,
        community.louvain_partitions,
        community.asyn_lpa_communities,
        community.fast_label_propagation_communities,
    ):
        yield function.__name__, partial(exhausted, function)
    directed = nx.DiGraph(list(graph.edges(data=True)))
    yield "louvain_communities, directed", partial(community.louvain_communities, directed, seed=0)
    for function in community.leiden_communities, community.leiden_partitions:
        yield function.__name__, partial(exhausted, function, metric="modularity")
    yield "overlapping_modularity", partial(community.overlapping_modularity, graph, partition)
    for function in community.modularity, community.partition_quality:
        yield function.__name__, partial(function, graph, partition)
    for function in nx.triangles, nx.clustering, nx.average_clustering, nx.transitivity:
        yield function.__name__, partial(function, graph)
    yield "clustering, weighted", partial(nx.clustering, graph, weight="weight")
    yield "greedy_modularity_communities", partial(community.greedy_modularity_communities, graph)
    yield "girvan_newman, first split", lambda **options: next(community.girvan_newman(graph, **options))


def with_priority(run: Run) -> object:
    nx.config.backend_priority.algos = ["multiscale"]
    try:
        return run()
    finally:
        nx.config.backend_priority.algos = []


def igraph_louvain(graph: nx.Graph) -> object:
    converted = ig.Graph.from_networkx(graph)
    return converted.community_multilevel("weight" if converted.is_weighted() else None)


def column(graph: nx.Graph) -> dict[str, str]:
    cells = {}
    for name, run in calls(graph):
        if graph.number_of_edges() > MOST_EDGES.get(name, math.inf):
            continue
        plain, *ours = best_seconds(run, partial(run, backend="multiscale"), partial(with_priority, run))
        cells[name] = " / ".join(f"{plain / seconds:.1f}" for seconds in ours)
    louvain = partial(nx.community.louvain_communities, graph, backend="multiscale")
    theirs, ours = best_seconds(partial(igraph_louvain, graph), louvain)
    return cells | {"louvain_communities, against igraph's from_networkx and Louvain": f"{theirs / ours:.1f}"}


def main(names: Sequence[str] = GRAPHS) -> None:
    names = [name for name in names if name.isdigit() or datasets.edge_file(name).exists()]
    nx.community.louvain_communities(nx.DiGraph(nx.karate_club_graph()), backend="multiscale")  # load Numba
    columns = [column(load(name)) for name in names]
    print(f'Times as fast as networkx {nx.__version__}: with `backend="multiscale"` / with priority.\n')
    titles = [f"{int(name):,} edges" if name.isdigit() else name for name in names]
    print_table(
        {"function": row} | {title: cells.get(row, "") for title, cells in zip(titles, columns, strict=True)}
        for row in dict.fromkeys(row for cells in columns for row in cells)
    )
