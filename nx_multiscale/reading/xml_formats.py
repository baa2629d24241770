"""Read GraphML and GEXF. networkx refuses many ordinary files of both, and igraph loses mixed directions."""

from collections import defaultdict
from typing import Any
from xml.etree.ElementTree import Element, XMLParser, fromstring

from ..plumbing.messages import counted
from .content import Content
from .errors import GraphFileError
from .items import Edge, item_records, number_or_text
from .records import Records
from .vocabulary import says_weight

_ONE_WAY = "directed", "dir", "true", "1"


def read_graphml(content: Content) -> Records:
    root, graph = _parse(content)
    if graph.find(".//hyperedge") is not None:
        raise GraphFileError("the graph has hyperedges; save each as edges to a node of its own")
    keys = {key.get("id"): key for key in root.iter("key")}
    names = {id: key.get("attr.name", str(id)) for id, key in keys.items()}
    types = {id: key.get("attr.type") for id, key in keys.items()}
    defaults = {
        kind: _defaults([key for key in keys.values() if key.get("for", "all") in (kind, "all")], names, types)
        for kind in ("node", "edge")
    }

    def attributes(item: Element) -> dict[str, Any]:
        found = defaults[item.tag].copy()
        for data in item.findall("data"):
            key = data.attrib["key"]
            if not len(data):
                found[names.get(key, key)] = _typed(data.text, types.get(key))
            elif label := data.findtext(".//NodeLabel") or data.findtext(".//EdgeLabel"):  # yEd's
                found["label"] = label
        return found

    edges = [
        _edge(edge, edge.get("directed", graph.get("edgedefault")), attributes(edge)) for edge in graph.iter("edge")
    ]
    return item_records(((node.attrib["id"], attributes(node)) for node in graph.iter("node")), edges, content)


def read_gexf(content: Content) -> Records:
    graph, varying = _parse(content)[1], defaultdict[str, int](int)
    keys = {kind: graph.findall(f"attributes[@class='{kind}']/attribute") for kind in ("node", "edge")}
    names = {kind: {key.get("id"): key.get("title") or key.attrib["id"] for key in keys[kind]} for kind in keys}
    types = {kind: {key.get("id"): key.get("type") for key in keys[kind]} for kind in keys}
    defaults = {kind: _defaults(keys[kind], names[kind], types[kind]) for kind in keys}

    def attributes(item: Element) -> dict[str, Any]:
        own: dict[str, Any] = {
            name: item.get(name) for name in ("label", "pid", "kind", "weight", "start", "end") if name in item.attrib
        }
        values = defaultdict(list)
        for child in item:
            if child.tag in ("position", "color", "size", "thickness"):  # under the names of Gephi's GraphML
                own |= {
                    child.tag if name in ("value", "hex") else name: number_or_text(value)
                    for name, value in child.items()
                }
            for entry in child if child.tag == "attvalues" else ():
                key = entry.get("for") or entry.attrib["id"]
                values[names[item.tag].get(key, key)].append(_typed(entry.get("value"), types[item.tag].get(key)))
        for name, in_time in values.items():
            is_weight = item.tag == "edge" and says_weight(name)
            # One that changes in time replaces the edge's own; a second fixed one leaves the caller to choose.
            title = "edge weight" if "weight" in own and graph.get("mode") != "dynamic" else "weight"
            own[title if is_weight else name] = sum(map(float, in_time)) if is_weight else in_time[-1]
            if len(in_time) > 1:
                varying["weights that change in time added up" if is_weight else f"the last {name!r} in time kept"] += 1
        return defaults[item.tag] | own

    default = graph.get("defaultedgetype", "undirected")
    edges = [_edge(edge, edge.get("type", default), attributes(edge)) for edge in graph.iter("edge")]
    nodes = [(node.attrib["id"], attributes(node)) for node in graph.iter("node")]
    content.assumptions += [f"{what} ({counted(number, 'case')})" for what, number in varying.items()]
    if graph.get("mode") == "dynamic":
        content.notes.append("the nodes and edges of all times are taken together")
    return item_records(nodes, edges, content)


def _parse(content: Content) -> tuple[Element, Element]:
    """The root and the graph, with tags that have no namespace, as programs spell those in many ways."""
    data = content.data if content.encoding in ("utf-8", "ascii") else content.text.encode()  # the parser knows few
    root = fromstring(data.lstrip(), XMLParser(encoding="utf-8"))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root, content.choose({str(place): graph for place, graph in enumerate(root.findall("graph"), 1)}, "graph")


def _edge(edge: Element, direction: str | None, attributes: dict[str, Any]) -> Edge:
    directed = None if direction is None else direction.lower() in _ONE_WAY
    return Edge(edge.attrib["source"], edge.attrib["target"], directed, attributes)


def _defaults(keys: list[Element], names: dict[Any, str], types: dict[Any, Any]) -> dict[str, Any]:
    given = {key.get("id"): key.findtext("default") for key in keys}
    return {names[id]: _typed(text, types[id]) for id, text in given.items() if text}


def _typed(text: str | None, kind: str | None) -> Any:
    if text and kind == "boolean":
        return text.strip().lower() in ("true", "1")
    if text and kind in ("int", "integer", "long", "float", "double"):
        number = number_or_text(text.strip())
        return float(number) if isinstance(number, int) and kind in ("float", "double") else number
    return text
