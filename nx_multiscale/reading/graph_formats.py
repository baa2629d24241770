"""Read GML and Pajek with igraph, and GraphML and GEXF with networkx."""

from __future__ import annotations

import html
import io
import re
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Callable, Sequence
from numbers import Real
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import igraph as ig
import networkx as nx
import numpy as np

from .errors import GraphFileError
from .numbers import is_number
from .records import Attributes, ReadOptions, Records, check_declared_nodes, numbered
from .vocabulary import is_bookkeeping, named_weights, place_of, says_weight


def read_gml(text: str, options: ReadOptions) -> Records:
    """Read GML. igraph takes repeated edges and any letters, but only integers as ids."""
    _check_one_graph(len(re.findall(r"^graph\s*\[", text, re.MULTILINE)))
    numbers: dict[str, int] = {}

    def renumbered(found: re.Match[str]) -> str:
        return f"{found[1]} {numbers.setdefault(found[2].strip(chr(34)), len(numbers))}" if found[1] else found[0]

    if re.search(r"\bid\s+(?!-?\d+[\s\]])\S", text):
        text = re.sub(r'"[^"]*"|\b(id|source|target)\s+("[^"]*"|[^\s\]]+)', renumbered, text)
    # Undirected, igraph would forget which way the edges point that Gephi marks as directed.
    directed = re.search(r"\bdirected\s+1\b", re.sub(r'"[^"]*"', "", text).partition("edge")[0]) is not None
    graph = _with_igraph(ig.Graph.Read_GML, re.sub(r"\bgraph\s*\[", "graph [ directed 1 ", text, count=1))
    nodes, edges = _igraph_attributes(graph.vs, html.unescape), _igraph_attributes(graph.es, html.unescape)
    ids = nodes.pop("id", [])
    typed = list(numbers)
    ids = [typed[number] for number in ids] if typed else ids
    one_way = [directed if flag is None else bool(flag) for flag in edges.pop("directed", [])]
    return _records(ids, nodes, graph.get_edgelist(), edges, one_way or directed, options)


def read_pajek(text: str, options: ReadOptions) -> Records:
    """Read Pajek, one kind of section at a time, because igraph gives all edges the direction of the last."""
    _check_one_graph(len(re.findall(r"^\*network", text, re.IGNORECASE | re.MULTILINE)))
    sections: dict[str, list[tuple[int, str]]] = defaultdict(list)
    kind = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if heading := re.match(r"\*(\w+)", line):
            kind = heading[1].lower()
            if kind == "vertices" and kind in sections:
                kind = ""  # those of a partition or a vector
            elif kind != "vertices":
                line = "" if kind in sections else heading[0]
        elif kind in ("edges", "arcs"):
            line = " ".join(line.split()[:3])  # igraph refuses the attributes that networkx adds
        if line and not line.startswith("%"):
            sections[kind].append((number, line))

    def read(lines: list[tuple[int, str]]) -> ig.Graph:
        content = "".join(f"{line}\n" for _, line in lines)
        return _with_igraph(ig.Graph.Read_Pajek, content, [number for number, _ in lines])

    vertices = sections["vertices"]
    if not vertices or not (size := re.search(r"\d+", vertices[0][1])):
        raise GraphFileError("a Pajek file needs a line such as *Vertices 10")
    check_declared_nodes(int(size[0]))
    pairs, weights, one_way = [], [], []
    for kind in ("edges", "edgeslist", "arcs", "arcslist", "matrix"):
        if len(sections[kind]) > 1:
            part = read(vertices[:1] + sections[kind])
            pairs += part.get_edgelist()
            weights += _igraph_attributes(part.es).get("weight", [None] * part.ecount())
            one_way += [kind.startswith("arcs")] * part.ecount()
    nodes = _igraph_attributes(read(vertices).vs)
    is_matrix = len(sections["matrix"]) > 1
    directed = None if is_matrix else one_way
    records = _records(numbered(int(size[0])), nodes, pairs, {"weight": weights}, directed, options)
    records.said_directed = is_matrix and "type" not in nodes
    return records


def read_graphml(text: str, options: ReadOptions) -> Records:
    """Read GraphML."""
    root = ElementTree.fromstring(text.lstrip())
    one_way = _lift_directions(root, "edgedefault", "directed")
    graph = nx.parse_graphml(ElementTree.tostring(root, encoding="unicode"), force_multigraph=True)
    return _networkx_records(graph, list(graph.edges(keys=True, data=True)), one_way, options)


def read_gexf(text: str, options: ReadOptions) -> Records:
    """Read GEXF."""
    # Programs spell the namespace in many ways, and networkx knows a few.
    text = re.sub(r"https?://(?:www\.)?gexf\.net/1\.\d(?:draft)?", "http://www.gexf.net/1.2draft", text)
    root = ElementTree.fromstring(text.lstrip())
    one_way = _lift_directions(root, "defaultedgetype", "type")
    graph = nx.read_gexf(io.BytesIO(ElementTree.tostring(root)))
    edges = [(source, target, data.pop("id"), data) for source, target, data in graph.edges(data=True)]
    return _networkx_records(graph, edges, one_way, options)


def _check_one_graph(n_graphs: int) -> None:
    if n_graphs > 1:
        raise GraphFileError(f"the file holds {n_graphs} graphs; save each in a file of its own")


