"""Which calls the backend takes, and what it leaves behind."""

import logging
import pickle
import random
import subprocess
import sys
import warnings

import networkx as nx
import numpy as np
import pytest

import nx_multiscale as nxm
from nx_multiscale.backend.interface import backend

community = nx.community
TRIANGLES = [{0, 1, 2}, {3, 4, 5}]
KARATE = nx.karate_club_graph()


@pytest.fixture
def priority(monkeypatch):
    monkeypatch.setattr(nx.config.backend_priority, "algos", ["multiscale"])


def barbell(bridge, size=3):
    G = nx.barbell_graph(size, 0)
    G[size - 1][size]["weight"] = bridge
    return G


def test_importing_networkx_loads_only_the_metadata():
    code = """
import sys, networkx as nx
assert "multiscale" in nx.community.louvain_communities.backends
assert not {"nx_multiscale", "igraph", "scipy", "numpy"} & set(sys.modules)
assert nx.triangles(nx.complete_graph(3), backend="multiscale") == {0: 1, 1: 1, 2: 1}
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_changed_weight_is_seen_without_a_cache_warning():
    G = barbell(1)
    view = G.subgraph(G)
    with warnings.catch_warnings(action="error"):
        for graph in G, view:
            G[2][3]["weight"] = 1
            community.girvan_newman(graph, backend="multiscale")  # a generator that is never started
            assert community.modularity(graph, TRIANGLES, backend="multiscale") == pytest.approx(5 / 14)
            G[2][3]["weight"] = 10
            assert community.louvain_communities(graph, backend="multiscale") == [{0, 1}, {2, 3}, {4, 5}]
    assert b"multiscale" not in pickle.dumps(G)


@pytest.mark.parametrize(
    ("name", "G", "options", "reason"),
    [
        ("louvain_communities", KARATE, {"resolution": -1}, "resolution"),
        ("asyn_lpa_communities", KARATE.to_directed(), {}, "undirected"),
        ("greedy_modularity_communities", KARATE, {"resolution": 0.5}, "resolution"),
        ("girvan_newman", nx.MultiGraph(KARATE), {}, "parallel"),
        ("girvan_newman", KARATE, {"most_valuable_edge": lambda G: min(G.edges)}, "most_valuable_edge"),
    ],
)
def test_calls_that_cannot_be_honoured_are_declined_with_the_reason(name, G, options, reason):
    assert reason in backend.can_run(name, (G,), options)
    with pytest.raises(NotImplementedError):
        getattr(community, name)(G, **options, backend="multiscale")


@pytest.mark.parametrize("weight", [-1, np.nan, np.inf, None, "1"])
def test_a_refused_weight_is_named_every_time(weight):
    G = barbell(weight)
    for _ in range(2):
        with pytest.raises(NotImplementedError) as refusal:
            community.louvain_partitions(G, backend="multiscale")
        assert "Edge (2, 3) has weight=" in str(refusal.value.__cause__)


@pytest.mark.parametrize(
    ("name", "G"),
    [
        ("louvain_communities", KARATE.to_directed()),
        ("louvain_communities", barbell(-1)),
        ("louvain_partitions", barbell(-1)),
        ("asyn_lpa_communities", barbell(0, size=50)),
        ("fast_label_propagation_communities", barbell(0, size=50)),
    ],
)
def test_priority_falls_back_to_the_very_answer_of_networkx(name, G, request):
    expected = list(getattr(community, name)(G, weight="weight", seed=3))
    request.getfixturevalue("priority")
    assert list(getattr(community, name)(G, weight="weight", seed=3)) == expected


@pytest.mark.usefixtures("priority")
def test_priority_takes_only_calls_that_gain_and_keep_their_answer(caplog):
    def served(function, *args):
        caplog.clear()
        with caplog.at_level(logging.DEBUG, "networkx.utils.backends"):
            function(*args)
        return f"Using backend 'multiscale' for call to '{function.__name__}'" in caplog.text

    large = nx.ring_of_cliques(100, 10)
    assert served(community.louvain_communities, KARATE)
    assert served(community.louvain_communities, nx.ring_of_cliques(120, 10).to_directed())
    assert served(nx.clustering, large)
    assert served(community.modularity, large, [set(large)])
    assert not served(nx.clustering, KARATE)
    assert not served(nx.clustering, large, 0)
    assert not served(nx.triangles, large.subgraph(range(900)))
    assert not served(community.greedy_modularity_communities, large)
    assert not served(community.girvan_newman, large)


@pytest.mark.parametrize("make_seed", [int, random.Random, np.random.RandomState, np.random.default_rng])
@pytest.mark.parametrize("method", ["louvain", "leiden", "asyn_lpa", "fast_label_propagation"])
def test_every_kind_of_seed_repeats_and_leaves_the_global_state_alone(method, make_seed):
    def run(seed):
        find = getattr(community, f"{method}_communities")
        options = {"metric": "modularity"} if method == "leiden" else {}
        return list(find(nx.cycle_graph(200), seed=make_seed(seed), backend="multiscale", **options))

    state = random.getstate()
    assert run(1) == run(1) != run(2)
    assert random.getstate() == state


def test_theta_reaches_igraph():
    G = nx.gnm_random_graph(300, 1500, seed=0)
    options = {"metric": "modularity", "seed": 0, "backend": "multiscale"}
    assert community.leiden_communities(G, theta=100, **options) != community.leiden_communities(G, **options)


def test_an_option_that_the_backend_does_not_know_is_left_to_networkx():
    assert "colour" in backend.can_run("louvain_communities", (KARATE,), {"colour": "red"})
    assert "more arguments" in backend.can_run("transitivity", (KARATE, "red"), {})
    with pytest.raises(NotImplementedError):
        community.louvain_communities(KARATE, colour="red", backend="multiscale")


def test_a_graph_whose_cache_is_switched_off():
    graph = nx.barbell_graph(3, 0)
    graph.__networkx_cache__ = None
    assert community.modularity(graph, TRIANGLES, backend="multiscale") == pytest.approx(5 / 14)


def test_a_weight_that_no_edge_has_is_1_as_in_networkx():
    value = community.modularity(nx.barbell_graph(3, 0), TRIANGLES, weight="cost", backend="multiscale")
    assert value == pytest.approx(5 / 14)


@pytest.mark.parametrize("options", [{}, {"backend": "multiscale"}])
def test_a_warning_points_at_the_callers_line(options):
    with pytest.warns(nxm.NoScalesWarning) as caught:
        community.multiscale_communities(nx.complete_graph(6), seed=0, **options)
    assert caught[0].filename == __file__
