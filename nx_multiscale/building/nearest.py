"""Find each point's nearest others."""

from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from ..graphs.labels import Floats, Ints

# Points² × dimensions. An exact search of this size takes about as long as PyNNDescent takes to load and run.
EXACT_WORK = 2e11
_BY_MATRIX_PRODUCT = "euclidean", "l2", "minkowski", "sqeuclidean", "cosine", "correlation"
_SLOWER_OTHERWISE = 10
_FEW_DIMENSIONS = 8  # up to which a tree is quick at any size


class Nearest(NamedTuple):
    """A row for each point, nearest first. Where fewer are known, the distance is infinite."""

    places: Ints
    distances: Floats


def nearest_points(points: Any, number: int, metric: Any) -> Nearest:
    """Exactly, unless an approximation is quicker. The result depends on no seed, nor on the number of cores."""
    (n_points, n_dimensions), is_sparse = points.shape, sparse.issparse(points)
    is_product = metric in _BY_MATRIX_PRODUCT and not is_sparse
    if is_product:
        points, metric = _in_euclidean_space(points, metric), "euclidean"
    elif metric == "cosine":
        points, metric = _needed("sklearn.preprocessing").normalize(points), "euclidean"
    has_tree = not is_sparse and n_dimensions <= _FEW_DIMENSIONS
    width = points.nnz / n_points if is_sparse else n_dimensions
    work = n_points**2 * max(width, 20) * (1 if is_product else _SLOWER_OTHERWISE)
    if work > EXACT_WORK and not has_tree and metric in _needed("pynndescent").distances.named_distances:
        index = _needed("pynndescent").NNDescent(points, metric, n_neighbors=number + 1, random_state=0, n_jobs=1)
        places, distances = index.neighbor_graph
        return _nearest_others(places, distances, number)
    search = _needed("sklearn.neighbors").NearestNeighbors(
        n_neighbors=number, metric=metric, algorithm="auto" if has_tree else "brute"
    )
    distances, places = search.fit(points).kneighbors()
    return Nearest(places, distances.astype(float))


def nearest_by_distance(matrix: Any, number: int) -> Nearest:
    """From all distances, or from the stored entries of a sparse matrix."""
    if not isinstance(matrix, np.ndarray):
        lengths = np.diff(matrix.indptr)
        is_stored = np.arange(max(lengths.max(), number + 1)) < lengths[:, None]
        places, distances = np.zeros(is_stored.shape, np.intp), np.full(is_stored.shape, np.inf)
        places[is_stored], distances[is_stored] = matrix.indices, matrix.data
    else:
        places = np.argpartition(matrix, number, axis=1)[:, : number + 1]
        distances = np.take_along_axis(matrix, places, 1)
    return _nearest_others(places, distances, number)


def _nearest_others(places: Ints, distances: Floats, number: int) -> Nearest:
    """Without each point itself, or the place −1 that PyNNDescent gives where it found none."""
    distances = np.where((places < 0) | (places == np.arange(len(places))[:, None]), np.inf, distances)
    order = np.argsort(distances, axis=1, kind="stable")[:, :number]
    return Nearest(np.take_along_axis(places, order, 1), np.take_along_axis(distances, order, 1).astype(float))


def _in_euclidean_space(points: Any, metric: str) -> Any:
    """Angles become chords, which keep their order. Centring saves the digits that a matrix product would lose."""
    if metric == "correlation":
        points = points - points.mean(axis=1, keepdims=True)
    if metric in ("cosine", "correlation"):
        points = points / np.linalg.norm(points, axis=1, keepdims=True)
    return (
        points - np.median(points[:: len(points) // 1000 + 1], axis=0) if points.shape[1] > _FEW_DIMENSIONS else points
    )


def _needed(module: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(
            "Points need scikit-learn and PyNNDescent: pip install scikit-learn pynndescent "
            "(the package's extra 'points')."
        ) from error
