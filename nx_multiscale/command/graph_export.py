"""The graph with its communities, as GraphML or GEXF."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, count
from typing import Any, BinaryIO

import networkx as nx

import nx_multiscale as nxm

from .exports import node_table
from .inputs import Input

GRAPH_SUFFIXES = ".graphml", ".gexf"

_GEPHI_UNITS = 25  # between neighbours, as Gephi draws a node with a radius of 10
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# networkx would write attributes of these names as parts of GEXF itself.
_GEXF_WORDS = "id", "pid", "type", "key", "start", "end", "viz", "parents", "spells", "slices"


def write_graph(stream: BinaryIO, suffix: str, given: Input, scales: nxm.Scales) -> None:
    graph = given.as_networkx()
    table, taken = node_table(scales), {name for data in graph.nodes.values() for name in data}
    for column, values in table.items():
        nx.set_node_attributes(graph, dict(zip(graph, values.tolist(), strict=True)), name := _free(str(column), taken))
        if name != column:
            print(f"The nodes have a {column!r} already, so the partition is the attribute {name!r}.", file=sys.stderr)
    reserved = _GEXF_WORDS if suffix == ".gexf" else ()
    _make_writable(graph.nodes.values(), reserved)
    _make_writable([data for *_, data in graph.edges(data=True)], reserved)
    if suffix == ".gexf":
        _add_looks(graph, given, scales)
    if any(map(_NOT_IN_XML.search, graph)):
        graph = nx.relabel_nodes(graph, _escaped)
    (nx.write_gexf if suffix == ".gexf" else nx.write_graphml)(graph, stream)


def _add_looks(graph: nx.Graph, given: Input, scales: nxm.Scales) -> None:
    """The colours of the figures, and the positions that were asked for, or else the file's own, or else ours."""
    has_own = all(isinstance(data.get(axis), int | float) for data in graph.nodes.values() for axis in "xy")
    if has_own and given.positions is None:
        places = {node: (data["x"], data["y"]) for node, data in graph.nodes.items()}
    else:
        zoom = _GEPHI_UNITS if given.positions is None else 1
        places = {node: (zoom * x, zoom * y) for node, (x, y) in nxm.node_positions(scales, given.positions).items()}
    for node, colour in nxm.node_colors(scales).items():
        looks: dict[str, Any] = {"color": dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True)) | {"a": 1.0}}
        if node in places:
            looks["position"] = dict(zip("xyz", (*places[node], 0.0), strict=True))
        graph.nodes[node]["viz"] = looks


def _make_writable(items: Iterable[dict[str, Any]], reserved: Collection[str]) -> None:
    """Give each attribute one type that XML has, and a name that it can hold."""
    types = defaultdict(set)
    for data in items:
        for name, value in data.items():
            types[name].add(type(value))
    for name, found in types.items():
        convert = next(iter(found)) if found in ({bool}, {int}) else float if found <= {int, float} else _as_text
        written = _escaped(name)
        written = _free(written, {*types, *reserved}) if name in reserved else written
        for data in items:
            if name in data:
                data[written] = convert(data.pop(name))


def _free(name: str, taken: Collection[str]) -> str:
    return next(one for one in chain([name], (f"{name}_{number}" for number in count(2))) if one not in taken)


def _as_text(value: Any) -> str:
    return _escaped(json.dumps(value, ensure_ascii=False) if isinstance(value, dict | list) else str(value))


def _escaped(text: str) -> str:
    """A character that XML forbids is spelt as in Python."""
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], text)
