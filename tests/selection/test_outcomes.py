"""Scales, a continuum or chance: each kind of graph gets its own verdict."""

import corpus
import families
import networkx as nx
import numpy as np
import pytest
from oracles import as_set, counts
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import kneighbors_graph

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def neighbours(points, k=15):
    nearest = kneighbors_graph(points, k)
    return nearest.maximum(nearest.T)


def blocks_of_fifty(seed):
    return nx.planted_partition_graph(4, 50, 0.3, 0.02, seed=seed), np.arange(200) // 50


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("quality", ["modularity", "stability", "signed"])
def test_clusters_that_are_components_are_the_best_scale(quality, seed):
    points, labels = make_blobs(300, n_features=10, centers=3, random_state=seed)
    best = nxm.multiscale_partitions(neighbours(points), quality=quality, optimizer="numba", seed=0).best
    assert adjusted_rand_score(labels, best.membership) == 1
    assert best.robust


@pytest.mark.parametrize("distance", [5, 7, 10, 100])
def test_cleaner_data_gives_no_worse_answer(distance):
    labels = np.arange(450) % 3
    points = distance * np.eye(6)[labels] + np.random.default_rng(0).normal(size=(450, 6))
    best = nxm.multiscale_partitions(neighbours(points), seed=0).best
    assert adjusted_rand_score(labels, best.membership) > 0.97


def test_two_clouds_that_touch_among_many_that_do_not():
    labels = np.arange(1800) % 30
    centres = 30 * np.eye(30)
    centres[1] = centres[0] + 6 * np.eye(30)[1]
    graph = neighbours(centres[labels] + np.random.default_rng(0).normal(size=(1800, 30)))
    assert nx.number_connected_components(nx.Graph(graph)) == 29
    assert 30 in counts(nxm.multiscale_partitions(graph, seed=0))


def test_large_components_are_a_scale_however_sparse():
    (scale,) = nxm.multiscale_partitions(nx.disjoint_union(nx.path_graph(40), nx.path_graph(50)), seed=0)
    assert as_set(scale) == as_set([range(40), range(40, 90)])


def test_components_stay_a_scale_when_signs_divide_them():
    sides = np.arange(40) // 20
    graph = nx.from_numpy_array(np.kron(np.eye(2), np.where(sides[:, None] == sides, 1, -1) - np.eye(40)))
    scales = nxm.multiscale_partitions(graph, quality="signed", optimizer="numba", seed=0)
    assert counts(scales) == [4, 2]
    assert "2 scales" in str(scales)


CONTINUA = {
    "torus": nx.grid_2d_graph(20, 20, periodic=True),
    "ring": nx.watts_strogatz_graph(300, 8, 0),
    "cube": nx.grid_graph((8, 8, 8)),
    "cloud": neighbours(np.random.default_rng(0).normal(size=(600, 8))),
}


@pytest.mark.parametrize("name", CONTINUA)
def test_a_continuum_says_so_and_gives_its_most_persistent_cut(name):
    scales = nxm.multiscale_partitions(CONTINUA[name], seed=0)
    assert (len(scales), scales.best, scales.outcome) == (0, None, "continuum")
    assert "continuum" in str(scales)
    assert scales.cut.evidence > 0
    with pytest.warns(nxm.NoScalesWarning, match="continuum.*most persistent cut"):
        assert nxm.multiscale_communities(CONTINUA[name], seed=0) == scales.communities(scales.cut.membership)


@pytest.mark.parametrize("quality", ["stability", "uniform", "self-loops", "signed"])
def test_a_torus_is_a_continuum_under_every_quality(quality):
    torus = nx.grid_2d_graph(12, 12, periodic=True)
    assert nxm.multiscale_partitions(torus, quality=quality, optimizer="numba", seed=0).outcome == "continuum"


def test_no_p_value_vouches_for_a_cut_of_a_continuum():
    scales = nxm.multiscale_partitions(nx.watts_strogatz_graph(120, 8, 0), significance=4, optimizer="numba", seed=0)
    assert {cut.p_value for cut in scales.rejected if cut.evidence > 0} == {1}


def test_neighbours_of_noise_seldom_have_a_scale():
    rng = np.random.default_rng(0)
    graphs = [neighbours(draw(size=(500, d))) for draw in (rng.normal, rng.uniform) for d in (1, 2, 3, 5, 10, 30)]
    assert sum(bool(nxm.multiscale_partitions(graph, optimizer="numba", seed=0)) for graph in graphs) <= 2


def test_noise_gives_the_components_and_says_why():
    graph = nx.gnm_random_graph(100, 600, seed=0)
    scales = nxm.multiscale_partitions(graph, seed=0)
    assert (scales.best, scales.cut, scales.outcome) == (None, None, "chance")
    assert "No scales" in str(scales)
    assert {candidate.reason for candidate in scales.rejected} == {"does not beat chance"}
    with pytest.warns(nxm.NoScalesWarning, match="chance.*n_communities"):
        assert nxm.multiscale_communities(graph, seed=0) == [set(graph)]


