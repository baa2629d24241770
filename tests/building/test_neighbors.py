import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import kneighbors_graph

import nx_multiscale as nxm
from nx_multiscale.building import nearest

KINDS = np.arange(300) % 3
POINTS = 6 * np.eye(10)[KINDS] + np.random.default_rng(0).normal(size=(300, 10))


def matrix_of(points, **options):
    return nx.to_numpy_array(nxm.neighbor_graph(points, **options))


def found(points, **options):
    return nxm.multiscale_partitions(nxm.neighbor_graph(points, **options), seed=0).best.membership


def by_formula(distances, number, reach):
    np.fill_diagonal(distances, np.inf)
    ranks, radii = distances.argsort().argsort(), np.sort(distances)[:, reach - 1]
    is_linked = (np.minimum(ranks, ranks.T) < number) | (np.maximum(ranks, ranks.T) < reach)
    return is_linked * np.exp(-1.5 * distances**2 / np.outer(radii, radii)).clip(1e-3)


@pytest.mark.parametrize(("metric", "in_scipy"), [("euclidean", "euclidean"), ("manhattan", "cityblock")])
@pytest.mark.parametrize("form", [np.array, sparse.csr_array, lambda points: points + 1e7])
@pytest.mark.parametrize("width", [3, 10])
def test_the_graph_follows_its_formula(metric, in_scipy, form, width):
    points = POINTS[:, :width]
    expected = by_formula(cdist(points, points, in_scipy), 6, 10)
    assert matrix_of(form(points), n_neighbors=6, metric=metric) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("metric", "form"), [("cosine", np.array), ("cosine", sparse.csr_array), ("correlation", np.array)]
)
def test_angles_count_by_their_chords(metric, form):
    expected = by_formula(np.sqrt(cdist(POINTS, POINTS, metric).clip(0)), 6, 10)
    assert matrix_of(form(POINTS), n_neighbors=6, metric=metric) == pytest.approx(expected)


def test_distances_give_the_graph_of_their_points():
    names = [f"p{n}" for n in range(300)]
    table = pd.DataFrame(cdist(POINTS, POINTS), names, names).iloc[:, ::-1]
    for distances in table, cdist(POINTS, POINTS), kneighbors_graph(POINTS, 30, mode="distance", include_self=True):
        assert matrix_of(distances, metric="precomputed") == pytest.approx(matrix_of(POINTS))
    assert list(nxm.neighbor_graph(table, metric="precomputed")) == names


def test_the_approximate_search_finds_nearly_the_same_edges(monkeypatch):
    exact = matrix_of(POINTS) > 0
    monkeypatch.setattr(nearest, "EXACT_WORK", 0)
    assert ((matrix_of(POINTS) > 0) & exact).sum() > 0.95 * exact.sum()


def test_constant_columns_change_nothing():
    assert matrix_of(np.c_[POINTS, np.full(300, 7.0)]) == pytest.approx(matrix_of(POINTS))


@pytest.mark.parametrize("form", [np.array, sparse.csr_array])
@pytest.mark.parametrize("copies", [2, 30, np.r_[200, np.ones(299, int)]])
def test_copies_of_a_point_stay_in_its_cluster(form, copies):
    rows = np.repeat(np.arange(300), copies)
    assert adjusted_rand_score(KINDS[rows], found(form(POINTS[rows]))) == 1


def test_a_few_distinct_points_are_a_cluster_each():
    assert adjusted_rand_score(KINDS, found(np.eye(3)[KINDS])) == 1


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        (pd.DataFrame({"x": [1, None, 3]}, list("abc")), {}, "NaN in row 'b', column 'x'"),
        (sparse.csr_array([[1, 0], [0, np.inf]]), {}, "inf in row 1"),
        (np.ma.masked_equal([[1, 2], [3, 0]], 0), {}, "NaN in row 1"),
        (pd.DataFrame({"x": [1, 2], "kind": ["a", "b"]}), {}, "Column 'kind' holds no numbers"),
        (pd.DataFrame({"x": [1, 2]}, ["a", "a"]), {}, "2 rows are called 'a'"),
        ([[1, 2], [0, 0], [2, 1]], {"metric": "cosine"}, "Row 1 is all zeros"),
        (np.corrcoef(POINTS), {"metric": "precomputed"}, "no distances"),
        (POINTS, {"metric": "precomputed"}, "square"),
        (POINTS[0], {}, "table"),
        (POINTS, {"n_neighbors": 0}, "n_neighbors must be"),
    ],
)
def test_bad_input_is_named(points, options, message):
    with pytest.raises(ValueError, match=message):
        nxm.neighbor_graph(points, **options)


def test_one_triangle_of_distances_is_enough():
    assert matrix_of(np.tril(cdist(POINTS, POINTS)), metric="precomputed") == pytest.approx(matrix_of(POINTS))


def test_rounding_makes_no_clusters():
    points = np.random.default_rng(0).integers(1, 6, (1000, 3))
    assert not nxm.multiscale_partitions(nxm.neighbor_graph(points), seed=0)
