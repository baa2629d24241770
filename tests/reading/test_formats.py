import gzip

import igraph as ig
import networkx as nx
import numpy as np
import pytest
import scipy.io

from nx_multiscale.reading import GraphFileError, GraphFileWarning, read_file, read_graph

MARKET = "%%MatrixMarket matrix coordinate "


def gexf(edges, namespace="http://gexf.net/1.3"):
    nodes = '<nodes><node id="a"/><node id="b"/><node id="c"/></nodes>'
    graph = f'<graph defaultedgetype="undirected">{nodes}<edges>{edges}</edges></graph>'
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<gexf xmlns="{namespace}">{graph}</gexf>'


def graphml(edges, keys=""):
    nodes = '<node id="a"/><node id="b"/>'
    return f'<graphml>{keys}<graph edgedefault="undirected">{nodes}{edges}</graph></graphml>'


def with_igraph(format):
    def write(graph, path):
        copy = ig.Graph.from_networkx(graph, vertex_attr_hashable="name")
        copy.write(str(path), format=format)

    return write


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
@pytest.mark.parametrize(
    "write",
    [
        nx.write_gml,
        nx.write_graphml,
        nx.write_gexf,
        nx.write_pajek,
        *map(with_igraph, ["gml", "graphml", "pajek"]),
        lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path),
        lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, index=False),
        lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path, sep=";", decimal=","),
    ],
)
def test_what_libraries_write(tmp_path, kind, write):
    graph = kind()
    graph.add_nodes_from(["Zoë & Co", "007", "NAN", "alone"])
    graph.add_weighted_edges_from([("007", "Zoë & Co", 1.5), ("007", "NAN", -2), ("NAN", "NAN", 3)])
    write(graph, tmp_path / "graph")
    read = read_file(tmp_path / "graph").to_networkx()
    assert (type(read), list(read)) == (kind, list(graph))
    assert nx.to_dict_of_dicts(read) == nx.to_dict_of_dicts(graph)


@pytest.mark.parametrize(
    "write",
    [
        np.savetxt,
        lambda path, matrix: np.savetxt(path, matrix, "%d", ","),
        lambda path, matrix: scipy.io.mmwrite(path, matrix),
        lambda path, matrix: scipy.io.mmwrite(path, scipy.sparse.coo_array(matrix)),
    ],
)
@pytest.mark.parametrize("size", [3, 4, 34])
def test_matrices_without_names(tmp_path, write, size):
    matrix = nx.to_numpy_array(nx.karate_club_graph())[:size, :size]
    write(tmp_path / "graph.mtx", matrix)
    file = read_file(tmp_path / "graph.mtx")
    assert not file.directed
    assert np.array_equal(nx.to_numpy_array(file.to_networkx()), matrix)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (",a,b\na,0,2\nb,2,0\n", "a-b:2"),
        (",0,1,2\n0,0,2,0\n1,2,0,1\n2,0,1,0\n", "0-1:2 1-2"),
        ("name,c,b,a\na,,2,\nb,1,,\nc,,,3\n", "a>b:2 b>c c>a:3"),
        (",a,b,c\na,-,2,\nb,,-,1\nc,,,-\n", "a-b:2 b-c"),
        ('"a" "b" "c"\n"a" 0 2 0\n"b" 2 0 1\n"c" 0 1 0\n', "a-b:2 b-c"),
        ('"","V1","V2","V3"\n"1",0,2,0\n"2",2,0,1\n"3",0,1,0\n', "1-2:2 2-3"),
        (MARKET[1:] + "pattern symmetric\n3 3 2\n2 1\n3 2", "1-2 2-3"),
        ("*Vertices 3\n\n*Arcs\n1 2 5\n% note\n*Edges\n2 3\n", "1>2:5 2>3 3>2"),
        (
            "*Network x\n*Vertices 3\n*Edgeslist\n1 2 3\n*Arcs\n*Partition p\n*Vertices 3\n1\n1\n2\n",
            "1-2 1-3",
        ),
        ("*Vertices 2\n*Matrix\n0 2\n2 0\n", "1-2:2"),
        ('graph [ node [ id "a" ] node [ id b ] edge [ source "b" target a value 2 directed 1 ] ]', "b>a:2"),
        ('graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 2 ] ]', "1-2"),
        ('graph [ label "edge" directed 1 node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] ]', "2>1"),
        ("# a graph\ngraph [ node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] directed 1 ]", "2>1"),
        ("graph [ node [ id 1 ] edge [ source 1 target 1 weight 1.E-05 ] ]", "1-1:1e-05"),
        ('# Infomap\n*Vertices 2\n1 "a"\n2 "b"\n*Links\n1 2 3\n', "a-b:3"),
        ('*Vertices 2\n1 "a"\n2 "b"\n*Edges\nb a\n', "a-b"),
        ("*Partition p\n*Vertices 2\n1\n1\n*Network n\n*Vertices 2\n*Arcs\n1 2 4 c Red\n", "1>2:4"),
        ("*Vertices 3 1\n*Matrix\n2 3\n", "1-2:2 1-3:3"),
        ('{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0, "value": 2}]}', "a-b:2"),
        ('{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 1, "target": 0}]}', "a-b"),
        ('{"directed": true, "nodes": [{"id": 1}, {"id": 0}], "edges": [{"source": 1, "target": 0}]}', "1>0"),
        ('[{"source": "a", "target": "b", "weight": 2}]', "a-b:2"),
        (
            graphml('<edge source="a" target="b"/>', '<key id="w" attr.name="weight"><default>5</default></key>'),
            "a-b:5",
        ),
        (gexf('<edge source="a" target="Łódź"/>').replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"), "a-Łódź"),
        (gexf('<edge source="a" target="Zoë"/>').encode("cp1252"), "Zoë-a"),
        (gexf('<edge source="b" target="a"/>').replace(' defaultedgetype="undirected"', ""), "a-b"),
        (gexf('<edge source="a" target="b"/><edge source="c" target="b" type="directed"/>'), "a>b b>a c>b"),
        (gexf('<edge id="0" source="a" target="b"/>' * 2, "http://gexf.net/1.2"), "a-b:2"),
        (gexf('<edge source="a" target="b" weight="3"/>').encode("utf-16"), "a-b:3"),
        (graphml('<edge source="b" target="a" directed="true"/>'), "b>a"),
        (
            graphml(
                '<edge source="b" target="a"/>',
                '<key id="w" for="edge" attr.name="Weight" attr.type="double"><default>4</default></key>',
            ),
            "a-b:4",
        ),
    ],
)
def test_read_with_defaults(edges, content, expected):
    assert edges(content) == expected


