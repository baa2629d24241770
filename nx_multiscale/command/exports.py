"""A result as JSON and as CSV tables."""

import csv
import io
import json
import math
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

import nx_multiscale as nxm

REQUESTED = "community"  # the column and the node attribute for --communities

_FORMULA = re.compile(r"(?![-+]?\d+(\.\d+)?$)(\s*[-=+@]|[\t\r])")


def _grouped(values: Sequence[Any], partition: nxm.Partition) -> list[list[Any]]:
    """A value of each node, in a list for each community. Unlike that of sets, their order is the same in every run."""
    communities: list[list[Any]] = [[] for _ in range(len(partition))]
    for value, label in zip(values, partition.membership.tolist(), strict=True):
        communities[label].append(value)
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
            "communities": _grouped(nodes, scale),
            "community_names": scale.names,
            "confidence": _grouped(scale.confidence.tolist(), scale),
        }

    result = {
        "nodes": len(nodes),
        "edges": n_edges,
        "directed": directed,
        "options": {name: getattr(scales.options, name) for name in ("quality", "optimizer", "seed")},
        "outcome": scales.outcome,
        "small_components": scales.n_small_components,
        "scales": list(map(entry, scales)),
        "closest_scales": {
            name: None if pd.isna(index) else int(index)
            for name, index in scales.compare_attributes()["closest_scale"].items()
        },
    }
    if scales.requested:
        result["communities"] = _grouped(nodes, scales.requested)
        result["community_names"] = scales.requested.names
    return json.dumps(result, default=lambda array: array.tolist())


def node_table(scales: nxm.Scales) -> pd.DataFrame:
    table = scales.to_pandas(details=True)
    if partition := scales.requested:
        table.insert(len(scales), REQUESTED, partition.membership)
        table["requested_name"] = np.array(partition.names, object)[partition.membership]
    return table


def community_table(scales: nxm.Scales) -> pd.DataFrame:
    table = scales.table()
    if not scales.requested:
        return table
    requested = pd.concat({"requested": scales.requested.table().assign(best=False)}, names=["scale"])
    return pd.concat([table.astype(object), requested]) if scales else requested


def write_csv(stream: BinaryIO, table: pd.DataFrame) -> None:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    table = table.reset_index()
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table.columns)
    writer.writerows(zip(*(_cells(column) for _, column in table.items()), strict=True))
    stream.write(text.getvalue().encode("utf-8-sig", "backslashreplace"))  # Excel needs the mark to read accents


def _cells(column: pd.Series) -> list[Any]:
    def cell(value: Any) -> Any:
        if isinstance(value, str):
            return f"'{value}" if _FORMULA.match(value) else value
        return str(value) if isinstance(value, bool | np.bool_) else value

    codes, values = pd.factorize(column)
    return list(map([*map(cell, values.tolist()), ""].__getitem__, codes.tolist()))
