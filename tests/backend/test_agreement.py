"""The backend against networkx's own code, on seeded graphs of every kind."""

import random
from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import mean

import networkx as nx
import pytest

import nx_multiscale  # noqa: F401

community = nx.community
KINDS = [
    "plain",
    "weighted",
    "weighted loops",
    "weighted disconnected",
    "multigraph loops",
    "weighted multigraph",
    "directed loops",
    "weighted directed disconnected",
    "weighted directed multigraph loops",
]
UNDIRECTED = [kind for kind in KINDS if "directed" not in kind]


def graph_of(kind, seed, size=8):
    """Four noisy groups, with nodes that are strings in no particular order."""
    rng = random.Random(seed)
    between = 0 if "disconnected" in kind else 0.6 / size
    planted = nx.planted_partition_graph(4, size, 0.5, between, seed=seed, directed="directed" in kind)
    edges = list(planted.edges)
    if "loops" in kind:
        edges += [(node, node) for node in rng.sample(list(planted), size)]
    if "multigraph" in kind:
        edges += rng.choices(edges, k=len(edges) // 2)
    classes = (nx.MultiGraph, nx.MultiDiGraph) if "multigraph" in kind else (nx.Graph, nx.DiGraph)
    G = classes["directed" in kind]()
    G.add_nodes_from(map(str, rng.sample(range(len(planted) + 1), len(planted) + 1)))  # one is isolated
    for u, v in edges:
        G.add_edge(str(u), str(v), **({"weight": rng.uniform(0.1, 5)} if "weighted" in kind else {}))
    return G


def random_partition(G, seed):
    rng = random.Random(seed)
    return list(nx.utils.groups({node: rng.randrange(4) for node in G}).values())


def unordered(partition):
    return set(map(frozenset, partition))


def outcome(function, *args, **options):
    try:
        return function(*args, **options)
    except (nx.NetworkXException, ValueError, ZeroDivisionError) as error:
        return type(error)


def assert_same(function, *args, exact=True, **options):
    """The same value of the same type, or the same exception."""
    ours, theirs = (outcome(function, *args, backend=name, **options) for name in ("multiscale", "networkx"))
    assert ours == (theirs if exact or isinstance(theirs, type) else pytest.approx(theirs, abs=1e-12))
    assert type(ours) is type(theirs)
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)


@pytest.mark.parametrize("kind", KINDS)
def test_scores(kind):
    for seed in range(5):
        G = graph_of(kind, seed)
        partition = random_partition(G, seed)
        assert_same(community.modularity, G, partition, exact=False)
        assert_same(community.modularity, G, [*partition, set()], None, 0.4, exact=False)
        assert_same(community.modularity, G, partition[1:])
        assert_same(community.partition_quality, G, partition)


def test_modularity_with_signed_weights():
    G = nx.path_graph(4)
    for weights in [(3, -1, 2), (-3, -1, 2), (1, 2, -3)]:
        nx.set_edge_attributes(G, dict(zip(G.edges, weights, strict=True)), "weight")
        assert_same(community.modularity, G, [{0, 1}, {2, 3}], exact=False)


@pytest.mark.parametrize("kind", KINDS)
def test_overlapping_modularity(kind):
    G = graph_of(kind, 0)
    cover = random_partition(G, 0) + random_partition(G, 1)[:2]
    assert_same(community.overlapping_modularity, G, cover, resolution=1.5, exact=False)


@pytest.mark.parametrize("kind", KINDS)
def test_clustering(kind):
    for seed in range(3):
        G = graph_of(kind, seed)
        if seed == 2 and not G.is_multigraph():
            G.edges[next(iter(G.edges))]["weight"] = 0
        assert_same(nx.transitivity, G)
        for nodes in None, "3", ["7", "2", "absent"], 99:
            assert_same(nx.triangles, G, nodes)
            assert_same(nx.clustering, G, nodes)
            assert_same(nx.clustering, G, nodes, "weight", exact=False)
        assert_same(nx.average_clustering, G)
        assert_same(nx.average_clustering, G, ["1", "2", "3"], "weight", False, exact=False)


def test_weighted_clustering_of_a_graph_that_is_multiplied_in_pieces():
    G = nx.powerlaw_cluster_graph(2500, 2, 0.8, seed=0)
    nx.set_edge_attributes(G, {(u, v): 1 + u * v % 7 for u, v in G.edges}, "weight")
    assert_same(nx.clustering, G, weight="weight", exact=False)


@pytest.mark.parametrize(
    "G",
    [nx.Graph(), nx.DiGraph(), nx.empty_graph(3), nx.Graph([(0, 0)]), nx.Graph([(0, 0), (1, 1)])],
    ids=str,
)
def test_graphs_without_links(G):
    singletons = [{node} for node in G]
    for function in nx.triangles, nx.clustering, nx.average_clustering, nx.transitivity:
        assert_same(function, G)
    assert_same(community.modularity, G, singletons)
    assert_same(community.partition_quality, G, singletons)
    assert_same(lambda **options: list(community.girvan_newman(G, **options)))
    assert list(community.fast_label_propagation_communities(G, backend="multiscale")) == singletons
    if not G.is_directed():
        assert_same(community.louvain_communities, G)
        assert_same(community.greedy_modularity_communities, G)
        assert list(community.leiden_partitions(G, backend="multiscale")) == [singletons]


@pytest.mark.parametrize("kind", [kind for kind in UNDIRECTED if "weighted" in kind])
@pytest.mark.parametrize(
    "options",
    [{}, {"resolution": 2.5}, {"cutoff": 12}, {"best_n": 6, "resolution": 4}, {"best_n": 1}, {"cutoff": 0}],
    ids=str,
)
def test_greedy_modularity_where_weights_leave_no_ties(kind, options):
    for seed in range(3):
        run = partial(community.greedy_modularity_communities, graph_of(kind, seed), "weight", **options)
        assert_same(lambda backend, run=run: unordered(run(backend=backend)))


