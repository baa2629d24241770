"""The quality and time of one optimisation by each optimiser, and the compiled one beside its rivals."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from statistics import fmean, geometric_mean, median

import datasets
import families
import igraph as ig
import networkx as nx
import numpy as np
from measure import best_seconds
from scipy import sparse
from tables import print_table

import nx_multiscale as nxm
from nx_multiscale.optimizers import OPTIMIZERS

SEEDS = range(3)


def modularity_and_seconds(matrix: sparse.csr_array, *runs: Callable[[], object]) -> tuple[float, float]:
    """The mean modularity and median time of some runs, each of which returns a partition."""
    found = []
    seconds = best_seconds(*(lambda run=run: found.append(run()) for run in runs), at_least=0)
    return fmean(nxm.partition_score(matrix, partition) for partition in found), median(seconds)


def ours(matrix: sparse.csr_array, optimizer: str, seeds: range = SEEDS) -> tuple[float, float]:
    run = partial(nxm.stability_communities, matrix, optimizer=optimizer)
    return modularity_and_seconds(matrix, *(partial(run, seed=seed) for seed in seeds))


def each_optimiser() -> Iterator[dict]:
    matrices = {"karate": nx.to_scipy_sparse_array(nx.karate_club_graph(), weight=None)}
    if datasets.FOLDER.is_dir():
        matrices |= {name: datasets.matrix(name) for name in ("high-school-2013", "cora", "ca-condmat")}
    for name, optimizer in OPTIMIZERS.items():
        ours(matrices["karate"], name)  # load it
        row = {"optimizer": name}
        for graph, matrix in matrices.items():
            fits = matrix.shape[0] <= (optimizer.max_nodes or np.inf)
            seeds = SEEDS[:1] if matrix.nnz > 50_000 and optimizer.seconds_per_link > 1e-5 else SEEDS
            row[graph] = "{:.4f} in {:.2g} s".format(*ours(matrix, name, seeds)) if fits else "too large"
        yield row


def rivals(matrix: sparse.csr_array) -> dict[str, Callable[[], object]]:
    """Each gets its own graph ready-made, while our time includes reading the matrix."""
    sources, targets = sparse.triu(matrix).nonzero()
    graph = ig.Graph(matrix.shape[0], zip(sources.tolist(), targets.tolist(), strict=True))
    runs = {
        "igraph's Louvain": graph.community_multilevel,
        "igraph's Leiden": partial(graph.community_leiden, "modularity"),
    }
    if find_spec("networkit"):
        import networkit

        networkit.setNumberOfThreads(1)
        theirs = networkit.Graph(matrix.shape[0])
        theirs.addEdges((sources.astype(np.uint64), targets.astype(np.uint64)))
        runs["NetworKit's PLM"] = lambda: networkit.community.PLM(theirs).run().getPartition().getVector()
    return runs


def compiled_kernel() -> Iterator[dict]:
    ratios = []
    for name in (*datasets.LARGE, "nested"):
        matrix = families.nested_matrix(100_000) if name == "nested" else datasets.matrix(name)
        quality, seconds = ours(matrix, "numba")
        others = {rival: modularity_and_seconds(matrix, *[run] * len(SEEDS)) for rival, run in rivals(matrix).items()}
        as_good = {rival: time for rival, (their_quality, time) in others.items() if their_quality >= quality - 0.002}
        rival = min(as_good, key=as_good.get, default=max(others, key=others.get))
        ratios.append(others[rival][1] / seconds)
        yield {
            "graph": name,
            "numba: modularity": f"{quality:.4f}",
            "seconds": seconds,
            "fastest rival that does as well": rival,
            "its modularity": f"{others[rival][0]:.4f}",
            "times as fast": ratios[-1],
        }
    yield dict(enumerate(["geometric mean", "", "", "", "", geometric_mean(ratios)]))


def main() -> None:
    print_table(each_optimiser())
    if datasets.FOLDER.is_dir():
        print_table(compiled_kernel())
