"""Give a finished result other attributes of its nodes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..graphs.attributes import attributes_of, columns_of
from ..graphs.node_table import Namings, Rows, frame_in_node_order
from ..graphs.source import Source
from ..plumbing.messages import warn_caller

if TYPE_CHECKING:
    from .scales import Scales


def with_attributes(scales: Scales, table: Any, only: Iterable[str] | None) -> Scales:
    attributes = dict(scales.source.attributes)
    if table is not None:
        rows = _rows(table, scales.source)
        attributes |= attributes_of(rows.columns)
        if mismatch := rows.mismatch():
            warn_caller(f"The table and the graph differ: {mismatch}.", UserWarning)
    if only is not None:
        kept = [only] if isinstance(only, str) else list(only)
        if unknown := [name for name in kept if name not in attributes]:
            raise ValueError(f"The nodes have no attribute {unknown[0]!r}; they have {list(attributes)}.")
        attributes = {name: attributes[name] for name in (*kept, "bipartite") if name in attributes}
    source = replace(scales.source, attributes=attributes)

    def moved(partitions: Iterable[Any]) -> Any:
        return tuple(replace(partition, source=source) for partition in partitions)

    groups = {name: moved(getattr(scales, name)) for name in ("scales", "envelope", "rejected")}
    return replace(scales, source=source, requested=scales.requested and moved([scales.requested])[0], **groups)


def _rows(table: Any, source: Source) -> Rows:
    if isinstance(table, pd.DataFrame):
        return frame_in_node_order(table, Namings(source))
    if isinstance(table, pd.Series):
        table = {"attribute" if table.name is None else table.name: table}
    if not isinstance(table, Mapping) or not all(map(pd.api.types.is_list_like, table.values())):
        raise TypeError(
            "The attributes must be a DataFrame, a Series, or a dict of columns such as {'class': {node: value}}. "
            "For a file, use read_nodes(path, G)."
        )
    frame = pd.DataFrame(table)
    if any(isinstance(column, Mapping | pd.Series) for column in table.values()):
        return frame_in_node_order(frame.set_axis(frame.index.to_flat_index().rename("node")), Namings(source))
    if len(frame) != len(source.nodes):
        raise ValueError(f"A list must have a value for each of the {len(source.nodes):,} nodes, not {len(frame):,}.")
    return Rows(columns_of(frame), [], 0)
