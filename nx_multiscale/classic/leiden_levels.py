"""igraph's Leiden as a hierarchy. igraph reports only the top level, so those below are built inside it."""

from collections.abc import Iterator

import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Labels, canonical, count
from ..graphs.network import Network
from ..optimizers._refinement import refine
from ..optimizers.leiden import on_graph
from ..quality.objective import NullTerm, Objective


def top_level(objective: Objective, seed: int, randomness: float) -> Labels:
    """Leiden's result. `randomness` is the θ of Traag et al. 2019, in units of the links' weights."""
    links = objective.links
    if not links.n_links:
        return np.arange(links.n_nodes)
    return on_graph(to_igraph(links), links.weights, objective, seed, randomness)


def levels(objective: Objective, seed: int, randomness: float) -> Iterator[Labels]:
    """Nested partitions of rising quality, finest first, that end with `top_level`."""
    top = top_level(objective, seed, randomness)
    links, (null,) = objective.links, objective.nulls
    inner = links.keeping(links.inside(top)).undirected()
    price = objective.resolution * null.coefficient / links.ends
    rng, ceiling = np.random.default_rng(seed), objective.value(top)
    labels: Labels = np.arange(links.n_nodes)
    while count(labels) > count(top):
        merged = _one_refinement(inner.collapsed(labels), null.collapsed(labels), price, rng)[labels]
        if count(merged) in (count(labels), count(top)) or objective.value(merged) > ceiling:
            break
        yield (labels := merged)
    yield top


def _one_refinement(links: Network, null: NullTerm, price: float, rng: np.random.Generator) -> Labels:
    """One refinement. A pair of nodes costs `price` times what the null's vectors give it, in each direction."""
    matrix, size = links.without_loops().adjacency, links.n_nodes
    rows = matrix.indptr.tolist(), matrix.indices.tolist(), matrix.data.tolist()
    prices = np.column_stack([price * null.outward, null.inward])
    vectors, order = prices[:, ::-1], rng.permutation(size)
    return canonical(
        np.array(refine(rows, vectors.ravel().tolist(), prices.ravel().tolist(), [0] * size, order.tolist()))
    )
