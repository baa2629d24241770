import igraph as ig
import networkx as nx
import numpy as np
import pytest
from oracles import BARBELL, TRIANGLES, as_set
from scipy import sparse

import nx_multiscale as nxm


def test_what_is_no_graph_is_explained():
    with pytest.raises(TypeError, match="read_graph"):
        nxm.multiscale_partitions("edges.csv")
    with pytest.raises(ValueError, match="square"):
        nxm.multiscale_partitions(np.ones((3, 2)))


@pytest.mark.parametrize("by_name", [True, False])
def test_igraph_graphs_get_clusterings_on_themselves(by_name):
    club = nx.karate_club_graph()
    weights = [weight for *_, weight in club.edges(data="weight")]
    graph = ig.Graph(list(club.edges), edge_attrs={"ties": weights})
    weight = "ties" if by_name else np.array(weights)
    found = nxm.stability_communities(graph, resolution=0.7, weight=weight, seed=0)
    assert found.graph is graph
    assert as_set(found) == as_set(nxm.stability_communities(club, resolution=0.7, seed=0))
    assert found.modularity == pytest.approx(nx.community.modularity(club, map(set, found), resolution=0.7))
    assert nxm.stability(graph, found, weight=weight) == nxm.stability(club, found.membership)
    best = nxm.multiscale_partitions(graph, weight=weight, seed=0).best
    assert best.to_igraph().graph is graph
    assert nxm.multiscale_communities(graph, weight=weight, seed=0).membership == best.membership.tolist()


@pytest.mark.parametrize("convert", [np.array, sparse.csr_matrix, sparse.coo_array, sparse.lil_array])
def test_matrices_equal_their_graphs(convert):
    graph = nx.Graph([*BARBELL.edges, (0, 0), (2, 3, {"weight": 3})])
    matrix = nx.to_numpy_array(graph)
    matrix[0, 1] *= 1 + 1e-15
    assert nxm.stability(convert(matrix), TRIANGLES) == pytest.approx(nxm.stability(graph, TRIANGLES))
    matrix[0, 1] = 2
    directed = nx.from_numpy_array(matrix, create_using=nx.DiGraph)
    assert nxm.partition_score(convert(matrix), TRIANGLES) == pytest.approx(
        nx.community.modularity(directed, TRIANGLES)
    )


def test_self_loops_keep_the_kind_of_graph():
    expected = nx.to_numpy_array(nxm.add_self_loops(BARBELL, 2))
    assert nxm.add_self_loops(nx.to_numpy_array(BARBELL), 2) == pytest.approx(expected)
    assert nxm.add_self_loops(nx.to_scipy_sparse_array(BARBELL), 2).toarray() == pytest.approx(expected)
    looped = nxm.add_self_loops(ig.Graph(list(BARBELL.edges)), 2)
    assert np.array(looped.get_adjacency(attribute="weight").data) == pytest.approx(expected)


