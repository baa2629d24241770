"""Turn nodes and edges that each carry their own attributes into records."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..plumbing.messages import counted
from .content import Content
from .errors import GraphFileError
from .numbers import is_number
from .records import Attributes, Records
from .vocabulary import is_bookkeeping, is_id, named_weights, place_of, says_weight

Node = tuple[str, dict[str, Any]]  # its id and its attributes


class Edge(NamedTuple):
    source: str
    target: str
    directed: bool | None  # None if the file does not say
    attributes: dict[str, Any]


def item_records(nodes: Iterable[Node], edges: Sequence[Edge], content: Content) -> Records:
    known: dict[str, dict[str, Any]] = {}
    for node, attributes in (nodes := list(nodes)):
        known.setdefault(node, {}).update(attributes)
    place = {node: place for place, node in enumerate(known)}
    ends = np.array([place.setdefault(end, len(place)) for edge in edges for end in edge[:2]], dtype=np.intp)
    if len(nodes) > len(known):
        content.assumptions.append(
            f"{counted(len(nodes) - len(known), 'node')} with an earlier one's id merged with it"
        )
    if known and len(ends) and ends.min() >= len(known):
        raise GraphFileError(f"the edges name none of the nodes, such as {next(iter(known))!r}; make the names agree")
    if known and len(place) > len(known):
        content.assumptions.append(f"{counted(len(place) - len(known), 'node')} added that only edges name")
    records = Records(
        list(place), ends[0::2], ends[1::2], node_attributes=_columns([known.get(id, {}) for id in place])
    )
    if any(edge.directed is not None for edge in edges):
        records.directed = np.array([bool(edge.directed) for edge in edges])
    _name_nodes(records, content)
    columns = _columns([edge.attributes for edge in edges])
    if (name := _weight_attribute(columns, content)) is not None:
        values = [1 if value is None else value for value in columns.pop(name)]
        for edge, value in zip(edges, values, strict=True):
            if not isinstance(value, float | int) and isinstance(number_or_text(str(value)), str):
                raise GraphFileError(f"edge {edge[:2]} has {name}={value!r}, not a number", None, "weight", [None])
        records.weights, records.weight_origin = np.array(values, dtype=float), f"attribute {name!r}"
    records.edge_attributes = {name: np.fromiter(values, object, len(values)) for name, values in columns.items()}
    return records


def number_or_text(text: str) -> float | str:
    try:
        return int(text) if text.lstrip("-").isdecimal() else float(text)
    except ValueError:
        return text


def _numbers(values: list[Any]) -> list[float | str]:
    return [number_or_text(str(value)) for value in values]


def _columns(items: list[dict[str, Any]]) -> Attributes:
    names = dict.fromkeys(name for item in items for name in item)
    columns = {name: [None if (value := item.get(name)) == "" else value for item in items] for name in names}
    return {name: values for name, values in columns.items() if any(value is not None for value in values)}


def _name_nodes(records: Records, content: Content) -> None:
    """Where the ids are mere serial numbers, use names or labels that tell the nodes apart."""
    attributes, ids = records.node_attributes, records.nodes
    if all(re.fullmatch(r"n?\d+(?:\.0)?", node) for node in ids):
        for key in [key for wanted in ("name", "label") for key in attributes if key.lower() == wanted]:
            names = [node if name is None else str(name) for node, name in zip(ids, attributes[key], strict=True)]
            if len(set(names)) == len(ids):
                del attributes[key]
                if names != ids:
                    records.nodes, attributes["id"] = names, attributes.get("id", ids)
                return
            content.notes.append(f"nodes named by id, as some share a {key}")


def _weight_attribute(columns: Attributes, content: Content) -> str | None:
    names, wanted = list(columns), content.options.weight
    if wanted is None:
        return None
    if wanted != "auto":
        if (place := place_of(names, str(wanted))) is None:
            raise GraphFileError(f"no edge has the attribute {wanted!r}", None, "weight", [*names, None])
        return names[place]
    named = [names[place] for place in named_weights(names)]
    if len(named) > 1 and any(_numbers(columns[name]) != _numbers(columns[named[0]]) for name in named):
        raise GraphFileError("several edge attributes may be the weight", None, "weight", [*named, None])
    if not named:
        numeric = [
            name for name in names if is_number(str(columns[name][0])) and not (is_bookkeeping(name) or is_id(name))
        ]
        content.assumptions += [f"edge attribute {name!r} not taken to be the weight" for name in numeric[:3]]
    elif not says_weight(named[0]) and named[0] != "value":
        content.assumptions.append(f"attribute {named[0]!r} taken to be the weight")
    return next(iter(named), None)
