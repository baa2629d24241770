import networkx as nx
import numpy as np
import pytest
from oracles import adjacency, as_set, membership, stability_matrix, within

import nx_multiscale as nxm


@pytest.mark.parametrize("time", [60, 1e5])
@pytest.mark.parametrize("size", [10, 60])
def test_long_times_give_the_fiedler_split(size, time):
    graph = nx.stochastic_block_model(
        [size] * 4,
        np.array([[0.9, 0.3, 0.04, 0.04], [0.3, 0.9, 0.04, 0.04], [0.04, 0.04, 0.9, 0.3], [0.04, 0.04, 0.3, 0.9]]),
        seed=1,
    )
    a = adjacency(graph)
    fiedler = np.linalg.eigh(a / np.sqrt(np.outer(a.sum(axis=1), a.sum(axis=1))))[1][:, -2]
    expected = as_set([np.flatnonzero(fiedler > 0).tolist(), np.flatnonzero(fiedler < 0).tolist()])
    assert as_set(nxm.stability_communities(graph, time, quality="stability", seed=0)) == expected


@pytest.mark.parametrize("time", [1, 2, 20])
@pytest.mark.parametrize("walk", ["normalized", "combinatorial", "discrete", "directed"])
def test_sampled_flows_do_as_well_as_the_dense_flow_graph(walk, time):
    graph = nx.random_geometric_graph(260, 0.13, seed=3)
    dense = nxm.stability_communities(nxm.flow_graph(nx.to_numpy_array(graph), time, walk=walk), seed=0)
    found = nxm.stability_communities(graph, time, quality=nxm.Stability(walk), seed=0)
    matrix = stability_matrix(graph, time, walk)
    assert within(matrix, membership(graph, found)) >= 0.98 * within(matrix, membership(graph, dense))


def test_full_stability_is_the_same_beside_thousands_of_components():
    ring = nx.ring_of_cliques(40, 5)
    littered = nx.compose(ring, nx.empty_graph(2200))
    alone, found = (nxm.stability_communities(g, 1000, quality="stability", seed=0) for g in (ring, littered))
    assert len(found) == len(alone) + 2000
    assert nxm.stability(littered, found, 1000) == pytest.approx(nxm.stability(ring, alone, 1000), rel=0.01)


def test_too_many_groups_for_a_dense_matrix_still_merge(monkeypatch):
    ring = nx.ring_of_cliques(200, 4)
    usual = nxm.stability(ring, nxm.stability_communities(ring, 3000, quality="stability", seed=0), 3000)
    monkeypatch.setattr("nx_multiscale.scan.flow_search._MAX_GROUPS", 20)
    assert nxm.stability(ring, nxm.stability_communities(ring, 3000, quality="stability", seed=0), 3000) > 0.95 * usual


@pytest.mark.parametrize("walk", ["normalized", "directed"])
def test_small_components_leave_the_stability_intervals_right(walk):
    graph, quality = nx.disjoint_union(nx.karate_club_graph(), nx.caveman_graph(9, 4)), nxm.Stability(walk)
    coarser, finer = nxm.multiscale_partitions(graph, quality=quality, time=(0.2, 3), seed=0).envelope[:2]
    for step, winner, loser in ((0.99, coarser, finer), (1.01, finer, coarser)):
        matrix = stability_matrix(graph, 1 / (step * finer.interval[0]), walk)
        assert within(matrix, winner.membership) > within(matrix, loser.membership)


@pytest.mark.parametrize("walk", ["normalized", "combinatorial", "discrete"])
def test_a_detached_pair_stays_apart_from_two_cliques(walk):
    graph = nx.disjoint_union(nx.barbell_graph(6, 0), nx.path_graph(2))
    scales = nxm.multiscale_partitions(graph, quality=nxm.Stability(walk), seed=0)
    assert as_set(scales.best) == as_set([range(6), range(6, 12), {12, 13}])


@pytest.mark.parametrize("n_leaves", range(2, 14))
def test_a_star_has_no_scale_under_the_discrete_walk(n_leaves):
    assert not nxm.multiscale_partitions(nx.star_graph(n_leaves), quality=nxm.Stability("discrete"), seed=0)