NAMES = list("jihgfedcba")
NAMED = nx.relabel_nodes(nx.barbell_graph(5, 0), NAMES.__getitem__)
SIDES = {name: place // 5 for place, name in enumerate(NAMES)}
SHUFFLED = list("aejbfcgdhi")


def named_igraph(order):
    graph = ig.Graph(vertex_attrs={"name": order}, n=len(order))
    graph.add_edges(NAMED.edges)
    return graph


@pytest.mark.parametrize("scanned", [NAMED, named_igraph(NAMES)])
def test_results_are_written_by_name_whatever_the_order(scanned):
    scales = nxm.multiscale_partitions(scanned, seed=0)
    plain = nx.empty_graph(SHUFFLED)
    named, converted = named_igraph(SHUFFLED), ig.Graph.from_networkx(plain)
    for graph in (plain, named, converted):
        scales.annotate(graph)
    assert dict(plain.nodes(data="scale_0")) == SIDES
    assert named.vs["scale_0"] == converted.vs["scale_0"] == [SIDES[name] for name in SHUFFLED]


NUMBERED = nx.relabel_nodes(nx.barbell_graph(5, 0), [0, 5, 1, 6, 2, 7, 3, 8, 4, 9].__getitem__)


def by_edge_list(graph):
    """Whole numbers become the names, and not the indices."""
    return ig.Graph.TupleList(reversed(list(graph.edges)))


# The same two cliques, in forms whose whole numbers are now names, now indices, now only an order.
FORMS = {
    "networkx": NUMBERED.copy,
    "converted": lambda: ig.Graph.from_networkx(NUMBERED),
    "named": lambda: by_edge_list(NUMBERED),
    "indexed": lambda: ig.Graph(list(NUMBERED.edges)),
}


def assert_cliques(graph):
    """Only the bridge joins two communities."""
    graph = graph if isinstance(graph, nx.Graph) else graph.to_networkx(nx.Graph)
    assert sum(graph.nodes[u]["scale_0"] != graph.nodes[v]["scale_0"] for u, v in graph.edges) == 1


@pytest.mark.parametrize("written", FORMS)
@pytest.mark.parametrize("scanned", FORMS)
def test_whole_numbers_are_matched_as_names_or_indices_as_the_edges_show(scanned, written):
    nxm.multiscale_partitions(FORMS[scanned](), seed=0).annotate(graph := FORMS[written]())
    assert_cliques(graph)


@pytest.mark.parametrize("graph", [NUMBERED, NAMED])
def test_a_result_in_the_order_of_the_vertices_is_written_in_that_order(graph, tmp_path):
    named = by_edge_list(graph)
    (scales := nxm.multiscale_partitions(named, seed=0)).save(tmp_path / "result")
    for result, target in (
        (nxm.load(tmp_path / "result"), named.copy()),
        (nxm.multiscale_partitions(named.get_adjacency_sparse(), seed=0), named.copy()),
        (scales, named.to_networkx()),
        (scales, ig.Graph(named.get_edgelist())),
        (nxm.multiscale_partitions(graph, seed=0), ig.Graph.Adjacency(nx.to_numpy_array(graph))),
    ):
        result.annotate(target)
        assert_cliques(target)


@pytest.mark.parametrize("names", [["x", "y"] * 5, [[1]] * 10])
def test_an_igraph_graph_whose_names_repeat_takes_its_own_result(names):
    graph = ig.Graph(list(nx.barbell_graph(5, 0).edges), vertex_attrs={"name": names})
    nxm.multiscale_partitions(graph, seed=0).annotate(graph)
    assert graph.vs["scale_0"] == [0] * 5 + [1] * 5


@pytest.mark.parametrize(
    "other", [nx.empty_graph([*NAMES[1:], "z"]), ig.Graph(9), ig.Graph(10, vertex_attrs={"name": [*NAMES[1:], "z"]})]
)
@pytest.mark.parametrize("scanned", [NAMED, named_igraph(NAMES)])
def test_a_graph_with_other_nodes_is_refused(scanned, other):
    with pytest.raises(ValueError, match="other nodes"):
        nxm.multiscale_partitions(scanned, seed=0).annotate(other)


def test_a_matrix_takes_no_attributes():
    matrix = nx.to_numpy_array(NAMED)
    with pytest.raises(TypeError, match=r"cannot be written.*to_pandas"):
        nxm.multiscale_partitions(matrix, seed=0).annotate(matrix)


def test_only_igraph_takes_a_sequence_of_weights():
    with pytest.raises(TypeError, match="a networkx graph takes no sequence"):
        nxm.stability_communities(BARBELL, weight=[1] * 7)


def test_a_file_that_was_read_is_a_graph(tmp_path):
    (path := tmp_path / "ties.csv").write_text("from,to,weight\na,b,1\nb,c,5\nc,d,1\n")
    file, graph, pairs = nxm.read_file(path), nxm.read_graph(path), [{"a", "b"}, {"c", "d"}]
    for weight in ("weight", None):
        expected = nx.community.modularity(graph, pairs, weight)
        assert nxm.partition_score(file, pairs, weight=weight) == pytest.approx(expected)
    assert nxm.add_self_loops(file, 2, proportional=False)["a"]["a"] == {"weight": 1}


def test_a_loaded_result_keeps_the_names_of_the_vertices(tmp_path):
    nxm.multiscale_partitions(named_igraph(NAMES), seed=0).save(tmp_path / "result")
    (loaded := nxm.load(tmp_path / "result")).annotate(other := named_igraph(SHUFFLED))
    assert other.vs["scale_0"] == [SIDES[name] for name in SHUFFLED]
    assert loaded.to_pandas()["scale_0"].to_dict() == SIDES


def test_numbers_that_igraph_read_as_text_are_matched_by_name():
    graph = nx.barbell_graph(5, 0)
    other = by_edge_list(nx.relabel_nodes(graph, str))
    nxm.multiscale_partitions(graph, seed=0).annotate(other)
    assert other.vs["scale_0"] == [int(name) // 5 for name in other.vs["name"]]


def test_an_order_that_the_edges_contradict_is_refused():
    with pytest.raises(ValueError, match="other nodes"):
        nxm.multiscale_partitions(nx.to_numpy_array(NAMED), seed=0).annotate(named_igraph(SHUFFLED))


def test_numbered_nodes_keep_their_numbers_in_igraph():
    best = nxm.multiscale_partitions(NUMBERED, seed=0).best
    assert list(map(set, best.to_igraph())) == list(best) == [{0, 5, 1, 6, 2}, {7, 3, 8, 4, 9}]
    assert set(map(frozenset, best.to_igraph().graph.get_edgelist())) == set(map(frozenset, NUMBERED.edges))


@pytest.mark.parametrize("graph", [nx.barbell_graph(5, 0), ig.Graph(10)])
def test_annotate_removes_the_scales_of_an_earlier_result(graph):
    scales = nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)
    for name in "scale_0", "scale_1", "scale_2", "scale_2020":
        scales.best.annotate(graph, name)
    scales.annotate(graph)
    assert set(graph.nodes[0] if isinstance(graph, nx.Graph) else graph.vs.attributes()) == {"scale_0", "scale_2020"}


def test_a_masked_entry_is_no_edge():
    matrix = nx.to_numpy_array(BARBELL)
    masked = np.ma.masked_array(np.where(matrix, matrix, 9), matrix == 0)
    assert nxm.partition_score(masked, [0, 0, 0, 1, 1, 1]) == pytest.approx(5 / 14)


@pytest.mark.parametrize("graph", [BARBELL, nx.MultiGraph(BARBELL), ig.Graph(list(BARBELL.edges)), np.ones((6, 6))])
def test_a_weight_that_no_edge_has_is_an_error(graph):
    with pytest.raises(ValueError, match="no edge attribute 'wieght'"):
        nxm.stability_communities(graph, weight="wieght")


def test_a_weight_that_some_edges_have_is_1_on_the_others():
    graph = BARBELL.copy()
    graph[2][3]["w"] = 10
    assert nxm.partition_score(graph, [0, 0, 1, 1, 2, 2], weight="w") == pytest.approx(5 / 32)


def test_the_result_says_that_a_matrix_was_taken_as_directed(tmp_path):
    matrix = nx.to_numpy_array(nx.barbell_graph(5, 0))
    assert "directed" not in str(nxm.multiscale_partitions(matrix, seed=0))
    matrix[4, 5] = 0
    (scales := nxm.multiscale_partitions(matrix, seed=0)).save(tmp_path / "result")
    for text in str(scales), scales._repr_html_(), str(nxm.load(tmp_path / "result")):
        assert "taken as a directed graph" in text
