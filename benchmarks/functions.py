"""Every public function through each way in, on a small graph and a large one."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import igraph as ig
import networkx as nx
from measure import best_seconds
from tables import print_table

import nx_multiscale as nxm


def calls(labels: list[int], cover: list[set[int]], is_small: bool) -> dict[str, Callable[[object], object]]:
    searches = [
        nxm.multiscale_partitions,
        nxm.multiscale_communities,
        nxm.stability_communities,
        nxm.surprise_communities,
    ]
    scores = [nxm.stability, nxm.partition_score, nxm.uniform_modularity, nxm.signed_modularity, nxm.surprise]
    return (
        {function.__name__: partial(function, seed=0) for function in searches}
        | {function.__name__: partial(function, communities=labels) for function in scores}
        | {
            "self_loop_modularity": partial(nxm.self_loop_modularity, communities=labels, r=1),
            "overlapping_modularity": partial(nxm.overlapping_modularity, communities=cover),
            "partition_robustness, 2 times": partial(nxm.partition_robustness, times=[0.5, 1], seed=0),
            "walktrap_communities": nxm.walktrap_communities,
            "add_self_loops": partial(nxm.add_self_loops, r=1),
            "flow_graph": partial(nxm.flow_graph, time=1) if is_small else None,
        }
    )


def column_set(n_groups: int) -> dict[str, list[object]]:
    graph = nx.Graph(nx.relaxed_caveman_graph(n_groups, 12, 0.3, seed=0))
    inputs = graph, ig.Graph(len(graph), list(graph.edges)), nx.to_scipy_sparse_array(graph)
    labels, cover = [node // 12 for node in graph], [set(range(12 * g, 12 * g + 12)) for g in range(n_groups)]
    rows = {
        name: best_seconds(*(partial(call, given) for given in inputs), at_least=0.1) if call else [""] * 3
        for name, call in calls(labels, cover, is_small=len(graph) < 1000).items()
    }
    with tempfile.TemporaryDirectory() as folder:
        nx.write_edgelist(graph, path := Path(folder, "edges.txt"), data=False)
        command = [sys.executable, "-m", "_nx_multiscale.command", path, "--seed", "0"]
        rows["the command, from a file"] = [
            *best_seconds(partial(subprocess.run, command, check=True, capture_output=True)),
            "",
            "",
        ]
    return rows


def table() -> Iterator[dict]:
    small, large = column_set(20), column_set(800)
    ways = [f"{way}, {size}" for size in ("1,300 edges", "53,000 edges") for way in ("networkx", "igraph", "SciPy")]
    for name in small:
        cells = [cell and 1000 * cell for cell in small[name] + large[name]]
        yield {"milliseconds": name} | dict(zip(ways, cells, strict=True))


def main() -> None:
    print_table(table())
