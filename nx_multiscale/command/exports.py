"""A result as JSON and as a CSV table."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Hashable, Sequence
from typing import Any, BinaryIO

import nx_multiscale as nxm

REQUESTED = "community"  # the column and the node attribute for --communities

_FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?$)(\s*[-=+@]|[\t\r])")


def in_node_order(nodes: Sequence[Hashable], partition: nxm.Partition) -> list[list[Hashable]]:
    """The communities as lists, whose order does not change from run to run as that of sets may."""
    communities: list[list[Hashable]] = [[] for _ in range(len(partition))]
    for node, label in zip(nodes, partition.membership.tolist(), strict=True):
        communities[label].append(node)
    return communities


def as_json(scales: nxm.Scales, n_edges: int, directed: bool) -> str:
    nodes = scales.nodes

    def entry(scale: nxm.Scale) -> dict[str, Any]:
        by_node = "membership", "affinity"
        return {name: value for name, value in scale.measures().items() if name not in by_node} | {
            "time": scale.time,
            "r": scale.r,
            "interval": scale.interval and [end if end < math.inf else None for end in scale.interval],
            "best": scale is scales.best,
            "communities": in_node_order(nodes, scale),
        }

    result = {
        "nodes": len(nodes),
        "edges": n_edges,
        "directed": directed,
        "options": {name: getattr(scales.options, name) for name in ("quality", "optimizer", "seed")},
        "outcome": scales.outcome,
        "small_components": scales.n_small_components,
        "scales": list(map(entry, scales)),
    }
    if scales.requested:
        result["communities"] = in_node_order(nodes, scales.requested)
    return json.dumps(result, default=lambda array: array.tolist())


def write_csv(stream: BinaryIO, scales: nxm.Scales) -> None:
    """A name that a spreadsheet would run as a formula gets a leading apostrophe."""
    columns = scales.memberships | ({REQUESTED: scales.requested.membership} if scales.requested else {})
    names = (f"'{name}" if _FORMULA.match(name) else name for name in map(str, scales.nodes))
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["node", *columns])
    writer.writerows(zip(names, *(labels.tolist() for labels in columns.values()), strict=True))
    stream.write(text.getvalue().encode("utf-8-sig", "backslashreplace"))  # Excel needs the mark to read accents
