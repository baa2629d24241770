"""Random graphs, written in every format by networkx, igraph, pandas and SciPy, come back the same."""

import json
import zipfile

import igraph as ig
import networkx as nx
import numpy as np
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from nx_multiscale.reading import read_file

WORDS = [
    "007",
    "7",
    "7.0",
    "NA",
    "nan",
    "Zoë",
    "Łódź",
    "東京",
    "R&D",
    "<b>",
    "C#",
    "5%",
    "-1",
    "O'Hara",
    "id",
    "graph",
    "TRUE",
]
PHRASES = ["Jo Ann", "Lee, A", "a;b", "[x]", "x # y"]


@st.composite
def graphs(draw, names):
    """Connected, so that a list of edges names every node. If directed, some pairs but not all go both ways."""
    nodes = draw(st.lists(st.sampled_from(names), min_size=6, max_size=12, unique=True))
    weights = st.sampled_from([2, 0.5, -3.25, 1e-05, 1 / 3, 1234.5, 1e20])
    graph = draw(st.sampled_from([nx.Graph, nx.DiGraph]))()
    pairs = draw(st.lists(st.tuples(st.sampled_from(nodes), st.sampled_from(nodes)), max_size=20))
    graph.add_weighted_edges_from((u, v, draw(weights)) for u, v in [*nx.utils.pairwise(nodes, cyclic=True), *pairs])
    graph.add_weighted_edges_from([(nodes[0], nodes[1], 1e20), (nodes[1], nodes[0], 0.25)])
    return graph


def by_igraph(format):
    return lambda graph, path: ig.Graph.from_networkx(graph, vertex_attr_hashable="name").write(
        str(path), format=format
    )


def by_pandas(table, method, **options):
    def write(graph, path):
        with path.open("wb") as stream:
            getattr(table(graph), method)(stream, **options)

    return write


def as_json(graph, path):
    path.write_text(json.dumps(nx.node_link_data(graph)))


def zipped(graph, path):
    with zipfile.ZipFile(path, "w") as archive, archive.open("graph.graphml", "w") as stream:
        nx.write_graphml(graph, stream)


TABLES = {
    "csv": ("to_csv", {}),
    "tabs": ("to_csv", {"sep": "\t", "encoding": "utf-16"}),
    "semicolons": ("to_csv", {"sep": ";", "decimal": ","}),
    "excel": ("to_excel", {"engine": "openpyxl"}),
    "parquet": ("to_parquet", {}),
}
WITHOUT_QUOTES = {
    "networkx list": nx.write_edgelist,
    "networkx weighted list": nx.write_weighted_edgelist,
    "igraph ncol": by_igraph("ncol"),
}
WITH_NAMES = {
    "networkx gml": nx.write_gml,
    "networkx graphml": nx.write_graphml,
    "networkx gexf": nx.write_gexf,
    "networkx pajek": nx.write_pajek,
    "networkx json": as_json,
    "zip": zipped,
    **{f"igraph {format}": by_igraph(format) for format in ("gml", "graphml", "pajek")},
    **{f"list, {name}": by_pandas(nx.to_pandas_edgelist, how, **options) for name, (how, options) in TABLES.items()},
    **{f"matrix, {name}": by_pandas(nx.to_pandas_adjacency, how, **options) for name, (how, options) in TABLES.items()},
}
BY_NUMBER = {
    "text": lambda stream, matrix: np.savetxt(stream, matrix),
    "npy": np.save,
    "npz": lambda stream, matrix: sparse.save_npz(stream, sparse.csr_array(matrix)),
    "mat": lambda stream, matrix: scipy.io.savemat(stream, {"A": matrix}),
    "mtx": lambda stream, matrix: scipy.io.mmwrite(stream, sparse.coo_array(matrix)),
}


def assert_same(path, graph):
    read = read_file(path).to_networkx()
    assert (type(read), set(read), read.size()) == (type(graph), set(graph), graph.size())
    for u, v, weight in graph.edges(data="weight", default=1):
        assert read[u][v].get("weight", 1) == pytest.approx(weight, rel=1e-12)


@pytest.mark.parametrize("way", WITH_NAMES | WITHOUT_QUOTES)
@settings(max_examples=15)
@given(st.data())
def test_formats_with_names(tmp_path_factory, way, data):
    names = WORDS + PHRASES if way in WITH_NAMES else [name for name in WORDS if name.isascii() or "ncol" not in way]
    graph, path = data.draw(graphs(names)), tmp_path_factory.mktemp("graph") / "graph"
    (WITH_NAMES | WITHOUT_QUOTES)[way](graph, path)
    assert_same(path, graph)


@pytest.mark.parametrize("way", BY_NUMBER)
@settings(max_examples=15)
@given(graphs(WORDS))
def test_formats_without_names(tmp_path_factory, way, graph):
    with (path := tmp_path_factory.mktemp("graph") / "graph").open("wb") as stream:
        BY_NUMBER[way](stream, nx.to_numpy_array(graph))
    assert_same(path, nx.relabel_nodes(graph, {node: str(place) for place, node in enumerate(graph, 1)}))


@settings(max_examples=15)
@given(graphs(WORDS))
def test_lists_of_neighbours(tmp_path_factory, graph):
    graph, folder = nx.Graph(graph.edges), tmp_path_factory.mktemp("graph")
    nx.write_adjlist(graph, folder / "graph.adjlist")
    nx.to_pandas_edgelist(graph).assign(kind="pp")[["source", "kind", "target"]].to_csv(
        folder / "graph.sif", sep="\t", header=False, index=False
    )
    assert_same(folder / "graph.adjlist", graph)
    assert_same(folder / "graph.sif", graph)
