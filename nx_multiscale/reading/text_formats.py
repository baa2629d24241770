"""Read GML, node-link JSON, and the lists in which a line is more than one row of cells."""

import html
import json
import re
from dataclasses import replace
from typing import Any

from .content import Content
from .edge_list import read_edge_list
from .errors import GraphFileError, not_read
from .items import Edge, item_records, number_or_text
from .records import Records
from .separated import COMMENT, MARKED, find_separator, rows
from .table import Row, note_skipped, read_table
from .vocabulary import named_ends

QUOTED = r'"((?:[^"\\]++|\\"(?=.*")|\\)*)"'
_GML_PAIR = re.compile(rf'#.*|([^\s\[\]"]++)\s*(?:(\[)|{QUOTED}|([^\s\[\]"]+))|(\S)')
_NETWORKX_EDGE = re.compile(r"(.+?)([ \t,;])\{((?:'.*)?)\}(?:\s*#.*)?")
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
    text = text.replace('\\"', '"')
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def read_json(content: Content) -> Records:
    """Read the node-link form of networkx, D3, Graphology and Cytoscape, or a bare list of its links."""
    graph = json.loads(content.text)
    graph = graph if isinstance(graph, dict) else {"links": graph}
    graph |= graph["elements"] if isinstance(graph.get("elements"), dict) else {}
    nodes, links = graph.get("nodes", []), graph.get("links", graph.get("edges"))
    if isinstance(nodes, list) and isinstance(links, list):
        nodes, links = list(map(_flat, nodes)), list(map(_flat, links))
    else:
        links = [{}]
    keys = list(links[0]) if links else ["source", "target"]
    if not (pair := named_ends(keys)):
        raise not_read(
            "JSON without links that have a source and a target", "save the graph with networkx.node_link_data"
        )
    ends = [link.pop(keys[end]) for link in links for end in pair]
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
    directed = graph.get("directed", {"undirected": False, None: None}.get(graph.get("options", {}).get("type"), True))
    directions = [False if link.pop("undirected", False) else link.pop("directed", directed) for link in links]
    edges = list(map(Edge, names[0::2], names[1::2], directions, links, strict=True))
    return item_records([(str(node.pop(key, place)), node) for place, node in enumerate(nodes)], edges, content)


def _flat(item: Any) -> dict[str, Any]:
    flat = item if isinstance(item, dict) else {"id": item}
    for key in "data", "attributes":
        flat |= flat.pop(key) if isinstance(flat.get(key), dict) else {}
    return flat


def read_networkx_list(content: Content) -> Records | None:
    """Read lines such as ``a b {'weight': 2}`` as a table with a column for each key; None if the file has others."""
    comments, edges, keys = list[Row](), list[tuple[int, list[str], dict[str, str]]](), dict[str, str]()
    for row in rows(content.text, "\n", COMMENT):
        if not row.cells:
            comments.append(row)
            continue
        found = _NETWORKX_EDGE.fullmatch(row.cells[0])
        if not found and not edges:
            return None
        if not found or len(ends := found[1].split(found[2])) != 2:
            raise GraphFileError(
                "the row is not two nodes and their attributes; no name may hold the separator", row.line
            )
        edges.append((row.line, ends, {name: "".join(value) for name, *value in _NETWORKX_ENTRY.findall(found[3])}))
        keys |= dict.fromkeys(edges[-1][2], "")
    if not edges:
        return None
    weight = content.options.weight
    weight = weight if weight != "auto" else "weight" if "weight" in keys else None
    keys |= {weight: "1"} if weight in keys else {}
    content.options = replace(content.options, header=True, weight=weight, decimal=".")
    table = [Row(line, [*ends, *(keys | given).values()]) for line, ends, given in edges]
    header = Row(edges[0][0], ["source", "target", *keys])
    return read_edge_list(read_table(content, iter([*comments, header, *table]), separator="\t"), content)


def read_sif(content: Content) -> Records:
    """Read Cytoscape's rows of a source, a kind of interaction and any number of targets."""
    return _read_neighbours(content, "\t", COMMENT, first_target=2)


def read_adjacency_list(content: Content) -> Records:
    """Read rows of a node and all its neighbours."""
    return _read_neighbours(content, "\t,;|", MARKED, first_target=1)


def _read_neighbours(content: Content, usual: str, comment: re.Pattern[str], first_target: int) -> Records:
    """Spaces separate, unless one of the `usual` separators occurs."""
    text = "\n".join(line for line in content.text[:100_000].split("\n") if not comment.match(line))
    given = content.options.separator or next((one for one in usual if one in text), " ")
    separator = find_separator(text, given)
    nodes, edges, lines = dict[str, dict[str, Any]](), [], list(rows(content.text, separator, comment))
    for line, (source, *others), _ in (line for line in lines if line.cells):
        kind, targets = others[: first_target - 1], list(filter(None, others[first_target - 1 :]))
        if kind and not targets:
            raise GraphFileError("the row has a source and an interaction, but no target", line)
        nodes |= {name: {} for name in (source, *targets)}
        edges += [Edge(source, target, None, {"interaction": kind[0]} if kind else {}) for target in targets]
    note_skipped(lines, content)
    return item_records(nodes.items(), edges, content)
