import math

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chi2_contingency

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.quality.kinds.modularity import Modularity
from nx_multiscale.selection.description import cost_by_group
from nx_multiscale.selection.evidence import Chance
from nx_multiscale.selection.heaviness import Heaviness, log_surplus
from nx_multiscale.selection.presence import Presence
from nx_multiscale.selection.transitivity import Transitivity


def chance(graph):
    return Chance.of(Modularity(ingest(graph).network))


def symmetric(matrix):
    return np.triu(matrix, 1) + np.triu(matrix, 1).T


def block_model(sizes, chances, seed=0):
    return nx.stochastic_block_model(sizes, chances, seed=seed), np.repeat(np.arange(len(sizes)), sizes)


def all_partitions(n):
    partitions = [[0]]
    for _ in range(n - 1):
        partitions = [[*labels, label] for labels in partitions for label in range(max(labels) + 2)]
    return np.array(partitions)


def test_the_costs_are_those_of_a_code():
    """Kraft's inequality, which is what keeps a search from beating chance by luck."""
    costs = [cost_by_group(labels, np.zeros(7, int))[0] for labels in all_partitions(7)[1:]]
    assert np.exp(-np.array(costs)).sum() == pytest.approx(sum(1 / k**2 for k in range(2, 8)))


def test_presence_is_the_poisson_likelihood_ratio():
    network, halves = ingest(nx.circular_ladder_graph(200)).network, np.arange(400) // 200
    (baseline,) = Modularity(network).baselines(network)
    inside = 600 * 199 / 399  # of the 600 edges by chance; the two rings hold 400
    gain = 400 * math.log(400 / inside) + 200 * math.log(200 / (600 - inside))
    measured = Presence(baseline, np.zeros(400, int), np.arange(400)).gain(halves)
    assert measured == pytest.approx([gain - math.log(601) / 2], rel=0.01)  # 1% for the dispersion


def test_the_surplus_is_the_residual_of_least_squares():
    weights = symmetric(np.random.default_rng(0).lognormal(size=(12, 12)))
    network = ingest(weights).network
    ends = np.eye(12)[network.sources] + np.eye(12)[network.targets]
    logs = np.log(network.weights)
    assert log_surplus(network) == pytest.approx(logs - ends @ np.linalg.lstsq(ends, logs)[0], abs=1e-6)


@pytest.mark.parametrize("noise", [0, 1])
def test_on_many_links_the_surplus_is_that_residual_to_a_twentieth_of_its_size(noise):
    rng = np.random.default_rng(0)
    sizes = rng.lognormal(size=150)
    network = ingest(symmetric(np.outer(sizes, sizes) * rng.lognormal(0, noise, (150, 150)))).network
    ends, logs = np.eye(150)[network.sources] + np.eye(150)[network.targets], np.log(network.weights)
    error = log_surplus(network) - (logs - ends @ np.linalg.lstsq(ends, logs)[0])
    assert error.std() < noise / 20 + 1e-7


def test_heaviness_is_the_g_test_of_heavy_against_inside():
    labels = np.arange(40) // 10
    network = ingest(symmetric(1.0 + (labels[:, None] == labels))).network
    g_statistic = chi2_contingency([[180, 0], [0, 600]], correction=False, lambda_="log-likelihood").statistic
    gain = Heaviness(network, np.zeros(40, int), attractive=True).gain(labels)
    assert gain == pytest.approx([g_statistic / 2], abs=math.log(780))  # less the cost of a cut and a rate
    assert Heaviness(network, np.zeros(40, int), attractive=False).gain(labels) == [0]


def test_large_nodes_are_not_taken_for_strong_ties():
    sizes = np.sort(np.random.default_rng(0).lognormal(0, 2, 60))
    noise = np.random.default_rng(1).lognormal(0, 0.1, (60, 60))
    assert chance(symmetric(np.outer(sizes, sizes) * noise)).evidence(np.arange(60) // 30).nats < 0


def test_an_order_among_the_nodes_is_no_evidence():
    arcs = np.triu(np.random.default_rng(0).random((200, 200)) < 0.5, 1)
    assert chance(1.0 * arcs).evidence(np.arange(200) // 100).nats < 0


def test_leaves_change_nothing():
    graph, halves = nx.barbell_graph(6, 0), np.arange(12) // 6
    leafy = nx.Graph([*graph.edges, *((node, 12 + node) for node in graph)])
    assert chance(leafy).evidence(np.r_[halves, halves]) == pytest.approx(chance(graph).evidence(halves))


@pytest.mark.parametrize(("between", "is_real"), [(0.01, False), (0.08, True)])
def test_a_merger_is_judged_by_the_links_between_what_it_merges(between, is_real):
    chances = np.where(np.eye(4), 0.4, np.where(np.kron(np.eye(2), np.ones((2, 2))), between, 0.01))
    graph, fine = block_model([30, 40, 60, 120], chances.tolist())
    assert chance(graph).evidence(fine // 2).nats > 0
    assert (chance(graph).given(0 * fine, fine).evidence(fine // 2).nats > 0) == is_real


def test_a_division_is_judged_inside_each_community():
    graph, fine = block_model([40] * 4, [[0.5, 0.05, 0, 0], [0.05, 0.5, 0, 0], [0, 0, 0.3, 0.3], [0, 0, 0.3, 0.3]])
    assert (chance(graph).given(fine // 2).by_group(fine) > 0).tolist() == [True, False]


@pytest.mark.parametrize("n_observations", [100, 400, 1600])
def test_correlations_inflate_a_gain_as_marchenko_and_pastur_say(n_observations):
    correlations = np.corrcoef(np.random.default_rng(0).normal(size=(400, n_observations)))
    network = ingest(symmetric(correlations), signed=True).network
    expected = (1 + math.sqrt(400 / n_observations) / 2) ** 2
    assert Transitivity(network).inflation(np.zeros(400, int)) == pytest.approx(expected, rel=0.12)


def test_independent_entries_and_explained_blocks_inflate_nothing():
    labels = np.arange(200) // 50
    network = ingest(symmetric(np.random.default_rng(0).random((200, 200)) + (labels[:, None] == labels))).network
    assert Transitivity(network).inflation(labels) == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize(("between", "is_real"), [(0.005, False), (0.05, True)])
def test_two_of_three_communities_can_belong_together(between, is_real):
    graph, fine = block_model([60, 80, 100], [[0.4, between, 0.005], [between, 0.4, 0.005], [0.005, 0.005, 0.4]])
    assert (chance(graph).given(0 * fine, fine).evidence(fine // 2).nats > 0) == is_real


def test_links_that_crowd_on_a_border_still_count():
    graph, fine = block_model([300] * 3, (0.05 * np.eye(3)).tolist())
    graph.add_edges_from([(0, 600), (300, 601), *((n, 300 + (n + step) % 30) for n in range(30) for step in range(3))])
    assert chance(graph).given(0 * fine, fine).evidence(fine // 2).nats > 0
