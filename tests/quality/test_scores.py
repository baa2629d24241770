import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import (
    BARBELL,
    TRIANGLES,
    adjacency,
    configuration,
    labelled_graphs,
    quality_matrix,
    stability_matrix,
    within,
)

import nx_multiscale as nxm

resolutions = st.sampled_from([0.2, 1, 1.7, 6])


def close_to(value):
    return pytest.approx(value, abs=1e-10)


def sets(labels):
    return [set(np.flatnonzero(np.array(labels) == label).tolist()) for label in set(labels)]


@pytest.mark.parametrize("quality", ["modularity", "uniform", "self-loops", "stability"])
@given(labelled_graphs(), resolutions)
def test_each_quality_equals_its_dense_formula(quality, case, resolution):
    graph, labels = case
    expected = within(quality_matrix(graph, quality, resolution), labels)
    assert nxm.partition_score(graph, labels, quality=quality, resolution=resolution) == close_to(expected)


@given(labelled_graphs(signed=True), resolutions)
def test_signed_modularity(case, resolution):
    graph, labels = case
    expected = within(quality_matrix(graph, "signed", resolution), labels)
    assert nxm.signed_modularity(graph, labels, resolution=resolution) == close_to(expected)


@given(st.integers(0, 999), resolutions)
def test_bipartite_modularity(seed, resolution):
    graph = nx.bipartite.random_graph(4, 5, 0.5, seed=seed)
    graph.add_edge(0, 4, weight=2)
    labels = np.random.default_rng(seed).integers(3, size=9)
    side = [node for node, colour in nx.bipartite.color(graph).items() if colour]
    expected = within(quality_matrix(graph, "bipartite", resolution), labels)
    assert nxm.bipartite_modularity(graph, labels, side, resolution=resolution) == close_to(expected)


@given(labelled_graphs(), st.sampled_from([-0.9, -0.3, 0, 4]))
def test_named_scores_take_the_callers_units(case, share):
    graph, labels = case
    r = share * adjacency(graph).sum() / len(graph)
    assert nxm.self_loop_modularity(graph, labels, r) == close_to(
        within(quality_matrix(graph, "self-loops", 1 + share), labels)
    )
    assert nxm.uniform_modularity(graph, labels) == close_to(within(quality_matrix(graph, "uniform", 1), labels))


@given(labelled_graphs(), resolutions)
def test_a_null_model_of_ones_own(case, resolution):
    graph, labels = case
    a, x, y = adjacency(graph), np.arange(1.0, len(graph) + 1), np.arange(len(graph)) % 3
    model = nxm.NullModel(x) + nxm.NullModel(dict(enumerate(y)), x, coefficient=0.3)
    null = np.outer(x, x) * a.sum() / x.sum() ** 2 + 0.3 * np.outer(y, x)
    expected = within(a - resolution * null, labels) / a.sum()
    assert nxm.partition_score(graph, labels, quality=model, resolution=resolution) == close_to(expected)


@given(labelled_graphs(directed=False), st.sampled_from([0, 0.5, 9]))
def test_self_loops_give_the_papers_identity(case, r):
    graph, labels = case
    gamma = nxm.resolution_from_self_loops(r, adjacency(graph).sum() / len(graph))
    q_gamma = nx.community.modularity(graph, sets(labels), resolution=gamma)
    assert nx.community.modularity(nxm.add_self_loops(graph, r), sets(labels)) == close_to(
        (q_gamma + gamma - 1) / gamma
    )
    arenas = nx.community.modularity(nxm.add_self_loops(graph, r, proportional=False), sets(labels))
    assert arenas == close_to(within(quality_matrix(graph, "self-loops", gamma), labels))


@pytest.mark.parametrize("walk", ["normalized", "combinatorial", "discrete", "directed"])
@given(data=st.data())
def test_stability_equals_the_matrix_exponential(walk, data):
    graph, labels = data.draw(labelled_graphs(directed=False if walk == "combinatorial" else None))
    times = [7, 0, 1, 2, 90] if walk == "discrete" else [3, 0, 1e-4, 0.3, 1, 60, 700]
    expected = [within(stability_matrix(graph, time, walk, 0.1), labels) for time in times]
    assert nxm.stability(graph, labels, times, walk=walk, teleportation=0.1) == close_to(expected)


