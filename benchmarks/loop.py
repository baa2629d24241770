"""The whole job beside the *loop* that it replaces: ten runs of igraph's Leiden from 0.1 to 3, on a ready graph."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from statistics import geometric_mean

import datasets
import igraph as ig
import networkx as nx
import numpy as np
from measure import best_seconds
from scipy import sparse
from sklearn.metrics import adjusted_rand_score
from tables import print_table

import nx_multiscale as nxm

OPTIMIZERS = {"default": "auto", "numba": "numba"}


def clouds(n_points: int) -> sparse.csr_array:
    """The neighbour graph of 30 clouds in 6 groups, in 20 dimensions."""
    rng = np.random.default_rng(0)
    centres = 4 * rng.normal(size=(6, 20)).repeat(5, axis=0) + rng.normal(size=(30, 20))
    points = centres[rng.integers(30, size=n_points)] + rng.normal(size=(n_points, 20))
    return nx.to_scipy_sparse_array(nxm.neighbor_graph(points))


def graphs() -> Iterator[tuple[str, sparse.csr_array]]:
    for name in datasets.LARGE if datasets.FOLDER.is_dir() else ():
        yield name, datasets.matrix(name)
    for n_points in (10_000, 30_000):
        yield f"{n_points:,} points", clouds(n_points)


def as_igraph(matrix: sparse.csr_array) -> tuple[ig.Graph, list[float] | None]:
    upper = sparse.triu(matrix).tocoo()
    graph = ig.Graph(matrix.shape[0], zip(upper.row.tolist(), upper.col.tolist(), strict=True))
    return graph, upper.data.tolist() if np.ptp(upper.data) else None


def loop_on(matrix: sparse.csr_array) -> Callable[[], object]:
    graph, weights = as_igraph(matrix)
    return lambda: [graph.community_leiden("modularity", weights, at) for at in np.geomspace(0.1, 3, 10)]


def beside_fresh_runs(matrix: sparse.csr_array, scales: nxm.Scales) -> Iterator[tuple[float, float]]:
    """For each scale, its lead in quality over a fresh Louvain run, and its agreement less that with a fresh Leiden."""
    graph, weights = as_igraph(matrix)
    core = np.flatnonzero(np.bincount(parts := graph.connected_components().membership)[parts] > 30)
    random.seed(0)
    for scale in scales:
        if scale.interval and scale.interval[0] > 0:  # mixed scales and the components have no resolution of their own
            score = partial(nxm.partition_score, matrix, resolution=scale.resolution)
            louvain = nxm.stability_communities(matrix, resolution=scale.resolution, optimizer="louvain", seed=0)
            leiden = np.array(graph.community_leiden("modularity", weights, scale.resolution).membership)
            fresh = adjusted_rand_score(scale.membership[core], leiden[core])
            yield score(scale.membership) - score(louvain), scale.agreement - fresh


def whole_job() -> Iterator[dict]:
    ratios = []
    for name, matrix in graphs():
        results: dict[str, nxm.Scales] = {}

        def job(title: str, matrix: sparse.csr_array = matrix, results: dict = results) -> None:
            results[title] = nxm.multiscale_partitions(matrix, optimizer=OPTIMIZERS[title], seed=0, n_jobs=1)

        loop, *jobs = best_seconds(loop_on(matrix), *(partial(job, title) for title in OPTIMIZERS), at_least=8)
        ratios.append([seconds / loop for seconds in jobs])
        leads, excesses = zip(
            *(one for found in results.values() for one in beside_fresh_runs(matrix, found)), strict=True
        )
        yield (
            {"graph": name, "edges": matrix.nnz // 2, "loop, s": loop}
            | {f"{title}, loops": ratio for title, ratio in zip(OPTIMIZERS, ratios[-1], strict=True)}
            | {"least lead in quality": f"{min(leads):+.4f}", "excess of agreement": f"{np.mean(excesses):+.2f}"}
        )
    yield dict(enumerate(["geometric mean", "", "", *map(geometric_mean, zip(*ratios, strict=True)), "", ""]))


def signed() -> Iterator[dict]:
    matrix = nx.to_scipy_sparse_array(datasets.graph("bitcoin-alpha", directed=True))
    scan = partial(nxm.multiscale_partitions, seed=0, n_jobs=1)
    with_signs, without = best_seconds(partial(scan, matrix, quality="signed"), partial(scan, abs(matrix)), at_least=4)
    yield {"graph": "bitcoin-alpha", "signed, s": with_signs, "unsigned, s": without, "ratio": with_signs / without}


def main() -> None:
    nxm.multiscale_partitions(nx.karate_club_graph(), optimizer="numba")  # load it
    for table in (whole_job, *([signed] if datasets.FOLDER.is_dir() else [])):
        print_table(table())
