import pickle

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from oracles import BARBELL

import nx_multiscale as nxm


def test_a_pandas_series_is_matched_by_its_index():
    labels = pd.Series(list("aabbab"), index=[0, 1, 3, 4, 2, 5])
    assert nxm.partition_score(BARBELL, labels) == pytest.approx(5 / 14)


@pytest.mark.parametrize(
    ("partition", "problem"),
    [
        ([{0, 1, 2}], "3 is in no"),
        ([{0, 1, 2, 3}, {3, 4, 5}], "more than one"),
        ([{*range(7)}], "6 is not a node"),
        ([0, 1], "2 labels"),
    ],
)
def test_what_is_no_partition_is_refused(partition, problem):
    with pytest.raises(nx.community.quality.NotAPartition, match=problem):
        nxm.stability(BARBELL, partition)


KARATE = nx.Graph(nx.karate_club_graph().edges)  # whose nodes are then not in numerical order
NAMED = nx.relabel_nodes(KARATE, "n{}".format)
CLUBS = pd.Series(dict(nx.karate_club_graph().nodes(data="club")))
Q = nx.community.modularity(KARATE, CLUBS.groupby(CLUBS).groups.values())


def as_igraph(graph):
    """With the nodes as names, in another order."""
    return ig.Graph.TupleList(reversed(list(graph.edges)))


@pytest.mark.parametrize("convert", [nx.Graph, as_igraph])
@pytest.mark.parametrize(("graph", "clubs"), [(KARATE, CLUBS), (NAMED, CLUBS.rename("n{}".format))])
def test_whatever_names_its_nodes_is_matched_by_name(graph, clubs, convert):
    shuffled, elsewhere = clubs.sample(frac=1, random_state=0), ig.Graph.TupleList(sorted(graph.edges, key=str))
    clustering = ig.VertexClustering(elsewhere, (clubs[elsewhere.vs["name"]] == "Officer").astype(int).tolist())
    for partition in shuffled, shuffled.astype("category"), clustering:
        assert nxm.partition_score(convert(graph), partition) == pytest.approx(Q)
        assert nxm.variation_of_information(partition, clubs) == 0
    degrees = nxm.NullModel(pd.Series(dict(graph.degree)).sample(frac=1, random_state=1))
    assert nxm.partition_score(convert(graph), shuffled, quality=degrees) == pytest.approx(Q)


def test_the_names_of_an_igraph_graph_serve_in_sets_and_mappings():
    clubs = CLUBS.rename("n{}".format)
    for partition in clubs.to_dict(), list(map(set, clubs.groupby(clubs).groups.values())):
        assert nxm.partition_score(as_igraph(NAMED), partition) == pytest.approx(Q)


def test_a_result_on_one_igraph_graph_is_scored_on_another_by_name():
    scales = nxm.multiscale_partitions(scanned := as_igraph(NAMED), seed=0)
    expected = scanned.modularity(scales.best.membership)
    column = scales.to_pandas()["scale_0"].sort_index()
    for graph in NAMED, ig.Graph.TupleList(NAMED.edges):
        assert nxm.partition_score(graph, scales.best) == pytest.approx(expected)
    assert nxm.partition_score(scanned, column) == pytest.approx(expected)
    assert list(scales.communities(column)) == list(scales.best.to_igraph())


@pytest.mark.parametrize(
    ("partition", "problem"),
    [
        (CLUBS.rename(lambda node: node + 1), "0 is in no community; labels are matched to nodes by name"),
        (CLUBS.rename(str), "convert the index with astype"),
        (CLUBS.rename({1: 0}), "more than once"),
        (CLUBS.astype("string").mask(CLUBS.index == 3), "3 has the label <NA>"),
        (np.ma.masked_equal(np.arange(34), 0), "0 has the label None"),
        (ig.VertexClustering(as_igraph(NAMED), [0] * 34), "other nodes"),
    ],
)
def test_an_index_that_does_not_match_is_an_error(partition, problem):
    with pytest.raises(ValueError, match=problem):
        nxm.partition_score(KARATE, partition)


def test_a_table_is_no_partition():
    with pytest.raises(TypeError, match="columns"):
        nxm.variation_of_information(CLUBS.to_frame(), CLUBS.to_frame())


@pytest.mark.parametrize("score", [nxm.partition_score, nxm.overlapping_modularity])
def test_errors_come_back_from_another_process_as_they_were(score):
    with pytest.raises(nx.NetworkXError) as caught:
        score(BARBELL, [{0}])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (caught.type, str(caught.value))


def test_the_result_of_a_graphs_matrix_is_written_back_in_the_graphs_order():
    caves = nx.connected_caveman_graph(4, 6)
    graph = nx.Graph(np.random.default_rng(0).permutation(list(caves.edges)).tolist())
    for nodelist in list(graph), sorted(graph):
        nxm.multiscale_partitions(nx.to_numpy_array(graph, nodelist), seed=0).best.annotate(graph, "cave")
        assert len({(node // 6, cave) for node, cave in graph.nodes(data="cave")}) == 4
