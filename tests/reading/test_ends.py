"""Which columns hold the nodes, in the shapes that public data has."""

import json

import networkx as nx
import numpy as np
import pytest

from nx_multiscale.reading import GraphFileError, read_file

GRAPH = nx.relabel_nodes(nx.gnm_random_graph(60, 400, seed=0), lambda node: node + 1)
PAIRS = np.random.default_rng(0).permutation(list(GRAPH.edges)).tolist()


def following_advice(path, **options):
    try:
        return read_file(path, **options)
    except GraphFileError as error:
        return read_file(path, **options, **error.remedies[0])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{layer} {u} {v} 1"),
        ("", "{u}::{v}::4"),
        ("id,neighbor,distance", "{u},{v},0.{n}1"),
        ("id,friend,count", "{u},{v},2"),
        ("ACTIONID,USERID,OTHERID,TIMESTAMP", "{n},{u},{v},{n}.0"),
        ("ride,kind,began,ended,start_name,lat,lng,end_name", "r{n},bike,t{n},s{n},{u},1.5,2.5,{v}"),
    ],
)
def test_the_ends_are_found_or_come_first_in_the_advice(saved, header, row):
    rows = [row.format(n=n, u=u, v=v, layer=1 + n // 11) for n, (u, v) in enumerate(PAIRS)]
    graph = following_advice(saved("\n".join([header, *rows]))).to_networkx()
    assert nx.utils.edges_equal(nx.relabel_nodes(graph, int).edges, GRAPH.edges)


def test_the_column_of_weights_is_never_an_end(saved):
    path = saved("".join(f"{100 + n} {u} {v}\n" for n, (u, v) in enumerate(PAIRS)))
    assert read_file(path, weight=3).weights.sum() == sum(v for _, v in PAIRS)
    assert read_file(path, weight=3).nodes[0] == "100"


def test_a_clock_is_no_kind_of_node(saved):
    file = read_file(saved("".join(f"{28800 + 20 * n} {u} {v}\n" for n, (u, v) in enumerate(PAIRS))), two_mode=True)
    assert file.nodes[:2] == [f"left {PAIRS[0][0]}", f"right {PAIRS[0][1]}"]


@pytest.mark.parametrize("delimiter", [" ", ",", "\t", ";"])
def test_adjacency_lists_with_any_separator(tmp_path, delimiter):
    nx.write_adjlist(GRAPH, path := tmp_path / "graph.adjlist", delimiter=delimiter)
    assert nx.utils.edges_equal(nx.relabel_nodes(read_file(path).to_networkx(), int).edges, GRAPH.edges)


def test_lists_with_dictionaries_take_the_options_of_any_list(edges):
    content = "# Directed graph\na b {'weight': 2, 'km': 7} # checked\nb c {}\n"
    assert edges(content) == "a>b:2 b>c"
    assert edges(content, columns=(2, 1), weight="km") == "b>a:7 c>b"


@pytest.mark.parametrize(
    "graph",
    [
        {"options": {"type": "directed"}, "edges": [{"source": "a", "target": "b", "attributes": {"weight": 3}}]},
        {"directed": True, "elements": {"edges": [{"data": {"source": "a", "target": "b", "weight": 3}}]}},
        [{"From": "a", "To": "b", "Weight": 3, "directed": True}],
    ],
)
def test_json_keeps_direction_and_weights(edges, graph):
    assert edges(json.dumps(graph)) == "a>b:3"


def test_arrays_that_belong_together(tmp_path):
    matrix, path = nx.to_scipy_sparse_array(GRAPH), tmp_path / "graph.npz"
    np.savez(path, edge_index=np.transpose(PAIRS), edge_weight=np.full(400, 2.0))
    assert read_file(path).weights.tolist() == [2] * 400
    parts = {f"adj_{part}": getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}
    np.savez(path, features=np.ones((60, 9)), **parts)
    assert np.array_equal(nx.to_numpy_array(read_file(path).to_networkx()), matrix.toarray())


@pytest.mark.parametrize("encoding", ["utf8", "utf-32", "shift_jis"])
def test_xml_in_an_encoding_that_its_parser_lacks(saved, encoding):
    content = '<graphml><graph><edge source="東" target="西"/></graph></graphml>'.encode(encoding)
    assert read_file(saved(content), encoding=encoding).nodes == ["東", "西"]


def test_a_quotation_mark_in_a_name(saved):
    assert read_file(saved('*Vertices 2\n1 "5\\" disk"\n2 "C:\\"\n*Edges\n1 2\n')).nodes == ['5" disk', "C:\\"]


def test_options_that_the_file_contradicts_are_errors(saved):
    with pytest.raises(GraphFileError, match="no part 'Sheet1'"):
        read_file(saved("a b\nb c\n"), part="Sheet1")
    with pytest.raises(GraphFileError, match="declares two kinds"):
        read_file(saved("% bip unweighted\n1 1\n1 2\n"), two_mode=False)
