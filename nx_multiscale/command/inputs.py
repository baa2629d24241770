"""Read what the command was given, and check it before the scan."""

import warnings
from argparse import Namespace
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
import pandas as pd

import nx_multiscale as nxm

from ..plumbing.columns import OWN_OUTPUT
from ..plumbing.messages import counted
from .problems import described

_READING = (
    "directed",
    "weight",
    "columns",
    "two_mode",
    "part",
    "header",
    "comments",
    "separator",
    "decimal",
    "encoding",
    "format",
    "skip_missing",
)
_READING_NODES = "id", "header", "part", "separator", "encoding"


@dataclass
class Input:
    graph: nx.Graph | nxm.GraphFile
    title: str
    n_edges: int
    directed: bool
    account: list[str]  # of what was read
    table: pd.DataFrame = field(default_factory=pd.DataFrame)  # of --nodes
    only: list[str] | None = None  # the attributes to use
    positions: pd.DataFrame | None = None

    def describe(self, scales: nxm.Scales) -> nxm.Scales:
        """The result with the attributes that were asked for."""
        if not self.table.size and self.only is None:
            return scales
        return scales.with_attributes(self.table if self.table.size else None, only=self.only)

    def as_networkx(self) -> nx.Graph:
        """With the attributes that were asked for, and without an earlier result."""
        graph = self.graph if isinstance(self.graph, nx.Graph) else self.graph.to_networkx(edge_attributes=True)
        for name, column in self.table.items():
            nx.set_node_attributes(graph, column.dropna().to_dict(), name)
        for data in graph.nodes.values():
            for name in [name for name in data if OWN_OUTPUT.fullmatch(name) or not self._is_wanted(name)]:
                del data[name]
        return graph

    def _is_wanted(self, attribute: str) -> bool:
        return self.only is None or attribute in (*self.only, "bipartite")

    def attributes(self) -> dict[str, pd.Series]:
        """Those of the graph and of the table."""
        if isinstance(self.graph, nx.Graph):
            own = pd.DataFrame(list(self.graph.nodes.values()), list(self.graph))
        else:
            own = pd.DataFrame(self.graph.node_attributes, self.graph.nodes)
        columns = {str(name): column for table in (own, self.table) for name, column in table.items()}
        return {
            name: one
            for name, one in columns.items()
            if any(map(pd.api.types.is_scalar, one.dropna())) and not OWN_OUTPUT.fullmatch(name)
        }


def read_input(options: Namespace) -> Input:
    given = _example(options.example) if options.example else _file(options)
    if options.nodes is not None:
        _add_nodes(given, options)
    known = given.attributes() if options.attributes or options.positions else {}
    if options.attributes is not None:
        given.only = [_named(name, known, "attributes") for name in options.attributes]
    if options.positions:
        numeric = {name: one for name, one in known.items() if one.dtype.kind in "iuf"}
        axes = [numeric[_named(name, numeric, "positions")] for name in options.positions]
        given.positions = pd.concat(axes, axis=1, keys=["x", "y"]).rename_axis("node")
    return given


def _example(name: str) -> Input:
    if name == "benchmark":
        graph, title = nx.relabel_nodes(nxm.sales_pardo_graph(seed=0), str), "Sales-Pardo benchmark"
        about = "planted: 64, 16 and 4 groups"
    else:
        graph, title = nx.les_miserables_graph(), "Les Misérables"
        about = "characters who appear together, as Knuth (1993) counted them"
    return Input(graph, title, graph.size(), False, [f"{title}: {len(graph)} nodes, {graph.size():,} edges; {about}"])


def _file(options: Namespace) -> Input:
    file = nxm.read_file(options.file, **{name: getattr(options, name) for name in _READING})
    return Input(file, Path(options.file).name, file.n_edges, file.directed, [f"{options.file}: {file.summary()}"])


def _add_nodes(given: Input, options: Namespace) -> None:
    reading = {name: getattr(options, f"nodes_{name}") for name in _READING_NODES}
    with warnings.catch_warnings(record=True, action="always", category=nxm.GraphFileWarning) as caught:
        try:
            given.table = nxm.read_nodes(options.nodes, given.graph, **reading)
        except nxm.GraphFileError as error:
            raise ValueError(described(error, "nodes-")) from error
    names = ", ".join(given.table.columns[:8]) + ", ..." * (given.table.shape[1] > 8)
    attributes = f"{counted(given.table.shape[1], 'attribute')} ({names})"
    given.account.append(f"{options.nodes}: nodes from {given.table.index.name!r}; {attributes}")
    given.account += [str(one.message) for one in caught if one.category is nxm.GraphFileWarning]


def _named(wanted: str, known: dict[str, pd.Series], flag: str) -> str:
    """In any letter case."""
    for name in sorted(known, key=wanted.__ne__):
        if name.casefold() == wanted.casefold():
            return name
    choice = f"choose from {', '.join(known)}" if known else "the nodes have none that would do; see --nodes"
    raise ValueError(f"--{flag} names {wanted!r}, which is no such attribute; {choice}.")
