"""Settle the direction and the repeats of a file's records, and hand the graph on."""

from dataclasses import dataclass, field

import networkx as nx
import numpy as np
import pandas as pd
from scipy import sparse

from ..graphs.edges import Edges, as_networkx
from ..graphs.labels import Floats, Ints
from ..plumbing.messages import counted
from .content import Content, listed
from .errors import GraphFileError
from .records import Attributes, Records
from .vocabulary import is_relation, says_weight


@dataclass(frozen=True, eq=False)
class GraphFile(Edges):
    """The graph in a file as arrays, with each linked pair listed once. Any function takes it as a graph.

    Attributes
    ----------
    nodes : list of str
        The names, in the order of the file.
    sources, targets : arrays of int
        The ends of each edge, as places in `nodes`.
    weights : array of float, or None
        None if the file has no weights and no edge is repeated.
    directed : bool
        Whether an edge points from its source to its target.
    node_attributes, edge_attributes : dict
        For each attribute, a list in node or edge order with None for gaps. A repeated edge has those of the first.
    notes : list of str
        How the file was read.
    assumptions : list of str
        What the reader took for granted and the user should check.

    See Also
    --------
    read_file : Makes one.

    Examples
    --------
    >>> import pathlib, tempfile, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "ties.csv")).write_text("from,to\\na,b\\nb,c\\n")
    ...     file = nxm.read_file(path)
    >>> file.nodes, file.sources.tolist(), file.targets.tolist()
    (['a', 'b', 'c'], [0, 1], [1, 2])
    """

    nodes: list[str] = field(repr=False)
    weights: Floats | None
    node_attributes: Attributes = field(repr=False)
    edge_attributes: Attributes = field(repr=False)
    notes: list[str]
    assumptions: list[str]

    @property
    def n_nodes(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    @property
    def n_edges(self) -> int:
        """The number of distinct pairs, ordered if the graph is directed."""
        return len(self.sources)

    def summary(self) -> str:
        """Say what was read, and how.

        Returns
        -------
        str
            One line, with the counts, the notes and the assumptions.

        Examples
        --------
        >>> import pathlib, tempfile, nx_multiscale as nxm
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = (path := pathlib.Path(folder, "ties.csv")).write_text("from,to\\na,b\\nb,c\\n")
        ...     file = nxm.read_file(path)
        >>> file.summary()
        '3 nodes, 2 edges; undirected (no pair is listed both ways); no weights given'
        """
        size = f"{counted(self.n_nodes, 'node')}, {counted(self.n_edges, 'edge')}"
        return "; ".join([size, *self.notes, *self.assumptions])

    def to_networkx(self, *, edge_attributes: bool = False) -> nx.Graph:
        """The graph as networkx holds it, with the file's node attributes.

        Parameters
        ----------
        edge_attributes : bool, default False
            Also keep the edges' attributes besides the weight, such as the other columns of a table.

        Returns
        -------
        networkx.Graph or networkx.DiGraph
            With the same nodes in the same order, and any weights in the edge attribute ``"weight"``.

        Examples
        --------
        >>> import pathlib, tempfile, nx_multiscale as nxm
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     _ = (path := pathlib.Path(folder, "ties.csv")).write_text("from,to\\na,b\\nb,c\\n")
        ...     file = nxm.read_file(path)
        >>> list(file.to_networkx().edges)
        [('a', 'b'), ('b', 'c')]
        """
        graph = as_networkx(self, "weight")
        for name, values in self.node_attributes.items():
            known = {node: value for node, value in zip(self.nodes, values, strict=True) if value is not None}
            nx.set_node_attributes(graph, known, name)
        for name, values in self.edge_attributes.items() if edge_attributes else ():
            for source, target, value in zip(self.sources.tolist(), self.targets.tolist(), values, strict=True):
                if value is not None:
                    graph[self.nodes[source]][self.nodes[target]][name] = value
        return graph


def settle(records: Records, content: Content) -> GraphFile:
    """Give the records one direction, the caller's if there is one, and add up those of the same pair."""
    if not records.nodes:
        raise GraphFileError("the file has no nodes")
    if (part := content.options.part) is not None and str(part).casefold() not in map(str.casefold, content.parts):
        raise GraphFileError(f"the file has no part {part!r}; leave that option out")
    sources, targets, directed = records.sources, records.targets, content.options.directed
    weights = np.ones(len(sources)) if records.weights is None else records.weights
    notes, assumptions, rows = content.notes, content.assumptions, np.arange(len(sources))

    def added_up() -> sparse.csr_array:
        return sparse.csr_array((weights[rows], (sources, targets)), shape=(len(records.nodes),) * 2)

    arcs = added_up()
    n_returned, mirrored = _reciprocity(arcs)
    reason = "as asked"
    if directed is None:
        directed, reason = _direction(records, n_returned, mirrored)
        if directed and records.directed is None and not records.said_directed:
            assumptions.append("each row taken to point from its first node to its second")
    if not directed:
        if mirrored:
            once = sources <= targets
            sources, targets, rows = sources[once], targets[once], rows[once]
            notes.append("each edge is listed both ways and counts once")
        sources, targets = np.minimum(sources, targets), np.maximum(sources, targets)
        arcs = added_up()
    elif records.directed is not None and not np.all(records.directed):
        back = ~np.asarray(records.directed) & (sources != targets)
        if back.any() and not (mirrored and not np.any(records.directed)):
            sources, targets = np.r_[sources, targets[back]], np.r_[targets, sources[back]]
            rows = np.r_[rows, rows[back]]
            arcs = added_up()
            notes.append(f"{counted(int(back.sum()), 'undirected edge')} taken both ways")
    if repeats := len(sources) - arcs.nnz:
        notes.append(f"{counted(repeats, 'repeated edge')} added to the weight of the first")
    edges = arcs.tocoo()
    if not (finite := np.isfinite(edges.data)).all():
        pair = tuple(records.nodes[end[finite.argmin()]] for end in (edges.row, edges.col))
        raise GraphFileError(f"the weight of edge {pair} is not a finite number", None, "weight", [None])
    origin = f"weights from {records.weight_origin}" if records.weight_origin else "no weights given"
    notes[:0] = f"{'directed' if directed else 'undirected'} ({reason})", origin
    values = edges.data if repeats or records.weights is not None else None
    attributes = records.node_attributes, _edge_attributes(records, rows, sources, targets)
    _describe_kinds(records, content)
    return GraphFile(records.nodes, edges.row, edges.col, values, directed, *attributes, notes, assumptions)


def _edge_attributes(records: Records, rows: Ints, sources: Ints, targets: Ints) -> Attributes:
    """Those of each pair's first row. One called weight was passed over, and must not come back as the weight."""
    if not records.edge_attributes:
        return {}
    first = rows[np.unique(sources.astype(np.int64) * len(records.nodes) + targets, return_index=True)[1]]
    named = {
        f"unused {name}" if says_weight(name) else name: cells[first] for name, cells in records.edge_attributes.items()
    }
    return {name: np.where(pd.isna(kept) | (kept == ""), None, kept).tolist() for name, kept in named.items()}  # type: ignore[call-overload]


def _describe_kinds(records: Records, content: Content) -> None:
    if modes := records.node_attributes.get("bipartite"):
        if content.options.two_mode is False:
            raise GraphFileError("the file declares two kinds of node", None, "two_mode", [True])
        content.notes.append(f"two kinds of node, {modes.count(0):,} and {len(modes) - modes.count(0):,}")
    elif content.options.two_mode:
        raise GraphFileError("the file declares its nodes, and not as of two kinds", None, "two_mode", [False])
    for name in filter(is_relation, records.edge_attributes):
        if len(relations := pd.Series(records.edge_attributes[name]).fillna("").astype(str).unique().tolist()) > 1:
            content.assumptions.append(f"{len(relations):,} relations merged ({name} {listed(relations)})")


def _reciprocity(arcs: sparse.csr_array) -> tuple[int, bool]:
    """How many pairs are listed both ways, and whether all are, with equal weights."""
    pattern = sparse.csr_array((np.ones(arcs.nnz, dtype=bool), arcs.indices, arcs.indptr), shape=arcs.shape)
    n_matched = pattern.multiply(pattern.T).nnz
    n_returned = (n_matched - int(pattern.diagonal().sum())) // 2
    everywhere = n_returned > 0 and n_matched == arcs.nnz
    return n_returned, everywhere and np.allclose(arcs.data, arcs.T.tocsr().data, rtol=1e-12, atol=0)


def _direction(records: Records, n_returned: int, mirrored: bool) -> tuple[bool, str]:
    if records.directed is not None:
        return bool(np.any(records.directed)), "as the file has it"
    if mirrored:
        return False, "the list is symmetric"
    if records.said_directed:
        return True, "as the file has it"
    if n_returned:
        return True, f"{counted(n_returned, 'pair')} listed both ways, but the list is not symmetric"
    return False, "no pair is listed both ways"
