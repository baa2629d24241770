"""Simulated annealing (after Guimerà and Amaral 2005), on several replicas at once."""

import numpy as np

from ..graphs.labels import Floats, Labels, canonical, count
from ..quality.objective import Form, Objective
from ._protocol import Optimizer

_SWEEPS = 60
_REPLICA_NODES = 1500  # nodes in all replicas together, which keeps NumPy's overhead small


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    rng = np.random.default_rng(seed or 0)
    links, (vectors, factors) = objective.links.undirected(), objective.squares()
    gains = links.adjacency.toarray() - (vectors * factors) @ vectors.T  # from putting each pair together
    np.fill_diagonal(gains, 0)
    labels = _anneal(gains, rng, None) if start is None else start
    while True:  # whole communities move too, as single nodes cannot carry out a merger
        member_of = np.eye(count(labels))[labels]
        between = member_of.T @ gains @ member_of
        np.fill_diagonal(between, 0)
        better = _anneal(gains, rng, _anneal(between, rng, None)[labels])
        if _value(gains, better) <= _value(gains, labels) + 1e-12 * np.abs(gains).sum():
            return labels
        labels = better


def _value(gains: Floats, labels: Labels) -> float:
    return float(gains[labels[:, None] == labels].sum())


def _anneal(gains: Floats, rng: np.random.Generator, start: Labels | None) -> Labels:
    """Cool from singletons, or reheat a partition a little, by heat-bath moves of one node at a time."""
    size = len(gains)
    n_replicas = int(np.clip(_REPLICA_NODES // size, 4, 32))
    replicas = np.tile(np.arange(size) if start is None else start, (n_replicas, 1))
    offsets = size * np.arange(n_replicas)[:, None]
    hottest = np.sqrt((gains.clip(0) ** 2).sum(axis=1)).mean() / 2
    cooling = np.geomspace(1, 0.02, _SWEEPS)[0 if start is None else _SWEEPS // 3 :]
    kicks = rng.gumbel(size=8 * replicas.size)  # the largest of gain + T × Gumbel is a Boltzmann draw
    for temperature in [*(hottest * cooling), 0.0, 0.0, 0.0]:
        scaled = temperature * kicks
        for node, first in zip(rng.permutation(size), rng.integers(7 * replicas.size, size=size), strict=True):
            pull = np.bincount((replicas + offsets).ravel(), np.tile(gains[node], n_replicas), replicas.size)
            pull += scaled[first : first + replicas.size]
            replicas[:, node] = pull.reshape(replicas.shape).argmax(axis=1)
    kept = [] if start is None else [start]
    return canonical(max([*kept, *replicas], key=lambda labels: _value(gains, labels)))


OPTIMIZER = Optimizer(optimize, Form.GENERAL, max_nodes=500, seconds_per_link=5e-4, needs_restarts=False)
