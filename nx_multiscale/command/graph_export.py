"""The graph with its communities, as GraphML or GEXF."""

from __future__ import annotations

import json
import re
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain, count
from typing import Any, BinaryIO

import networkx as nx

import nx_multiscale as nxm

from .exports import REQUESTED

GRAPH_SUFFIXES = ".graphml", ".gexf"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# networkx would write attributes of these names as parts of GEXF itself.
_GEXF_WORDS = "id", "pid", "type", "key", "start", "end", "viz", "parents", "spells", "slices"


def write_graph(stream: BinaryIO, suffix: str, given: nx.Graph | nxm.GraphFile, scales: nxm.Scales) -> None:
    graph = given if isinstance(given, nx.Graph) else given.to_networkx(edge_attributes=True)
    scales.annotate(graph)
    if scales.requested:
        name = _free(REQUESTED, {name for data in graph.nodes.values() for name in data})
        scales.requested.annotate(graph, name)
        if name != REQUESTED:
            print(
                f"The nodes have a {REQUESTED!r} already, so the partition is the attribute {name!r}.", file=sys.stderr
            )
    reserved = _GEXF_WORDS if suffix == ".gexf" else ()
    _make_writable(graph.nodes.values(), reserved)
    _make_writable([data for *_, data in graph.edges(data=True)], reserved)
    if any(map(_NOT_IN_XML.search, graph)):
        graph = nx.relabel_nodes(graph, _escaped)
    (nx.write_gexf if suffix == ".gexf" else nx.write_graphml)(graph, stream)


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
