"""Graphs with known scales beyond corpus.py: other block models, spatial noise, and other kinds of edge."""

from collections.abc import Callable, Sequence

import networkx as nx
import numpy as np
from corpus import Case, Families, blocks, featureless, neighbours, planted
from scipy import sparse
from sklearn.neighbors import kneighbors_graph


def shared_levels(levels: Sequence[np.ndarray]) -> np.ndarray:
    return sum(labels[:, None] == labels for labels in levels)


def block_model(levels: Sequence[np.ndarray], chances: Sequence[float]) -> Callable[[int], Case]:
    """Each pair is linked with the chance of the finest level that it shares; the last chance is for none."""

    def make(seed: int) -> Case:
        chance = np.array(chances[::-1])[shared_levels(levels)]
        linked = np.triu(np.random.default_rng(seed).random(chance.shape) < chance, 1)
        return Case(nx.from_numpy_array(linked, edge_attr=None), list(levels))

    return make


def sized(*sizes: int) -> np.ndarray:
    return np.repeat(np.arange(len(sizes)), sizes)


def low_contrast(seed: int) -> Case:
    """A complete graph in which all weights lie within a fifth of each other."""
    levels, noise = blocks(120, 15, 60), np.random.default_rng(seed).normal(0, 0.02, (120, 120))
    return Case(nx.from_numpy_array(np.triu(1 + 0.06 * shared_levels(levels) + noise, 1)), levels)


def unlike_components(seed: int) -> Case:
    first, second = planted(blocks(300, 100), [10, 2], seed), planted(blocks(300, 15), [14, 3], seed + 1)
    return Case(
        nx.disjoint_union(first.graph, second.graph), [np.r_[first.levels[0], 3 + second.levels[0]], *blocks(600, 300)]
    )


def noise_neighbours(n: int, dimensions: int, k: int) -> Callable[[int], Case]:
    def make(seed: int) -> nx.Graph:
        return nx.from_scipy_sparse_array(kneighbors_graph(np.random.default_rng(seed).random((n, dimensions)), k))

    return featureless(make)


