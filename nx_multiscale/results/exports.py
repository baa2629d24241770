"""A result as JSON, as a CSV table and as a graph file."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, BinaryIO

import networkx as nx

from ..graphs.labels import Labels, groups
from .scales import Scales

GRAPH_WRITERS = {".graphml": nx.write_graphml, ".gexf": nx.write_gexf}

_FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?$)(\s*[-=+@]|[\t\r])")


def named_groups(nodes: Sequence[Hashable], labels: Labels) -> list[list[Hashable]]:
    return [[nodes[node] for node in group.tolist()] for group in groups(labels)]


def as_json(scales: Scales) -> dict[str, Any]:
    return {
        "directed": scales.source.network.directed,
        "options": {name: getattr(scales.options, name) for name in ("quality", "optimizer", "seed")},
        "outcome": scales.outcome,
        "small_components": scales.n_small_components,
        "scales": [
            {
                name: getattr(scale, name)
                for name in ("resolution", "time", "agreement", "robust", "evidence", "p_value", "r")
            }
            | {
                "persistence": scale.persistence,
                "standing": scale.standing,
                "community_persistence": scale.community_persistence.tolist(),
                "community_robust": scale.community_robust.tolist(),
                "interval": scale.interval and [end if end < math.inf else None for end in scale.interval],
                "best": scale is scales.best,
                "communities": named_groups(scales.source.nodes, scale.membership),
            }
            for scale in scales
        ],
    }


def write_csv(stream: BinaryIO, nodes: Sequence[Hashable], columns: Mapping[str, Labels]) -> None:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    names = (f"'{name}" if _FORMULA.match(name) else name for name in map(str, nodes))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["node", *columns])
    writer.writerows(zip(names, *(labels.tolist() for labels in columns.values()), strict=True))
    stream.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read accents


def write_graph(stream: BinaryIO, suffix: str, graph: nx.Graph, columns: Mapping[str, Labels]) -> None:
    for name, labels in columns.items():
        nx.set_node_attributes(graph, dict(zip(graph, labels.tolist(), strict=True)), name)
    GRAPH_WRITERS[suffix](graph, stream)
