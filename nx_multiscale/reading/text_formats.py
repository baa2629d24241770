"""Read GML, node-link JSON, and the lists in which a line is more than one row of cells."""

from __future__ import annotations

import html
import json
import re
from typing import Any

from .content import Content
from .errors import GraphFileError, not_read
from .items import Edge, item_records, number_or_text
from .records import Records
from .separated import COMMENT, MARKED, rows
from .table import note_skipped

_GML_PAIR = re.compile(r'#.*|([^\s\[\]"]++)\s*(?:(\[)|"([^"]*)"|([^\s\[\]"]+))|(\S)')
_NETWORKX_EDGE = re.compile(r"(.+?)([ \t,;])(.+?)\2\{((?:'.*)?)\}")
_NETWORKX_ENTRY = re.compile(r"""'([^']*)': (?:np\.\w+\()?(?:'([^']*)'|"([^"]*)"|([^,)]*))""")


def read_gml(content: Content) -> Records:
    """igraph refuses text as ids and networkx's small numbers, and networkx refuses repeated edges."""
    graphs = _gml_lists(content.text).get("graph", [])
    graph = content.choose({str(place): one for place, one in enumerate(graphs, 1)}, "graph")
    nodes = [(str(node.pop("id")), node) for node in graph.get("node", [])]
    directed = graph.get("directed", 0)
    edges = [
        Edge(str(edge.pop("source")), str(edge.pop("target")), edge.pop("directed", directed) in (1, "1", "true"), edge)
        for edge in graph.get("edge", [])
    ]
    return item_records(nodes, edges, content)


def _gml_lists(text: str) -> dict[str, Any]:
    """Nested dictionaries, in which a key that repeats, or that holds a graph, a node or an edge, has a list."""
    inner: dict[str, Any] = {}
    outer = []
    for found in _GML_PAIR.finditer(text):
        key, opens, quoted, bare, other = found.groups()
        if key:
            value: Any = {} if opens else number_or_text(bare) if bare else unescaped(quoted)
            if key not in inner:
                inner[key] = [value] if opens and key in ("graph", "node", "edge") else value
            elif isinstance(inner[key], list):
                inner[key].append(value)
            else:
                inner[key] = [inner[key], value]
            if opens:
                outer.append(inner)
                inner = value
        elif other == "]" and outer:
            inner = outer.pop()
        elif other:
            raise GraphFileError("GML needs a key and its value here", text.count("\n", 0, found.start()) + 1)
    if outer:
        raise GraphFileError("the file is cut off: a [ is never closed", text.rstrip().count("\n") + 1)
    return inner


def unescaped(text: str) -> str:
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def read_json(content: Content) -> Records:
    """Read the node-link form of networkx and D3, or a bare list of its links."""
    graph = json.loads(content.text)
    graph = graph if isinstance(graph, dict) else {"links": graph}
    nodes, links = graph.get("nodes", []), graph.get("links", graph.get("edges"))
    if not (
        isinstance(nodes, list)
        and isinstance(links, list)
        and all(isinstance(one, dict) and {"source", "target"} <= one.keys() for one in links)
    ):
        raise not_read(
            "JSON without links that have a source and a target", "save the graph with networkx.node_link_data"
        )
    nodes = [node if isinstance(node, dict) else {"id": node} for node in nodes]
    ends = [link.pop(end) for link in links for end in ("source", "target")]
    names = [str(end["id"] if isinstance(end, dict) else end) for end in ends]
    # Links name their ends by id, or by name, or by their place in the list.
    for key in "id", "name", "key", "label":
        if all(key in node for node in nodes) and set(names) <= {str(node[key]) for node in nodes}:
            break
    else:
        key = next((key for key in ("id", "name") if all(key in node for node in nodes)), "")
        places = [name.removesuffix(".0") for name in names]
        if nodes and all(place.isdecimal() and int(place) < len(nodes) for place in places):
            key = "id" if key == "id" else ""
            names = [str(nodes[int(place)].get(key, place)) for place in places]
    edges = [
        Edge(*edge) for edge in zip(names[0::2], names[1::2], [graph.get("directed")] * len(links), links, strict=True)
    ]
    return item_records([(str(node.pop(key, place)), node) for place, node in enumerate(nodes)], edges, content)


def read_networkx_list(content: Content) -> Records | None:
    """Read lines such as ``a b {'weight': 2}``; None if the file has others."""
    if not re.search(r"(?m)[\s,;]\{(?:'.*)?\}$", content.text[:10_000]):
        return None
    edges, lines = [], list(rows(content.text, "\n", COMMENT))
    for line in filter(lambda line: line.cells, lines):
        if not (found := _NETWORKX_EDGE.fullmatch(line.cells[0])) or found[2] in found[3]:
            raise GraphFileError(
                "the row is not two nodes and their attributes; no name may hold the separator", line.line
            )
        entries = {
            name: number_or_text(bare) if bare else "".join(text)
            for name, *text, bare in _NETWORKX_ENTRY.findall(found[4])
        }
        edges.append(Edge(found[1], found[3], None, entries))
    note_skipped(lines, content)
    return item_records([], edges, content)


def read_sif(content: Content) -> Records:
    """Read Cytoscape's rows of a source, a kind of interaction and any number of targets."""
    return _read_neighbours(content, "\t" if "\t" in content.text else " ", COMMENT, first_target=2)


def read_adjacency_list(content: Content) -> Records:
    """Read rows of a node and all its neighbours."""
    return _read_neighbours(
        content, "," if "," in content.text.rstrip().rpartition("\n")[2] else " ", MARKED, first_target=1
    )


def _read_neighbours(content: Content, separator: str, comment: re.Pattern[str], first_target: int) -> Records:
    nodes, edges, lines = dict[str, dict[str, Any]](), [], list(rows(content.text, separator, comment))
    for line, (source, *others), _ in (line for line in lines if line.cells):
        kind, targets = others[: first_target - 1], list(filter(None, others[first_target - 1 :]))
        if kind and not targets:
            raise GraphFileError("the row has a source and an interaction, but no target", line)
        nodes |= {name: {} for name in (source, *targets)}
        edges += [Edge(source, target, None, {"interaction": kind[0]} if kind else {}) for target in targets]
    note_skipped(lines, content)
    return item_records(nodes.items(), edges, content)