def test_greedy_modularity_joins_the_largest_components_to_reach_best_n():
    G = nx.disjoint_union_all(map(nx.complete_graph, [2, 5, 3, 4]))
    assert_same(community.greedy_modularity_communities, G, best_n=2)


@pytest.mark.parametrize("kind", [kind for kind in KINDS if "multigraph" not in kind])
def test_girvan_newman_up_to_ties(kind):
    def busiest_edge(G):
        """Of those that tie, the first in node order."""
        betweenness, place = nx.edge_betweenness_centrality(G), list(G).index
        return min(betweenness, key=lambda edge: (-round(betweenness[edge], 10), sorted(map(place, edge))))

    G = graph_of(kind, 0, size=5)
    assert list(community.girvan_newman(G, backend="multiscale")) == list(community.girvan_newman(G, busiest_edge))


def mean_quality(find, backend, kinds, score=community.modularity):
    """One run varies by about 0.006, so it takes hundreds to resolve a difference of 0.002."""
    graphs = [graph_of(kind, seed) for kind in kinds for seed in range(150 // len(kinds))]
    return mean(
        score(G, find(G, resolution=resolution, seed=seed, backend=backend), resolution=resolution)
        for seed, G in enumerate(graphs)
        for resolution in (0.5, 1, 2)
    )


@pytest.mark.parametrize("kinds", [UNDIRECTED, [kind for kind in KINDS if kind not in UNDIRECTED]])
def test_louvain_is_as_good_as_networkx(kinds):
    quality = partial(mean_quality, community.louvain_communities, kinds=kinds)
    assert quality("multiscale") >= quality("networkx") - 0.002


def test_leiden_is_as_good_as_networkx():
    leiden = partial(community.leiden_communities, metric="modularity")
    assert mean_quality(leiden, "multiscale", KINDS) >= mean_quality(leiden, "networkx", KINDS) - 0.002


def test_leiden_optimises_the_potts_model_by_default():
    def score(G, partition, resolution):
        return community.constant_potts_model(G, partition, resolution=resolution) / G.size("weight")

    kinds = ["weighted loops", "weighted directed disconnected"]
    quality = partial(mean_quality, community.leiden_communities, kinds=kinds, score=score)
    assert quality("multiscale") >= quality("networkx") - 0.002


@pytest.mark.parametrize("scale", [1e-200, 1e-20, 1e200])
def test_extreme_weights(scale):
    G = nx.disjoint_union(nx.complete_graph(5), nx.complete_graph(5))
    nx.set_edge_attributes(G, scale, "weight")
    for find in (
        partial(community.louvain_communities, seed=0),
        community.greedy_modularity_communities,
        partial(community.leiden_communities, metric="modularity", seed=0),
        partial(community.leiden_communities, metric="cpm", resolution=scale / 2, seed=0),
    ):
        assert find(G, weight="weight", backend="multiscale") == [set(range(5)), set(range(5, 10))]


@pytest.mark.parametrize(
    ("method", "kind"), [*(("louvain", kind) for kind in KINDS), *(("leiden", kind) for kind in UNDIRECTED)]
)
def test_levels_are_nested_improve_and_end_in_the_communities(method, kind):
    G = graph_of(kind, 0, size=20)
    options = {"seed": 1, "backend": "multiscale"} | ({"metric": "modularity"} if method == "leiden" else {})
    find = partial(getattr(community, f"{method}_communities"), G, **options)
    levels = list(getattr(community, f"{method}_partitions")(G, **options))
    assert levels[-1] == find()
    assert levels == [find(max_level=level + 1) for level in range(len(levels))]
    for finer, coarser in pairwise(levels):
        assert all(any(part <= whole for whole in coarser) for part in finer)
        assert community.modularity(G, finer) <= community.modularity(G, coarser)


def test_louvain_stops_after_the_first_level_that_gains_too_little():
    G = nx.path_graph(500)
    levels = list(community.louvain_partitions(G, seed=0, backend="multiscale"))
    scores = [community.modularity(G, level) for level in levels]
    for threshold, kept in (1, 1), (scores[1] - scores[0] + 1e-9, 2):
        found = community.louvain_partitions(G, threshold=threshold, seed=0, backend="multiscale")
        assert list(found) == levels[:kept]
    assert len(levels) > 2


def test_louvain_merges_where_modularity_is_below_minus_one():
    G = nx.disjoint_union(nx.star_graph(19), nx.path_graph(2))
    assert {20, 21} in community.louvain_communities(G, resolution=5, seed=0, backend="multiscale")


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize(
    ("method", "kind"),
    [("asyn_lpa", kind) for kind in UNDIRECTED] + [("fast_label_propagation", kind) for kind in KINDS],
)
def test_label_propagation_ends_where_networkx_would(method, kind, weight):
    """Each node has a label that is heaviest among its neighbours, as networkx counts them."""
    for seed in range(10):
        G = graph_of(kind, seed)
        partition = list(getattr(community, f"{method}_communities")(G, weight=weight, seed=seed, backend="multiscale"))
        assert community.is_partition(G, partition)
        label = {node: number for number, nodes in enumerate(partition) for node in nodes}
        if method == "asyn_lpa" and weight is None:
            G = nx.Graph(G)
        for node in G:
            votes = Counter()
            for side in [G, G.reverse(copy=False)] if G.is_directed() else [G]:
                for _, neighbour, data in side.edges(node, data=True):
                    votes[label[neighbour]] += data.get(weight, 1)
            assert votes[label[node]] >= max(votes.values(), default=0) - 1e-9
