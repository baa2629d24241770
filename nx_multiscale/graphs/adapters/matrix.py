"""Adjacency matrices, sparse or dense. Their nodes are the row numbers."""

from typing import Any

import numpy as np
from scipy import sparse

from ..adapter import Adapter
from ..edges import Edges
from ..network import Network
from ..source import Source
from ..types import Matrix, Weight

_TAKEN_AS_DIRECTED = "The matrix is not symmetric, so it was taken as a directed graph, from row to column."


class MatrixAdapter(Adapter[Any]):  # SciPy's sparse base classes declare none of their methods
    description = "a SciPy sparse matrix or a NumPy array"

    @staticmethod
    def accepts(graph: object) -> bool:
        return sparse.issparse(graph) or isinstance(graph, np.ndarray)

    def edges(self, weight: Weight) -> Edges:
        """The entries; if the matrix is symmetric to rounding, those of its upper triangle."""
        given = self.graph.filled(0) if isinstance(self.graph, np.ma.MaskedArray) else self.graph  # masked: no edge
        if given.ndim != 2 or given.shape[0] != given.shape[1]:
            raise ValueError(
                f"An adjacency matrix must be square, not of shape {given.shape}. For a row of each point use "
                "neighbor_graph(X); for a column of each series, correlation_graph(X); for a biadjacency matrix B, "
                "pass [[0, B], [B.T, 0]]."
            )
        if given.dtype.kind not in "biuf":
            raise TypeError(f"An adjacency matrix must hold real numbers, not {given.dtype}; convert it first.")
        precision = np.finfo(given.dtype).eps if given.dtype.kind == "f" else 0.0
        matrix = sparse.csr_array(given.astype(float, copy=False))
        if not matrix.has_canonical_format or not matrix.data.all():
            matrix = matrix.copy()
            matrix.sum_duplicates()
            matrix.eliminate_zeros()
        directed = not _is_symmetric(matrix, max(64 * float(precision), 1e-12))
        sources = np.repeat(np.arange(matrix.shape[0], dtype=matrix.indices.dtype), np.diff(matrix.indptr))
        listed = slice(None) if directed else np.flatnonzero(sources <= matrix.indices)
        weights = None if weight is None else matrix.data[listed]
        return Edges(range(matrix.shape[0]), sources[listed], matrix.indices[listed], weights, directed)

    def _source(self, edges: Edges, network: Network, unit: float) -> Source:
        return Source(network, edges.nodes, unit, notes=[_TAKEN_AS_DIRECTED] if edges.directed else [])

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> Matrix:
        matrix = links.listed if links.directed else links.listed + sparse.triu(links.listed, 1).T
        if links.directed and not MatrixAdapter(matrix).edges(None).directed:
            # It will be read as an undirected graph, in which a loop counts twice.
            matrix = matrix - sparse.diags_array(matrix.diagonal() / 2)
        return matrix if sparse.issparse(self.graph) else matrix.toarray()


def _is_symmetric(matrix: sparse.csr_array, tolerance: float) -> bool:
    """Whether each entry equals its mirror image, to rounding of the pair or of a typical entry."""
    if not np.isfinite(matrix.data).all():
        return False  # so that every entry reaches the check of weights
    probe = np.random.default_rng(0).uniform(1, 2, matrix.shape[0]) / (2 * matrix.shape[0] or 1)
    if np.array_equal(matrix @ probe, matrix.T @ probe):  # far quicker than transposing
        return True
    gaps = (matrix - matrix.T).tocoo()
    if not gaps.nnz:
        return True
    sizes = np.maximum(np.abs(matrix[gaps.row, gaps.col]), np.median(np.abs(matrix.data)))
    return bool((np.abs(gaps.data) <= tolerance * sizes).all())


ADAPTER = MatrixAdapter