def test_stability_with_repeated_eigenvalues_and_in_many_blocks():
    labels = [0, 0, 1, 1, 2]
    assert nxm.stability(nx.complete_graph(5), labels, 2) == close_to(
        within(stability_matrix(nx.complete_graph(5), 2), labels)
    )
    # On a ring, a walker is back at its start with chance e^−t I0(t).
    assert nxm.stability(nx.cycle_graph(2000), range(2000), 1) == close_to(np.i0(1) / math.e - 1 / 2000)


@pytest.mark.parametrize("walk", ["normalized", "combinatorial", "directed"])
@given(labelled_graphs(directed=False))
def test_stability_is_linear_at_short_times(walk, case):
    graph, labels = case
    exact, linear = (nxm.stability(graph, labels, 1e-6, walk=walk, linearized=flag) for flag in (False, True))
    assert exact == close_to(linear)


@given(labelled_graphs(directed=True))
def test_linearised_stability_is_the_first_order_on_a_directed_graph(case):
    graph, labels = case
    expected = within(stability_matrix(graph, 1e-6, "directed"), labels)
    assert nxm.stability(graph, labels, 1e-6, linearized=True) == close_to(expected)


@pytest.mark.parametrize("convert", [nx.to_numpy_array, nx.to_scipy_sparse_array])
@pytest.mark.parametrize("graph", [nx.cycle_graph(6), BARBELL, nx.cycle_graph(6, nx.DiGraph)])
def test_the_flow_of_a_matrix_has_the_stability_as_its_modularity_even_if_it_is_symmetric(graph, convert):
    labels, flow = [0, 0, 0, 1, 1, 1], nxm.flow_graph(convert(graph), 2, walk="directed")
    assert nxm.partition_score(flow, labels) == close_to(within(stability_matrix(graph, 2, "directed"), labels))


@given(labelled_graphs(directed=False), st.sampled_from([0.3, 1, 5]))
def test_linearised_stability_is_a_mix_of_modularity_and_its_start(case, time):
    graph, labels = case
    at_0 = 1 - within(configuration(adjacency(graph)), labels) / adjacency(graph).sum()
    expected = (1 - time) * at_0 + time * nx.community.modularity(graph, sets(labels))
    assert nxm.stability(graph, labels, time, linearized=True) == close_to(expected)


@given(labelled_graphs(), st.sampled_from([0.2, 3]))
def test_stability_is_the_modularity_of_the_flow_graph(case, time):
    graph, labels = case
    expected = nx.community.modularity(nxm.flow_graph(graph, time), sets(labels))
    assert nxm.stability(graph, labels, time) == close_to(expected)


def test_modularity_equals_its_spectral_form():
    graph, labels = nx.karate_club_graph(), np.arange(34) % 3
    a = adjacency(graph)
    root = np.sqrt(a.sum(axis=1))
    values, vectors = np.linalg.eigh(a / np.outer(root, root))
    modes = root[:, None] * vectors[:, :-1]  # without the stationary one
    assert nxm.partition_score(graph, labels) == close_to(within(modes * values[:-1] @ modes.T, labels) / a.sum())


def test_a_partition_is_scored_anew_at_each_scale():
    scores = [nxm.partition_score(BARBELL, TRIANGLES, resolution=gamma) for gamma in (0.5, 1, 2)]
    assert scores == close_to([17 / 28, 5 / 14, -1 / 7])


def test_surprise_from_its_definition():
    # 6 of the 7 edges lie on 6 of the 15 pairs.
    assert nxm.surprise(BARBELL, TRIANGLES) == close_to(6 * math.log(6 / 7 / 0.4) + math.log(1 / 7 / 0.6))
    assert nxm.surprise(BARBELL, TRIANGLES, exact=True) == close_to(-math.log(9 / math.comb(15, 7)))


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=30))
def test_variation_of_information_equals_igraphs(pairs):
    first, second = zip(*pairs, strict=True)
    nats = ig.compare_communities(first, second, "vi")
    assert nxm.variation_of_information(first, sets(second), normalized=False) == close_to(nats)
    assert nxm.variation_of_information(first, second) == close_to(nats / math.log(len(pairs)))