def test_sif(saved, edges):
    assert edges("a pp b c\nd\n", "graph.sif") == "a-b a-c"
    assert read_file(saved("a x\tpp\tb\nd\n", "graph.sif")).nodes == ["a x", "b", "d"]


def test_node_attributes_are_kept(saved):
    content = 'graph [ node [ id 5 label "a" value 7 ] node [ id 6 label "b" ] ]'
    assert dict(read_file(saved(content)).to_networkx().nodes) == {
        "a": {"value": 7, "id": "5"},
        "b": {"id": "6"},
    }


def test_other_edge_attributes_are_weights_on_request(saved, edges):
    content = "graph [ node [ id 1 ] node [ id 2 ] edge [ source 1 target 2 km 4 ] ]"
    assert "'km' not taken to be the weight" in read_file(saved(content)).summary()
    assert edges(content, weight="km") == "1-2:4"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("graph [\nnode [ id 1", "line 2: the file is cut off"),
        ('graph [ node [ id 1 ] edge [ source 1 target 1 weight "x" ] ]', "not a number"),
        ("*Vertices 2\n\n*Edges\n1 2\n1 x\n", "line 5"),
        ("*Vertices 99999999999\n", "limit"),
        (gexf("")[:-20], "line 2: the file is cut off"),
        (gexf('<edge source="a" target="b" weight="NaN"/>'), "not a finite number"),
        (MARKET + "pattern general\n2 2 1\n1 2 5\n", "write real for pattern"),
        (MARKET + "integer general\n2 2 1\n1 2 0.5\n", "write real for integer"),
        ("*Vertices 2\n*Multilayer\n1 1 2 2\n", "line 2: the section \\*multilayer is not read"),
        ("*Vertices 2\n*Matrix\n0 1\n", "2 entries, not 4"),
        (graphml("<hyperedge/>"), "hyperedges"),
        ("digraph { a -> b }", "DOT.*gv2gml"),
        ("dl n=2\ndata:\n0 1\n1 0\n", "UCINET DL.*as Pajek"),
        ("4 4\n2 3\n1 3\n1 2 4\n3\n", "METIS"),
        ("c a ring\np edge 2 1\ne 1 2\n", "DIMACS"),
        ('{"elements": []}', "JSON without links"),
        (b"MATLAB 7.3 MAT-file" + bytes(200), "-v7"),
        (gzip.compress(b"a b", mtime=0), "end its name in .gz"),
        (MARKET + "real general\n2 2 3\n1 2 1\n", "cut off"),
        (MARKET + "real general\n2 2 99999999999\n", "cut off"),
        (MARKET + "real general\n99999999999 99999999999 0\n", "limit"),
        (",a,b,c\na,0,1,0\nb,1,0,?\nc,0,1,0\n", "line 3: the weight is '\\?'"),
        (",a,b,c\nx,0,1,0\ny,1,0,1\nz,0,1,0\n", "different names"),
        (",a,b,c\na,0,1,0\nb,1,0,1\n", "different names"),
    ],
)
def test_broken_files(edges, content, message):
    with pytest.raises(GraphFileError, match=message):
        edges(content)


def test_the_partitions_of_a_pajek_project_are_node_attributes(saved):
    content = "*Network n\n*Vertices 2\n*Edges\n1 2\n*Partition side\n*Vertices 2\n7\n8\n"
    assert read_file(saved(content)).node_attributes == {"side": [7, 8]}


IN_TIME = '<attvalue for="weight" value="2" end="1"/><attvalue for="weight" value="3" start="1"/>'


@pytest.mark.parametrize(
    ("content", "expected", "said"),
    [
        ('*Vertices 2\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "hates"\n1 2\n', "1>2:2", "2 relations merged.*likes.*hates"),
        ("*Vertices 2\n*Arcs\n1: 1 2\n2: 2 1\n", "1>2 2>1", "2 relations merged"),
        ("from,to,layer\na,b,work\na,b,lunch\n", "a-b:2", "2 relations merged"),
        (gexf('<edge source="a" target="b" kind="x"/><edge source="a" target="b" kind="y"/>'), "a-b:2", "2 relations"),
        (gexf(f'<edge source="a" target="b"><attvalues>{IN_TIME}</attvalues></edge>'), "a-b:5", "change in time added"),
        (gexf('<edge source="a" target="z"/>'), "a-z", "1 node added"),
    ],
)
def test_nothing_is_merged_unsaid(saved, edges, content, expected, said):
    assert edges(content) == expected
    with pytest.warns(GraphFileWarning, match=said):
        read_graph(saved(content))
