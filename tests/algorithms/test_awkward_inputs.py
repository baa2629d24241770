"""Awkward inputs, through every public function that takes a graph."""

import copy
import os
import random
import subprocess
import sys
from fractions import Fraction
from functools import partial

import networkx as nx
import numpy as np
import pytest
from oracles import BARBELL, TRIANGLES, as_set, counts

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error", "ignore::nx_multiscale.NoScalesWarning")

QUALITIES = ["modularity", "uniform", "self-loops", "stability", "signed"]
CALLS = {
    "multiscale_partitions": partial(nxm.multiscale_partitions, seed=0),
    "multiscale_communities": partial(nxm.multiscale_communities, seed=0),
    "stability scan": partial(nxm.multiscale_partitions, quality="stability", seed=0),
    "stability_communities": partial(nxm.stability_communities, seed=0),
    "partition_robustness": partial(nxm.partition_robustness, times=[1, 2], realizations=2, orderings=2, seed=0),
    "reshuffling": partial(nxm.partition_robustness, times=[1], perturbation="links", quality="stability", seed=0),
    "stability": lambda graph: nxm.stability(graph, [set(graph)]),
    "partition_score": lambda graph: nxm.partition_score(graph, [set(graph)]),
    "surprise": lambda graph: nxm.surprise(graph, [set(graph)]),
    "add_self_loops": partial(nxm.add_self_loops, r=1),
    "flow_graph": partial(nxm.flow_graph, time=1),
    "walktrap_communities": nxm.walktrap_communities,
    "surprise_communities": partial(nxm.surprise_communities, seed=0),
}


def barbell(bridge=1, everywhere=1, extra=(), kind=nx.Graph):
    graph = kind(BARBELL)
    nx.set_edge_attributes(graph, everywhere, "weight")
    graph.remove_edge(2, 3)
    graph.add_edge(2, 3, weight=bridge * everywhere if isinstance(bridge, int) else bridge)
    graph.add_edges_from(extra)
    return graph


PAIRS = [{0, 1}, {2, 3}, {4, 5}]
NAMES = [(1, 2), "a", frozenset([3]), 2.5, b"x", object()]
ACCEPTED = {
    "no nodes": (nx.Graph(), []),
    "one node": (nx.empty_graph(1), [{0}]),
    "no edges": (nx.empty_graph(3), [{0}, {1}, {2}]),
    "only loops": (nx.Graph([(0, 0), (1, 1)]), [{0}, {1}]),
    "one edge": (nx.path_graph(2), [{0, 1}]),
    "zero weights": (barbell(everywhere=0), [{node} for node in range(6)]),
    "isolated node": (nx.compose(BARBELL, nx.empty_graph([6])), [*TRIANGLES, {6}]),
    "two triangles": (barbell(bridge=0), TRIANGLES),
    "parallel edges": (barbell(extra=[(2, 3)] * 9, kind=nx.MultiGraph), PAIRS),
    "heavy bridge": (barbell(bridge=10), PAIRS),
    "tiny weights": (barbell(everywhere=1e-250), TRIANGLES),
    "huge weights": (barbell(everywhere=1e250), TRIANGLES),
    "fractions": (barbell(everywhere=Fraction(1, 3)), TRIANGLES),
    "loops": (barbell(extra=[(0, 0), (5, 5)]), TRIANGLES),
    "large names": (
        nx.relabel_nodes(BARBELL, lambda v: 10**9 - v),
        [{10**9 - v for v in side} for side in TRIANGLES],
    ),
    "any names": (nx.relabel_nodes(BARBELL, NAMES.__getitem__), [NAMES[:3], NAMES[3:]]),
    "a view": (nx.barbell_graph(3, 0).subgraph(range(6)), TRIANGLES),
}


@pytest.mark.parametrize("name", ACCEPTED)
def test_the_partition_of_an_awkward_graph(name):
    graph, expected = ACCEPTED[name]
    assert as_set(nxm.stability_communities(graph, time=1, seed=0)) == as_set(expected)
    assert counts(nxm.multiscale_partitions(graph, seed=0)) == []


@pytest.mark.parametrize("call", CALLS)
def test_every_function_accepts_them_and_leaves_them_alone(call):
    for graph, _ in ACCEPTED.values():
        before = copy.deepcopy([data for *_, data in graph.edges(data=True)]), list(graph.edges)
        CALLS[call](graph)
        assert ([data for *_, data in graph.edges(data=True)], list(graph.edges)) == before


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize("value", [np.nan, np.inf, None, "1", 1j, [1], -1.0])
def test_a_bad_weight_is_named(call, value):
    with pytest.raises(ValueError, match=r"Edge \(2, 3\) has weight=") as error:
        CALLS[call](barbell(bridge=value))
    assert repr(value) in str(error.value)
    assert ('quality="signed"' in str(error.value)) == (value == -1)


def test_scores_use_the_weights():
    assert nxm.partition_score(barbell(bridge=10), PAIRS) == pytest.approx(5 / 32)
    assert nxm.partition_score(barbell(everywhere=1e-20), TRIANGLES) == pytest.approx(5 / 14)
    assert nxm.stability_communities(barbell(bridge=-1), quality="signed", seed=0) == TRIANGLES
    assert nxm.stability_communities(barbell(bridge=10), weight=None, seed=0) == TRIANGLES


@pytest.mark.parametrize("quality", [*QUALITIES, nxm.Stability("directed"), nxm.NullModel(np.zeros(7))])
@pytest.mark.parametrize("time", [2, 1000])
def test_no_community_spans_components(quality, time):
    graph = nx.compose(barbell(bridge=0), nx.empty_graph([6]))
    found = nxm.stability_communities(graph, time, quality=quality, seed=0)
    assert all(any(community <= component for component in [*TRIANGLES, {6}]) for community in found)


@pytest.mark.parametrize("make", [int, random.Random, np.random.RandomState, np.random.default_rng])
def test_every_kind_of_seed_repeats_and_spares_the_global_generators(make):
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    first, second = (nx.community.multiscale_partitions(nx.cycle_graph(40), seed=make(3)) for _ in range(2))
    assert [one.interval for one in first.envelope] == [one.interval for one in second.envelope]
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before  # noqa: NPY002


def test_the_hash_seed_changes_nothing():
    code = (
        "import networkx as nx, nx_multiscale as nxm\n"
        "print([sorted(c) for c in nxm.stability_communities(nx.cycle_graph(list('abcdef')), seed=1)])"
    )
    answers = {
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": value})
        for value in "12"
    }
    assert len(answers) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"resolution": 1}, "range .*stability_communities"),
        ({"resolution": (2, 1)}, "low < high"),
        ({"time": (0, 1)}, "above 0"),
        ({"time": (1, 2), "resolution": (1, 2)}, "not both"),
        ({"quality": "best"}, "one of .*'modularity'"),
        ({"quality": "bipartite"}, "two sides"),
        ({"quality": nxm.Stability("discrete"), "time": (0.1, 0.5)}, "whole steps"),
        ({"quality": nxm.NullModel([1, 2])}, "one value for each of 6"),
        ({"optimizer": "best"}, "one of .*'louvain'"),
        ({"scales_per_decade": 0}, "whole number"),
        ({"n_jobs": 0}, "n_jobs"),
        ({"seed": "abc"}, "seed must"),
    ],
)
def test_a_bad_option_is_explained(options, message):
    with pytest.raises(ValueError, match=message):
        nxm.multiscale_partitions(BARBELL, **options)
