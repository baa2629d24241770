"""Recursive bisection by the leading eigenvector, with Kernighan-Lin refinement (Newman 2006)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import ArpackNoConvergence, LinearOperator, eigsh

from ..graphs.labels import Floats, Ints, Labels, groups
from ..quality.objective import Form, Objective
from ._protocol import Optimizer

_TOO_SMALL_FOR_ARPACK = 24
_PATIENCE = 100  # moves that a refining pass may make without reaching a new best


@dataclass(frozen=True)
class _ModularityMatrix:
    """The modularity matrix of some nodes, kept as sparse links less signed squares."""

    links: sparse.csr_array
    vectors: Floats
    factors: Floats

    def __matmul__(self, signal: Floats) -> Floats:
        return self.links @ signal - (self.vectors * self.factors) @ (self.vectors.T @ signal)

    def part(self, nodes: Ints) -> _ModularityMatrix:
        return _ModularityMatrix(self.links[nodes][:, nodes], self.vectors[nodes], self.factors)


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    links, rng = objective.links.undirected(), np.random.default_rng(seed or 0)
    whole = _ModularityMatrix(links.without_loops().adjacency, *objective.squares())
    null_size = np.abs(whole.factors) @ np.abs(whole.vectors).sum(axis=0) ** 2
    tolerance = 1e-12 * float(np.abs(links.weights).sum() + null_size)
    labels, n_done = np.empty(links.n_nodes, dtype=int), 0
    pending = [(nodes, whole.part(nodes)) for nodes in groups(links.components if start is None else start)]
    while pending:
        nodes, matrix = pending.pop()
        if (sides := _bisect(matrix, rng, tolerance)) is None:
            labels[nodes], n_done = n_done, n_done + 1
        else:
            halves = np.flatnonzero(sides > 0), np.flatnonzero(sides < 0)
            pending += [(nodes[half], matrix.part(half)) for half in halves]
    return labels


def _bisect(matrix: _ModularityMatrix, rng: np.random.Generator, tolerance: float) -> Floats | None:
    """Each node's side as ±1, or None if no split was found that gains."""
    size = len(matrix.vectors)
    if size < 2:
        return None
    row_sums = matrix @ np.ones(size)
    sides = _refined(matrix, np.where(_leading_vector(matrix, row_sums, rng) > 0, 1.0, -1.0), tolerance)
    return sides if sides @ (matrix @ sides) - row_sums.sum() > tolerance else None


def _leading_vector(matrix: _ModularityMatrix, row_sums: Floats, rng: np.random.Generator) -> Floats:
    size, guess = len(row_sums), rng.normal(size=len(row_sums))
    if size <= _TOO_SMALL_FOR_ARPACK:
        return np.linalg.eigh(matrix @ np.eye(size) - np.diag(row_sums))[1][:, -1]
    # The shift keeps the leading eigenvalue away from 0, where ARPACK's relative tolerance cannot be met.
    diagonal = np.abs(matrix.links.data).sum() / size + 1e-30 - row_sums
    operator = LinearOperator((size, size), lambda x: matrix @ x + diagonal * x, dtype=float)
    try:
        return eigsh(operator, 1, which="LA", v0=guess, tol=1e-5, maxiter=300)[1][:, 0]
    except ArpackNoConvergence:  # the top of the spectrum is crowded, so any vector near it serves
        return eigsh(operator, 1, which="LA", v0=guess, tol=1e-2)[1][:, 0]


def _refined(matrix: _ModularityMatrix, sides: Floats, tolerance: float) -> Floats:
    """Flip the node that gains most or loses least, each at most once, and keep the best state; repeat."""
    links, scaled = matrix.links, matrix.vectors * matrix.factors
    own_pair = (scaled * matrix.vectors).sum(axis=1)
    while True:
        trial, pull = sides.copy(), matrix @ sides
        bonus, total, best, n_best = -own_pair, 0.0, tolerance, 0
        flipped: list[int] = []
        while len(flipped) < min(len(sides), n_best + _PATIENCE):
            gains = bonus - trial * pull
            node = int(gains.argmax())
            row = slice(links.indptr[node], links.indptr[node + 1])
            pull[links.indices[row]] -= 2 * trial[node] * links.data[row]
            pull += np.dot(scaled, 2 * trial[node] * matrix.vectors[node])
            trial[node], bonus[node], total = -trial[node], -np.inf, total + gains[node]
            flipped.append(node)
            if total > best:
                best, n_best = total + tolerance, len(flipped)
        if not n_best:
            return sides
        sides[flipped[:n_best]] *= -1


OPTIMIZER = Optimizer(optimize, Form.GENERAL, max_nodes=50_000, seconds_per_link=3e-5, needs_restarts=False)
