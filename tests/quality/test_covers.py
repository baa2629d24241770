"""The two overlapping modularities, against their definitions."""

import itertools
import math

import igraph as ig
import networkx as nx
import numpy as np
import pytest

from nx_multiscale import directed_overlapping_modularity, overlapping_modularity

BOWTIE = nx.windmill_graph(2, 3)
DIRECTED_BOWTIE = nx.DiGraph([(0, 1), (1, 2), (2, 0), (0, 3), (3, 4), (4, 0)])
WINGS = [{0, 1, 2}, {0, 3, 4}]


def random_graph(seed, kind):
    """With weights and loops."""
    rng = np.random.default_rng(seed)
    G = nx.empty_graph(8, kind)
    G.add_weighted_edges_from((u, v, rng.uniform(1, 9)) for u, v in rng.integers(8, size=(25, 2)).tolist())
    return G


@pytest.mark.parametrize("convert", [nx.Graph, ig.Graph.from_networkx, nx.to_scipy_sparse_array, nx.to_numpy_array])
def test_shen_on_a_bowtie(convert):
    # A wing holds 1 + 1/2 + 1/2 of the 6 edges, and 2 + 2 + 4/2 of the 12 ends.
    expected = 2 * (2 / 6 - (6 / 12) ** 2)
    G = convert(BOWTIE)
    assert overlapping_modularity(G, iter(WINGS)) == pytest.approx(expected)
    assert nx.community.overlapping_modularity(BOWTIE, WINGS, backend="multiscale") == pytest.approx(expected)


def test_shen_takes_a_vertex_cover():
    g = ig.Graph.from_networkx(BOWTIE)
    assert overlapping_modularity(g, ig.VertexCover(g, WINGS)) == pytest.approx(1 / 6)


@pytest.mark.parametrize("weight", ["weight", None])
@pytest.mark.parametrize("seed", range(5))
def test_shen_is_modularity_on_a_partition(seed, weight):
    G, partition = random_graph(seed, nx.MultiGraph), [{0, 3, 4}, {1, 7}, {2, 5, 6}]
    options = {"weight": weight, "resolution": seed / 2}
    expected = nx.community.modularity(G, partition, **options)
    assert overlapping_modularity(G, partition, **options) == pytest.approx(expected)


def test_shen_refuses_directed_graphs():
    with pytest.raises(nx.NetworkXNotImplemented, match="directed_overlapping_modularity"):
        overlapping_modularity(DIRECTED_BOWTIE, WINGS)


def test_nicosia_on_a_bowtie():
    # In a wing s = (1/2, 1, 1, 0, 0): the links hold 2, the mean of s is 1/2, and s · k is 3 each way.
    expected = 2 * (2 - (1 / 2) ** 2 * 3 * 3 / 6) / 6
    for belonging in WINGS, [{0: 0.5, 1: 1, 2: 1}, {0: 0.5, 3: 1, 4: 1}]:
        assert directed_overlapping_modularity(DIRECTED_BOWTIE, belonging) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [nx.MultiDiGraph, nx.Graph])
@pytest.mark.parametrize("steepness", [0.5, 3, 30])
def test_nicosia_is_the_sum_over_all_pairs(kind, steepness):
    G, rng = random_graph(0, kind), np.random.default_rng(0)
    alpha = np.array([rng.permutation([share, 1 - share, 0]) for share in rng.random(len(G))])
    A = nx.to_numpy_array(G)
    if not G.is_directed():
        A += np.diag(A.diagonal())
    m, expected = A.sum(), 0

    def F(i, j, c):
        return 1 / math.prod(1 + math.exp(steepness - 2 * steepness * alpha[node, c]) for node in (i, j))

    for i, j, c in itertools.product(G, G, range(3)):
        outward = sum(F(i, other, c) for other in G) / len(G) * A[i].sum()
        inward = sum(F(other, j, c) for other in G) / len(G) * A[:, j].sum()
        expected += (F(i, j, c) * A[i, j] - 1.5 * outward * inward / m) / m

    belonging = [{node: share for node, share in enumerate(column) if share} for column in alpha.T]
    found = directed_overlapping_modularity(G, belonging, resolution=1.5, steepness=steepness)
    assert found == pytest.approx(expected)


def test_nicosia_is_zero_for_one_community():
    assert directed_overlapping_modularity(DIRECTED_BOWTIE, [range(5)]) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("score", [overlapping_modularity, directed_overlapping_modularity])
class TestBoth:
    def test_no_edges(self, score):
        assert score(nx.Graph(), []) == score(nx.empty_graph(2), [{0}, {0, 1}]) == 0

    def test_many_nodes_and_communities(self, score):
        n = 100_000  # a dense matrix of nodes by communities would take 40 GB
        pairs = ig.Graph(n, [(node, node + 1) for node in range(0, n, 2)])
        assert score(pairs, pairs.get_edgelist()) == pytest.approx(1, abs=3 / n)

    @pytest.mark.parametrize(
        ("cover", "problem"),
        [([{0, 1, 2}, {3}], "node 4 is in no community"), ([*WINGS, {9}], "9 is not a node")],
    )
    def test_what_is_not_a_cover(self, score, cover, problem):
        with pytest.raises(nx.NetworkXError, match=problem):
            score(BOWTIE, cover)

    def test_labels_are_not_communities(self, score):
        with pytest.raises(TypeError, match="collection of nodes"):
            score(BOWTIE, [0, 0, 0, 1, 1])


@pytest.mark.parametrize(
    ("first", "second", "problem"),
    [
        (1, 1, "node 0 sum to 2"),
        (1.5, -0.5, "node 0 has the coefficient -0.5"),
        (1, math.nan, "coefficient nan"),
    ],
)
def test_bad_coefficients(first, second, problem):
    with pytest.raises(ValueError, match=problem):
        directed_overlapping_modularity(DIRECTED_BOWTIE, [{0: first, 1: 1, 2: 1}, {0: second, 3: 1, 4: 1}])


def test_sets_and_mappings_do_not_mix():
    with pytest.raises(TypeError, match="mixture"):
        directed_overlapping_modularity(DIRECTED_BOWTIE, [{0: 1, 1: 1, 2: 1}, {3, 4}])
