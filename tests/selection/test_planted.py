import corpus
import families
import networkx as nx
import numpy as np
import pytest
from oracles import as_set, counts
from sklearn.metrics import adjusted_mutual_info_score

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

FAMILIES = corpus.BASIC | corpus.HARD | corpus.STRICT | families.FURTHER


@pytest.mark.parametrize("family", FAMILIES)
def test_planted_levels_are_found_and_nothing_else(family):
    def is_solved(seed):
        case = corpus.strictly(FAMILIES[family])(seed)
        return corpus.score(case, nxm.multiscale_partitions(case.graph, seed=0)) == (len(case.levels), 0)

    # Noise in few dimensions leaves a real gap now and then, so one miss is made up for by three other graphs.
    assert is_solved(0) or all(map(is_solved, (1, 2, 3)))


@pytest.mark.parametrize("structured", [True, False])
@pytest.mark.parametrize("kind", ["directed", "signed", "bipartite"])
def test_other_kinds_of_edge(kind, structured):
    case = families.with_edge_kind(kind, 0, structured=structured)
    options = {
        "directed": {},
        "signed": {"quality": kind, "optimizer": "numba"},
        "bipartite": {"quality": kind},
    }[kind]
    assert corpus.score(case, nxm.multiscale_partitions(case.graph, seed=0, **options)) == (
        len(case.levels),
        0,
    )


def test_factions_that_show_only_in_the_signs():
    graph = nx.gnp_random_graph(60, 0.5, seed=0)
    nx.set_edge_attributes(graph, {(u, v): 1 if u % 3 == v % 3 else -1 for u, v in graph.edges}, "weight")
    (scale,) = nxm.multiscale_partitions(graph, quality="signed", seed=0)
    assert as_set(scale) == as_set(range(first, 60, 3) for first in range(3))


@pytest.mark.parametrize("seed", range(4))
def test_the_graphs_that_newcomers_try(seed):
    club = nx.karate_club_graph()
    for weight in ("weight", None):
        halves = nxm.multiscale_communities(club, weight=weight, seed=seed)
        assert len(halves) == 2
        assert nxm.variation_of_information(halves, dict(club.nodes(data="club"))) < 0.13  # two members at most
    assert nxm.multiscale_communities(nx.barbell_graph(5, 0), seed=seed) == [set(range(5)), set(range(5, 10))]
    (caves,) = nxm.multiscale_partitions(nx.connected_caveman_graph(4, 5), seed=seed)
    assert as_set(caves) == as_set(range(first, first + 5) for first in range(0, 20, 5))
    assert nxm.multiscale_partitions(nx.les_miserables_graph(), seed=seed)


@pytest.mark.parametrize(
    "name", ["football", "primary-school", "high-school-2013", "email-eu-core", "dolphins", "polbooks"]
)
def test_labelled_graphs_in_most_seeds(name, data):
    graph = data.graph(name)
    results = [nxm.multiscale_partitions(graph, seed=seed) for seed in range(3)]
    assert max(map(len, results)) <= 6
    for column, target in data.LABELLED[name].items():
        truth = data.labels(name, column, list(graph))
        reached = [max(adjusted_mutual_info_score(truth, scale.membership) for scale in scales) for scales in results]
        assert np.median(reached) >= (target or 0.8)


def test_the_alliances_of_the_gahuku_gama(data):
    graph = data.graph("gahuku-gama")
    alliances = dict(zip(graph, data.labels("gahuku-gama", "alliance", list(graph)), strict=True))
    assert nxm.variation_of_information(nxm.stability_communities(graph, quality="signed", seed=0), alliances) == 0


def test_a_level_that_no_resolution_shows_says_so():
    scales = nxm.multiscale_partitions(families.FURTHER["unlike-components"](0).graph, seed=0)
    wide = nxm.multiscale_partitions(corpus.wide_sizes(0).graph, seed=0)
    assert counts(scales) == [23, 2]
    assert counts(wide) == [18]
    assert wide[0].interval is None
    assert "mixed" in str(wide)


def test_the_unit_of_weight_changes_nothing():
    graph = nx.to_numpy_array(nx.les_miserables_graph())
    first, second = (nxm.multiscale_partitions(graph * unit, seed=0) for unit in (1, 2.0**-40))
    assert list(first) == list(second)
    assert [scale.evidence for scale in first] == [scale.evidence for scale in second]


def test_small_components_change_nothing_in_the_large_one():
    graph = nx.les_miserables_graph()
    littered = nx.compose(graph, nx.caveman_graph(200, 3))
    littered.add_nodes_from(range(-50, 0))
    plain, scales = (nxm.multiscale_partitions(g, seed=0) for g in (graph, littered))
    assert [as_set(c for c in scale if c <= set(graph)) for scale in scales] == [as_set(scale) for scale in plain]
    assert all(nx.community.is_partition(littered, scale) for scale in scales)
    assert "250 small components" in str(scales)
    assert len(nxm.multiscale_communities(littered, n_communities=4, seed=0)) == 254


@pytest.mark.parametrize("wanted", [1, 2, 7, 16, 64, 640])
def test_a_wanted_number_of_communities(wanted, benchmark_graph):
    assert len(nxm.multiscale_communities(benchmark_graph, n_communities=wanted, seed=0, optimizer="numba")) == wanted


def test_an_unreachable_number_names_its_neighbours():
    with pytest.raises(ValueError, match="nearest that exist: 2 and 12"):
        nxm.multiscale_communities(nx.barbell_graph(6, 0), n_communities=3, resolution=(0.5, 1.5), seed=0)


def test_a_given_range_bounds_the_result(benchmark_graph):
    by_resolution = nxm.multiscale_partitions(benchmark_graph, resolution=(1, 2.5), seed=0)
    by_time = nxm.multiscale_partitions(benchmark_graph, time=(0.4, 1), seed=0)
    assert counts(by_resolution) == counts(by_time) == [16]
    assert by_time[0].interval == (1, 2.5)


def test_p_values_separate_structure_from_noise():
    (scale,) = nxm.multiscale_partitions(nx.connected_caveman_graph(4, 6), significance=19, seed=0)
    assert scale.p_value == 1 / 20
    noise = [
        nxm.multiscale_partitions(nx.gnm_random_graph(30, 90, seed=s), significance=4, seed=0, optimizer="numba")
        for s in range(12)
    ]
    assert np.mean([min(candidate.p_value for candidate in scales.rejected) for scales in noise]) > 0.35


@pytest.mark.parametrize("returned", [0.4, 1])
def test_returned_arcs_are_not_mistaken_for_communities(returned):
    def directed(graph):
        rng, arcs = np.random.default_rng(0), nx.empty_graph(graph, nx.DiGraph)
        for edge in graph.edges:
            u, v = rng.permutation(edge).tolist()
            arcs.add_edges_from([(u, v), (v, u)][: 1 + (rng.random() < returned)])
        return arcs

    assert counts(nxm.multiscale_partitions(directed(nx.gnm_random_graph(300, 900, seed=0)), seed=0)) == []
    planted = directed(nx.planted_partition_graph(4, 50, 0.2, 0.005, seed=0))
    (scale,) = nxm.multiscale_partitions(planted, significance=4, seed=0)
    assert (len(scale), scale.p_value) == (4, 1 / 5)
