"""Read Pajek's networks and projects. igraph and networkx pass over the sections that they do not know."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .content import Content
from .errors import GraphFileError
from .items import Edge, item_records, number_or_text
from .numbers import is_number
from .records import Records, numbered
from .text_formats import QUOTED, unescaped

_WORD = re.compile(rf"{QUOTED}|(\S+)")
_BY_NODE = "partition", "vector", "permutation", "cluster", "hierarchy"
# Whether a section's edges point one way. The last three are Infomap's, which leaves that open.
_DIRECTED = {"arcs": True, "arcslist": True, "edges": False, "edgeslist": False} | dict.fromkeys(
    ["matrix", "links", "bipartite", "intra"]
)


class _Section(NamedTuple):
    line: int
    kind: str
    heading: list[str]
    rows: list[tuple[int, list[str]]]


def read_pajek(content: Content) -> Records:
    networks, by_node = _sections(content.text)
    vertices, *sections = content.choose(networks, "network")
    if vertices.kind != "vertices" or not "".join(vertices.heading).isdecimal():
        raise GraphFileError("a Pajek network starts with a line such as *Vertices 10", vertices.line)
    nodes: dict[str, dict[str, Any]] = {id: {} for id in numbered(int(vertices.heading[0]))}
    listed = {words[0].lstrip("0") or "0": _vertex(words[1:]) for _, words in vertices.rows}
    nodes = nodes | listed if listed.keys() <= nodes.keys() else listed
    n_first = int(vertices.heading[1]) if len(vertices.heading) > 1 else 0  # of a network with two kinds of node
    ids = {node["name"]: id for id, node in listed.items() if "name" in node} | {id: id for id in nodes}
    edges, relations = [], {one.heading[0][1:]: one.heading[-1] for one in sections if one.heading}
    in_order = list(nodes)
    for section in sections:
        if section.kind not in _DIRECTED:
            raise GraphFileError(
                f"the section *{section.kind} is not read; save the network as an edge list", section.line
            )
        for line, relation, ends, attributes in _links(section, in_order, n_first):
            source, target = (ids.get(end) or ids.get(end.lstrip("-0")) for end in ends)
            if source is None or target is None:
                raise GraphFileError(f"{' '.join(ends)!r} are not two of the vertices", line)
            attributes |= {"relation": relations.get(relation, relation).lstrip(":")} if relation else {}
            edges.append(Edge(source, target, _DIRECTED[section.kind], attributes))
        n_first = int(section.heading[0]) - 1 if section.kind == "bipartite" else n_first
    for section in by_node:
        name = " ".join(section.heading) or section.kind
        if section.kind in _BY_NODE[:2] and len(section.rows) == len(nodes):
            for node, (_, words) in zip(nodes.values(), section.rows, strict=True):
                node[name] = number_or_text(words[0])
        else:
            content.notes.append(f"{section.kind} {name!r} not used")
    records = item_records(nodes.items(), edges, content)
    records.said_directed = not n_first and any(section.kind == "matrix" for section in sections)
    if n_first:
        records.set_modes([0] * n_first + [1] * (len(nodes) - n_first), ("left", "right"))
    return records


def _sections(text: str) -> tuple[dict[str, list[_Section]], list[_Section]]:
    """The sections of each network, and those that give a value for each node."""
    networks: dict[str, list[_Section]] = {}
    name, by_node, section = "1", list[_Section](), _Section(0, "", [], [])
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        words = [unescaped(quoted or bare) for quoted, bare in _WORD.findall(line)] if '"' in line else line.split()
        if line.startswith("*"):
            kind = words[0][1:].lower()
            if kind == "vertices" and section.kind in _BY_NODE and not section.rows:
                continue  # it only counts that section's values
            section = _Section(number, kind, words[1:], [])
            if kind == "network":
                name = " ".join(words[1:])
                name = name if name and name not in networks else str(len(networks) + 1)
            else:
                (by_node if kind in _BY_NODE else networks.setdefault(name, [])).append(section)
        elif words and line[0] not in "%#":
            section.rows.append((number, words))
    return networks, by_node


def _vertex(words: list[str]) -> dict[str, Any]:
    name, *rest = words or [""]
    place = {axis: float(rest.pop(0)) for axis in "xyz" if rest and not isinstance(number_or_text(rest[0]), str)}
    shape = {"shape": rest.pop(0)} if len(rest) % 2 else {}
    return {"name": name} | place | shape | _pairs(rest)


def _pairs(words: list[str]) -> dict[str, Any]:
    return dict(zip(words[0::2], map(number_or_text, words[1::2]), strict=False)) if words else {}


def _links(section: _Section, ids: list[str], n_first: int) -> Iterator[tuple[int, str, list[str], dict[str, Any]]]:
    """The line, relation, ends and attributes of each edge of a section."""
    of_section = section.heading[0][1:] if section.heading and section.heading[0].startswith(":") else ""
    if section.kind == "matrix":
        cells, height, width = (
            [word for _, words in section.rows for word in words],
            n_first or len(ids),
            len(ids) - n_first,
        )
        if len(cells) != height * width:
            raise GraphFileError(f"the matrix has {len(cells):,} entries, not {height * width:,}", section.line)
        for place, cell in enumerate(cells):
            if weight := number_or_text(cell):
                yield section.line, of_section, [ids[place // width], ids[n_first + place % width]], {"weight": weight}
        return
    for line, words in section.rows:
        relation = words.pop(0).rstrip(":") if words[0].endswith(":") or section.kind == "intra" else of_section
        if section.kind.endswith("list"):
            yield from ((line, relation, [words[0], target], {}) for target in words[1:])
        else:
            rest = words[2:]
            weight_of = (
                {"weight": number_or_text(rest.pop(0))}
                if rest and (is_number(rest[0]) or len(rest) % 2) and rest[0][:1] != "["
                else {}
            )
            yield line, relation, [*words, "", ""][:2], _pairs(rest) | weight_of
