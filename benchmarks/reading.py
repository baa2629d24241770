"""Reading a million-edge list as the command does, and 300,000 edges in other formats, beside the usual ways."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
from measure import best_seconds
from tables import print_table

import nx_multiscale as nxm
from nx_multiscale.graphs.ingest import ingest


def edge_lists(n_edges: int) -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    generator = np.random.default_rng(0)
    numbers = pd.DataFrame(generator.integers(n_edges // 10, size=(n_edges, 2)), columns=["source", "target"])
    names, weights = "user" + numbers.astype(str), generator.random(n_edges).round(6)
    yield "numbered nodes", numbers, {}
    yield "numbered nodes, weights", numbers.assign(weight=weights), {}
    yield "named nodes", names, {}
    yield "named nodes, decimal commas", names.assign(weight=weights), {"sep": ";", "decimal": ","}


def with_nx_multiscale(path: Path) -> None:
    ingest(nxm.read_file(path))


def with_pandas_and_igraph(path: Path, dialect: dict[str, Any]) -> None:
    frame = pd.read_csv(path, **dialect)
    ig.Graph.DataFrame(frame, directed=False, use_vids=frame["source"].dtype.kind == "i")


def table(n_edges: int = 1_000_000) -> Iterator[dict]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edges.csv")
        for name, frame, dialect in edge_lists(n_edges):
            frame.to_csv(path, index=False, **dialect)
            runs = partial(with_nx_multiscale, path), partial(with_pandas_and_igraph, path, dialect)
            ours, theirs = best_seconds(*runs, at_least=2)
            yield {"edge list": name, "ours, s": ours, "pandas and igraph, s": theirs, "ratio": ours / theirs}


def other_formats(n_edges: int = 300_000) -> Iterator[dict]:
    graph = nx.gnm_random_graph(n_edges // 10, n_edges, seed=0)
    weights = 1 + np.random.default_rng(0).random(n_edges).round(4)
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights.tolist(), strict=True)), "weight")
    frame = nx.to_pandas_edgelist(graph)
    formats = {  # how to write each, and the quickest other way to a graph
        "GML": (partial(nx.write_gml, graph), "igraph", ig.Graph.Read_GML),
        "GraphML": (partial(nx.write_graphml, graph), "igraph", ig.Graph.Read_GraphML),
        "Pajek": (ig.Graph.from_networkx(graph).write_pajek, "igraph", ig.Graph.Read_Pajek),
        "GEXF": (partial(nx.write_gexf, graph), "networkx", nx.read_gexf),
        "Excel": (
            partial(frame.to_excel, index=False),
            "pandas and igraph",
            lambda path: ig.Graph.DataFrame(pd.read_excel(path, engine="calamine")),
        ),
        "Parquet": (frame.to_parquet, "pandas and igraph", lambda path: ig.Graph.DataFrame(pd.read_parquet(path))),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "graph.xlsx"))  # only pandas' writer of Excel looks at the extension
        for name, (write, rival, read) in formats.items():
            write(path)
            ours, theirs = best_seconds(partial(nxm.read_file, path), partial(read, path), at_least=2)
            yield {"format": name, "ours, s": ours, "beside": rival, "theirs, s": theirs, "ratio": ours / theirs}


def main() -> None:
    print_table(table())
    print_table(other_formats())
