"""The graph of a set of points. docs/accuracy.md has the measurements behind its numbers."""

from typing import Any

import numpy as np
from scipy import sparse

from ..graphs.edges import Edges
from ..graphs.labels import Ints, Labels, canonical, count, first_nodes
from ..graphs.matching import as_text, places_by_name
from .data import Data, as_data, as_nodes
from .nearest import Nearest, nearest_by_distance, nearest_points

NEIGHBORS = 14
# Further points are linked only if each is so near the other. That thickens a cluster, and feeds no hub.
MUTUAL_REACH = 5 / 3
_FALL = 1.5  # of the weight with distance; steeper, and gaps in noise pass for borders
_LIGHTEST = 1e-3  # so that an outlier stays with its nearest cluster
_TYPICAL = 0.5  # weight, which a link between copies has too


def as_points(table: Any, metric: Any) -> Data:
    """The columns of a table of distances are put in the order of its rows."""
    data = as_data(table)
    if metric != "precomputed" or list(data.rows) == list(data.columns) or len(data.rows) != len(data.columns):
        return data
    if (places := places_by_name(as_text(data.rows), as_text(data.columns))) is None:
        raise ValueError("The rows and columns of the distances must have the same names; or pass X.to_numpy().")
    return Data(data.values[:, places], data.rows, data.rows)


def neighbor_edges(data: Data, n_neighbors: int | None, metric: Any) -> Edges:
    nodes, values = as_nodes(data.rows, "row"), data.values
    copy_of: Labels
    _check_finite(data)
    if metric == "precomputed":
        values, copy_of = _checked_distances(data), np.arange(len(nodes))
    else:
        _check_directions(data, metric)
        copy_of = copies(values)
    n_distinct = count(copy_of)
    # In a small set, more would reach across its clusters.
    number = min(n_neighbors or min(NEIGHBORS, max(n_distinct // 7, 2 * (n_distinct == len(nodes)))), n_distinct - 1)
    links = sparse.csr_array((n_distinct, n_distinct))
    if number > 0:
        reach = min(round(MUTUAL_REACH * number), n_distinct - 1)
        if metric == "precomputed":
            links = _links(nearest_by_distance(values, reach), number)
        else:
            links = _links(nearest_points(values[first_nodes(copy_of)], reach, metric), number)
    if n_distinct < len(nodes):
        # Many links among copies would make a cluster of each value of rounded data, so they only make up the number.
        links = _with_copies(links, copy_of, max((n_neighbors or NEIGHBORS) - number, 1))
    upper = sparse.triu(links, 1, format="csr").tocoo()
    return Edges(nodes, upper.row, upper.col, upper.data, directed=False)


def _links(nearest: Nearest, number: int) -> sparse.csr_array:
    """Weighted by exp(−1.5 d²/(r r')), with each point's own radius r (Zelnik-Manor and Perona 2004)."""
    (places, distances), size = nearest, len(nearest.places)
    is_known = np.isfinite(distances)
    radii = np.where(is_known, distances, 0).max(axis=1)
    rows, ranks = np.nonzero(is_known)
    ends, gaps = (rows, places[is_known]), distances[is_known]
    with np.errstate(divide="ignore", invalid="ignore"):
        weights = np.where(gaps > 0, np.exp(-_FALL * (gaps / radii[rows]) * (gaps / radii[ends[1]])), 1).clip(_LIGHTEST)
    within_reach = sparse.csr_array((weights, ends), shape=(size, size))
    near = sparse.csr_array((weights * (ranks < number), ends), shape=(size, size))
    return within_reach.minimum(within_reach.T).maximum(near.maximum(near.T))


def copies(points: Any) -> Labels:
    """Equal rows get one label. Left apart, they would fill each other's lists of neighbours."""
    is_sparse = sparse.issparse(points)
    keys = points @ np.random.default_rng(0).random((points.shape[1], 2)) if is_sparse else points + 0.0  # −0 is 0
    rows = np.ascontiguousarray(keys).view(f"V{keys.itemsize * keys.shape[1]}").ravel()
    return canonical(np.unique(rows, return_inverse=True)[1])


def _with_copies(links: sparse.csr_array, copy_of: Labels, number: int) -> sparse.csr_array:
    """Link each copy to a random copy of each neighbour of its point, and to the first copies of the point itself."""
    members, sizes = np.argsort(copy_of, kind="stable"), np.bincount(copy_of)
    starts, inherited = np.cumsum(sizes) - sizes, links[copy_of].tocoo()
    drawn = members[starts[inherited.col] + np.random.default_rng(0).integers(sizes[inherited.col])]
    twins, ranks = np.nonzero(np.arange(min(number, int(sizes.max()))) < sizes[copy_of][:, None])
    ends: tuple[Ints, Ints] = np.r_[inherited.row, twins], np.r_[drawn, members[starts[copy_of[twins]] + ranks]]
    arcs = sparse.csr_array((np.r_[inherited.data, np.full(len(twins), _TYPICAL)], ends), shape=(len(copy_of),) * 2)
    return arcs.maximum(arcs.T)


def _check_finite(data: Data) -> None:
    values = data.values
    if not all(values.shape):
        raise ValueError(f"X of shape {values.shape} holds no points.")
    if not np.isfinite(values if isinstance(values, np.ndarray) else values.data).all():
        entries = sparse.coo_array(values)
        at = int(np.isfinite(entries.data).argmin())
        kind, row, column = entries.data[at], data.rows[entries.row[at]], data.columns[entries.col[at]]
        raise ValueError(
            f"X has {'NaN' if np.isnan(kind) else kind} in row {row!r}, column {column!r}; drop the row, or fill it in."
        )


def _check_directions(data: Data, metric: Any) -> None:
    if metric == "correlation" and sparse.issparse(data.values):
        raise ValueError("The correlation distance needs a dense array; pass X.toarray(), or use metric='cosine'.")
    if metric in ("cosine", "correlation"):
        sizes = abs(data.values).sum(axis=1) if metric == "cosine" else np.ptp(data.values, axis=1)
        if not np.all(sizes):
            row, kind = data.rows[int(np.argmin(sizes))], "all zeros" if metric == "cosine" else "constant"
            raise ValueError(
                f"Row {row!r} is {kind}, so it has no {metric} distance; drop it, or choose another metric."
            )


def _checked_distances(data: Data) -> Any:
    values = data.values
    if values.shape[0] != values.shape[1]:
        raise ValueError(f"metric='precomputed' needs a square matrix of distances, not one of shape {values.shape}.")
    if isinstance(values, np.ndarray) and not (np.triu(values, 1).any() and np.tril(values, -1).any()):
        values = np.maximum(values, values.T)  # one triangle stands for both
    rounding = 1e-3 * values.max()
    if values.min() < -rounding or values.diagonal().max() > rounding:
        raise ValueError(
            "These are no distances, which are 0 from a point to itself and never negative. "
            "A matrix of similarities is a graph already, which multiscale_partitions takes."
        )
    return values