def _lift_directions(root: ElementTree.Element, default_key: str, edge_key: str) -> list[bool] | None:
    """Number the edges and take their directions off, because networkx refuses a mixture."""
    _check_one_graph(len(root.findall("{*}graph")))
    if (graph := root.find("{*}graph")) is None:
        raise GraphFileError("the file has no <graph> element")
    kinds = []
    for number, edge in enumerate(graph.iterfind(".//{*}edge")):
        kinds.append(edge.attrib.pop(edge_key, graph.get(default_key)))
        edge.set("id", str(number))
    graph.set(default_key, "directed")
    return [kind in ("directed", "true", "1") for kind in kinds] if any(kinds) else None


def _networkx_records(graph: nx.Graph, edges: list[Any], one_way: list[bool] | None, options: ReadOptions) -> Records:
    def attributes(rows: list[dict[str, Any]], defaults: dict[str, Any]) -> Attributes:
        names = dict.fromkeys(name for row in [*rows, defaults] for name in row)
        return {name: [row.get(name, defaults.get(name)) for row in rows] for name in names}

    if one_way is not None and len(edges) != len(one_way):
        raise GraphFileError("some edges lie in nested graphs; save the graph without its groups")
    place = {node: place for place, node in enumerate(graph)}
    nodes = attributes(list(graph.nodes.values()), graph.graph.get("node_default", {}))
    data = attributes([edge[3] for edge in edges], graph.graph.get("edge_default", {}))
    pairs = [(place[edge[0]], place[edge[1]]) for edge in edges]
    directed = one_way and [one_way[int(edge[2])] for edge in edges]
    return _records(list(graph), nodes, pairs, data, directed, options)


def _with_igraph(reader: Callable[[str], ig.Graph], text: str, lines: Sequence[int] = ()) -> ig.Graph:
    """Run one of igraph's readers, which take only files; `lines` are the text's numbers in the original."""
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # about drawing attributes and entities
        (path := Path(folder, "graph")).write_text(text, encoding="utf-8")
        try:
            return reader(str(path))
        except ig.InternalError as error:
            cause = re.sub(r"^Error at \S+ |\.? -- .*", "", str(error))
            line = int(found[1]) if (found := re.search(r",? \(?line (\d+)\)?", cause)) else None
            line = lines[min(line, len(lines)) - 1] if line and lines else line
            raise GraphFileError(cause.replace(found[0], "") if found else cause, line) from None


def _igraph_attributes(items: Any, unescape: Callable[[str], str] = str) -> Attributes:
    """Undo what igraph does to values: it stores integers as floats, and gaps as NaN or empty text."""

    def restored(values: list[Any]) -> list[Any]:
        values = [None if value == "" or value != value else value for value in values]
        whole = all(isinstance(value, float) and value.is_integer() for value in values if value is not None)
        return [unescape(v) if isinstance(v, str) else int(v) if whole and v is not None else v for v in values]

    return {name: restored(items[name]) for name in items.attribute_names()}


def _records(
    ids: list[Any],
    nodes: Attributes,
    pairs: list[tuple[int, int]],
    edges: Attributes,
    directed: bool | list[bool] | None,
    options: ReadOptions,
) -> Records:
    sources, targets = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    records = Records(list(map(str, ids)), sources, targets, node_attributes=nodes)
    records.directed = np.array(directed, dtype=bool) if isinstance(directed, list) else directed
    _name_nodes(records)
    edges = {name: values for name, values in edges.items() if any(value is not None for value in values)}
    if (name := _weight_attribute(edges, options)) is not None:
        values = [1 if value is None else value for value in edges[name]]
        for pair, value in zip(pairs, values, strict=True):
            if not (isinstance(value, Real) or re.fullmatch(r"[-+]?\d*\.?\d+(?:[eE][-+]?\d+)?", str(value))):
                cause = f"edge {tuple(records.nodes[end] for end in pair)} has {name}={value!r}, not a number"
                raise GraphFileError(cause, None, "weight", [None])
        records.weights, records.weight_origin = np.array(values, dtype=float), f"attribute {name!r}"
        if options.weight == "auto" and not says_weight(name) and name != "value":
            records.assumptions.append(f"attribute {name!r} taken to be the weight")
    elif options.weight == "auto":
        numeric = [key for key, values in edges.items() if is_number(str(values[0])) and not is_bookkeeping(key)]
        records.assumptions += [f"edge attribute {key!r} not taken to be the weight" for key in numeric[:3]]
    return records


def _name_nodes(records: Records) -> None:
    """Where the ids are mere serial numbers, use names or labels that tell the nodes apart."""
    attributes, ids = records.node_attributes, records.nodes
    if all(re.fullmatch(r"n?\d+(?:\.0)?", node) for node in ids):
        for key in [key for wanted in ("name", "label") for key in attributes if key.lower() == wanted]:
            names = [node if name in (None, "") else str(name) for node, name in zip(ids, attributes[key], strict=True)]
            if len(set(names)) == len(ids):
                del attributes[key]
                if names != ids:
                    records.nodes, attributes["id"] = names, attributes.get("id", ids)
                return
            records.notes.append(f"nodes named by id, as some share a {key}")


def _weight_attribute(edges: Attributes, options: ReadOptions) -> str | None:
    names = list(edges)
    if options.weight is None:
        return None
    if options.weight != "auto":
        if (place := place_of(names, str(options.weight))) is None:
            raise GraphFileError(f"no edge has the attribute {options.weight!r}", None, "weight", [*names, None])
        return names[place]
    named = [names[place] for place in named_weights(names)]
    if len(named) > 1:
        raise GraphFileError("several edge attributes may be the weight", None, "weight", [*named, None])
    return next(iter(named), None)