def test_random_graphs_with_any_weights_report_nothing():
    graphs = (families.random_graph(seed, 600) for seed in range(50))
    assert sum(bool(nxm.multiscale_partitions(graph, seed=0, optimizer="numba")) for graph in graphs) <= 1


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("density", [0.05, 0.3, 0.8])
def test_a_random_acyclic_graph_is_noise(density, weighted):
    draws = np.random.default_rng(0).random((2, 200, 200))
    arcs = np.triu((draws[0] < density) * (draws[1] if weighted else 1.0), 1)
    assert nxm.multiscale_partitions(arcs, seed=0).outcome == "chance"


@pytest.mark.parametrize("n_observations", [50, 200, 1000])
def test_correlations_of_independent_variables_seldom_have_a_scale(n_observations):
    matrices = (np.corrcoef(np.random.default_rng(seed).normal(size=(100, n_observations))) for seed in range(8))
    found = (nxm.multiscale_partitions((c + c.T) / 2, quality="signed", optimizer="numba", seed=0) for c in matrices)
    assert sum(map(bool, found)) <= 1


def test_correlated_groups_are_found():
    rng, labels = np.random.default_rng(0), np.arange(100) % 4
    matrix = np.corrcoef(0.6 * rng.normal(size=(4, 200))[labels] + rng.normal(size=(100, 200)))
    best = nxm.multiscale_partitions(np.triu(matrix, 1) + np.triu(matrix, 1).T, quality="signed", seed=0).best
    assert adjusted_rand_score(labels, best.membership) == 1


@pytest.mark.parametrize(("size", "n_nodes", "excess"), [(3, 90, 20), (3, 240, 5), (4, 120, 2)])
def test_small_groups_in_a_dense_matrix(size, n_nodes, excess):
    (labels,) = corpus.blocks(n_nodes, size)
    upper = np.triu(excess * (labels[:, None] == labels) + np.random.default_rng(0).random((n_nodes, n_nodes)), 1)
    (scale,) = nxm.multiscale_partitions(upper + upper.T, seed=0)
    assert adjusted_rand_score(labels, scale.membership) > 0.95


@pytest.mark.parametrize("heavy", [[(0, 1)], [(0, 199)], [(0, 1), (0, 60), (70, 71), (120, 180)]])
@pytest.mark.parametrize("weight", [300, 10_000, 1e7])
def test_a_few_heavy_edges_leave_the_blocks_as_they_are(weight, heavy):
    graph, labels = blocks_of_fifty(0)
    graph.add_edges_from(heavy, weight=weight)
    (scale,) = nxm.multiscale_partitions(graph, seed=0)
    assert len(scale) == 4
    assert adjusted_rand_score(labels, scale.membership) > 0.95


def test_the_best_scale_of_the_digits_does_not_jump():
    points, digits = load_digits(return_X_y=True)
    graph = neighbours(points)
    options = [{"seed": 0}, {"seed": 1}, {"seed": 2, "optimizer": "numba"}]
    first, *others = (nxm.multiscale_partitions(graph, **chosen).best.membership for chosen in options)
    assert adjusted_rand_score(digits, first) > 0.8
    assert all(adjusted_rand_score(first, other) > 0.9 for other in others)


@pytest.mark.parametrize("seed", range(3))
def test_world_trade_has_blocs(seed, data):
    graph = data.world_trade()
    best = nxm.multiscale_partitions(graph, seed=seed).best
    bloc = {country: number for number, community in enumerate(best) for country in community}
    assert bloc["Germany"] == bloc["Austria"] == bloc["Italy"] != bloc["Japan"] == bloc["China"]
    assert bloc["United States"] == bloc["Canada"] == bloc["Mexico"] != bloc["Germany"]


def test_the_verdict_agrees_with_the_figures():
    graphs = nx.les_miserables_graph(), nx.karate_club_graph(), corpus.ragged(0).graph
    for scales in (nxm.multiscale_partitions(graph, seed=0) for graph in graphs):
        assert scales.best.standing == max(scale.standing for scale in scales)
        assert ("fuzzy" in str(scales)) == any(round(scale.agreement, 2) < 0.9 for scale in scales)
        for scale in scales:
            table = scale.table()
            assert scale.robust == (round(scale.agreement, 2) >= 0.9)
            assert table["robust"].equals(table["confidence"].round(2) >= 0.9)
            assert scale.persistence == pytest.approx(
                np.exp(np.average(np.log(table.persistence), weights=table["size"]))
            )
            robust = table[table["robust"]]
            assert f"{len(robust)} ({robust['size'].sum() / len(scales.nodes):.0%})" in str(scales)