_UNEVEN = sized(20, 30, 40, 60, 25, 25, 80, 20, 50, 50, 30, 70)
FURTHER: Families = {
    "three-sizes": block_model([sized(50, 100, 200)], [0.25, 0.02]),
    "six-sizes": block_model([sized(30, 40, 60, 100, 150, 300)], [0.3, 0.01]),
    "uneven-blocks": block_model([_UNEVEN, _UNEVEN // 4], [0.45, 0.05, 0.005]),
    "binary-tree": block_model(blocks(512, 32, 64, 128, 256), [0.6, 0.2, 0.06, 0.015, 0.003]),
    "two-and-one": block_model(blocks(180, 60, 120), [0.35, 0.1, 0.01]),
    "girvan-newman": block_model(blocks(128, 32), [11 / 31, 5 / 96]),
    "thirty-nodes": block_model(blocks(30, 15), [0.6, 0.08]),
    "low-contrast": low_contrast,
    "unlike-components": unlike_components,
    "plane-noise": noise_neighbours(500, 2, 10),
    "cube-noise": noise_neighbours(1000, 3, 10),
    "ring": featureless(lambda seed: nx.watts_strogatz_graph(60 + 50 * (seed % 10), 6, 0)),
}


def with_edge_kind(quality: str, seed: int, *, structured: bool = True) -> Case:
    """Two levels in a "directed", "signed" or "bipartite" graph, or its random counterpart."""
    rng, levels = np.random.default_rng(seed), blocks(480, 30, 120)
    chance = np.array([0.008, 0.06, 0.45])[shared_levels(levels)]
    if not structured:
        chance, levels = np.full_like(chance, chance.mean()), []
    np.fill_diagonal(chance, 0)
    draw = rng.random(chance.shape)
    if quality == "directed":
        return Case(nx.from_numpy_array(draw < chance, create_using=nx.DiGraph, edge_attr=None), levels)
    if quality == "bipartite":
        side = np.arange(480) % 2
        return Case(
            nx.from_numpy_array(np.triu((draw < 1.6 * chance) & (side[:, None] != side)), edge_attr=None),
            levels,
        )
    hostile = np.array([0.02, 0.01, 0.003])[shared_levels(levels)] if structured else 0.017
    return Case(nx.from_numpy_array(np.triu(1.0 * (draw < chance) - (draw > 1 - hostile), 1)), levels)


def random_graph(seed: int, most_nodes: int = 5000) -> nx.Graph:
    """A graph without communities, of a kind, size, density and weighting that the seed picks."""
    rng = np.random.default_rng(seed)
    n = int(np.exp(rng.uniform(np.log(30), np.log(most_nodes)))) // 2 * 2
    degree = int(np.exp(rng.uniform(np.log(3), np.log(min(0.97 * n, 100_000 / n)))))
    graph = [
        lambda: nx.gnm_random_graph(n, n * degree // 2, seed=seed),
        lambda: nx.barabasi_albert_graph(n, max(degree // 2, 1), seed=seed),
        lambda: nx.random_regular_graph(min(degree, 12), n, seed=seed),
        lambda: nx.expected_degree_graph(degree * rng.lognormal(-0.3, 0.8, n), seed=seed, selfloops=False),
        lambda: nx.complete_graph(min(n, 200)),
    ][seed % 5]()
    m = graph.number_of_edges()
    choices = [
        np.ones(m),
        rng.uniform(size=m),
        rng.lognormal(0, 1.5, m),
        1 + rng.pareto(1.2, m),
        1 + rng.poisson(1, m),
    ]
    activity = rng.lognormal(size=n)
    choices.append(activity[np.array(graph.edges)].prod(axis=1) * rng.gamma(8, size=m))
    weights = choices[rng.choice(6, p=[0.4, *[0.12] * 5])]
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights.tolist(), strict=True)), "weight")
    return graph


def continuum(seed: int) -> nx.Graph:
    """A small world, or the nearest neighbours of noise in 1 to 30 dimensions, as the seed picks."""
    rng = np.random.default_rng(seed)
    dimensions = (0, 1, 2, 2, 3, 4, 5, 7, 10, 15, 30)[seed % 11]
    n, k = int(np.exp(rng.uniform(np.log(200), np.log(2500)))), int(rng.choice([10, 15, 20]))
    if not dimensions:
        return nx.watts_strogatz_graph(n, k, rng.choice([0.02, 0.05, 0.1, 0.2]), seed=seed)
    draw = rng.normal if rng.random() < 0.5 else rng.uniform
    return nx.from_scipy_sparse_array(kneighbors_graph(draw(size=(n, dimensions)), k))


def nested_matrix(n_nodes: int) -> sparse.csr_array:
    """The model of `corpus.nested`, drawn without networkx so that it reaches millions of nodes."""
    rng, ends = np.random.default_rng(0), []
    for size, degree in ((25, 12), (250, 4), (n_nodes, 2)):
        first = rng.integers(n_nodes, size=n_nodes * degree // 2)
        ends.append([first, first // size * size + rng.integers(size, size=len(first))])
    sources, targets = np.hstack(ends)
    upper = sparse.csr_array((1.0 * (sources != targets), (sources, targets)), shape=(n_nodes, n_nodes))
    return (upper + upper.T).sign()


def _unequal_groups(seed: int, n_groups: int, degrees: Sequence[float]) -> Case:
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(n_groups), np.minimum(25 * (1 + rng.pareto(1.2, n_groups)), 600).astype(int))
    return planted([labels], degrees, seed, rng.lognormal(0, 0.5, len(labels)))


def _large_ragged(seed: int) -> Case:
    nodes = np.arange(12_000)
    coarse = nodes // 400
    return planted([np.where(coarse < 15, 30 + nodes // 25, coarse), coarse], [12, 5, 2], seed)


def _large_clouds(seed: int) -> Case:
    labels = np.arange(12_000) % 12
    points = 4.8 * np.eye(12)[labels] + np.random.default_rng(seed).normal(size=(12_000, 12))
    return Case(neighbours(points), [labels], spatial=True)


def _large_noise(dimensions: int) -> Callable[[int], Case]:
    return lambda seed: Case(neighbours(np.random.default_rng(seed).normal(size=(16_000, dimensions))), [])


# Families of over 50,000 edges, on which runs share work.
LARGE: dict[str, Callable[[int], Case]] = {
    "nested": lambda seed: planted(blocks(12_000, 25, 250), [12, 4, 2], seed),
    "three close levels": lambda seed: planted(blocks(12_800, 10, 40, 160), [12, 4, 2, 2], seed),
    "four faint groups": lambda seed: planted(blocks(12_000, 3000), [9, 9], seed),
    "two halves": lambda seed: planted(blocks(20_000, 10_000), [10, 3], seed),
    "small faint groups": lambda seed: planted(blocks(10_000, 20), [7, 11], seed),
    "small groups beside a giant": lambda seed: planted(
        [np.repeat(np.arange(41), [9000, *[40] * 40])], [18, 0.3], seed
    ),
    "many faint groups": lambda seed: planted(blocks(12_000, 100), [7, 10], seed),
    "unequal groups": lambda seed: _unequal_groups(seed, 200, [13, 5]),
    "crossed": lambda seed: planted([np.arange(8000) // 20, np.arange(8000) % 2], [12, 20, 1], seed),
    "ragged": _large_ragged,
    "cliques": lambda seed: Case(nx.ring_of_cliques(6000 + seed, 6), blocks(6 * (6000 + seed), 6), spatial=True),
    "clouds": _large_clouds,
    "random": lambda seed: Case(nx.gnm_random_graph(15_000, 90_000, seed=seed), []),
    "preferential attachment": lambda seed: Case(nx.barabasi_albert_graph(15_000, 6, seed=seed), []),
    "small world": lambda seed: Case(nx.watts_strogatz_graph(18_000, 10, 0.05, seed=seed), []),
    "lattice": lambda seed: Case(nx.convert_node_labels_to_integers(nx.grid_2d_graph(210, 210 + seed)), []),
    "noise in 2 dimensions": _large_noise(2),
    "noise in 4 dimensions": _large_noise(4),
    "noise in 12 dimensions": _large_noise(12),
}
