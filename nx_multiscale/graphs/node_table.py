"""Match the rows of a table to the nodes of a graph."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..plumbing.messages import counted
from .attributes import columns_of
from .labels import Ints

Namings = Sequence[Sequence[Any]]  # each has a name for every node, in node order

_SAYS_ID = re.compile(r"(?:node|vertex)?[\W_]*(?:id|name|label|key)?|.*[\W_]id", re.IGNORECASE)
_INDEX = object()  # among the names of the columns


class Rows(NamedTuple):
    """A table in node order, and what did not match."""

    columns: dict[str, list[Any]]
    strays: list[Any]  # the ids that are no nodes
    n_without_row: int

    def mismatch(self) -> str:
        """Empty if every row is a node's and every node has a row."""
        some = ", ".join(map(repr, self.strays[:5])) + ", ..." * (len(self.strays) > 5)
        problems = [f"no node matches {counted(len(self.strays), 'id')} ({some})"] * bool(self.strays)
        return "; ".join(problems + [f"no row for {counted(self.n_without_row, 'node')}"] * bool(self.n_without_row))


def places_of(ids: Sequence[Any], namings: Namings) -> Ints:
    """The node that each id stands for, or −1, under the naming that knows most of them."""
    spellings = list(map(_spelled, ids))

    def under(names: Sequence[Any]) -> Ints:
        place = {_spelled(name): place for place, name in enumerate(names) if name is not None}
        exact = {name: place for place, name in enumerate(names) if isinstance(name, str | int)}
        found = (
            exact.get(one, place.get(text, -1)) if isinstance(one, str | int) else place.get(text, -1)
            for one, text in zip(ids, spellings, strict=True)
        )
        return np.fromiter(found, np.intp, len(ids))

    return max(map(under, namings), key=_n_nodes)


def _spelled(name: Any) -> Hashable:
    """A file's "7" is a table's 7, and the 7.0 of a column with gaps."""
    if isinstance(name, str):
        return unicodedata.normalize("NFC", name.strip())
    if isinstance(name, Real) and not isinstance(name, bool) and name % 1 == 0:
        return str(int(name))  # type: ignore[call-overload]
    return name if isinstance(name, Hashable) else None


def _n_nodes(places: Ints) -> int:
    return len(np.unique(places[places >= 0]))


def id_column(
    columns: Mapping[Any, Sequence[Any]], likeliest: Sequence[Any], namings: Namings, declared: Sequence[Any]
) -> Any:
    """The first of the likeliest columns that names half as many nodes as any of them; None if no column names any.

    The other columns come second, as any column of small numbers names some of a graph's numbered nodes. One in which
    most values repeat counts only if it is `declared` to hold ids.
    """
    for keys in likeliest, [key for key in columns if key not in likeliest]:
        counts = {
            key: _n_nodes(places_of(columns[key], namings)) for key in keys if key in declared or _are_ids(columns[key])
        }
        if most := max(counts.values(), default=0):
            return next(key for key, n_nodes in counts.items() if n_nodes >= most / 2)
    return None


def says_id(name: object) -> bool:
    return bool(_SAYS_ID.fullmatch(str(name)))


def _are_ids(values: Sequence[Any]) -> bool:
    return len(set(map(_spelled, values))) >= len(values) / 2


def in_node_order(ids: Sequence[Any], columns: Mapping[str, Sequence[Any]], namings: Namings) -> Rows:
    places = places_of(ids, namings)
    rows, matched = np.full(len(namings[0]), -1), np.flatnonzero(places >= 0)
    rows[places[matched]] = matched
    for row in matched[rows[places[matched]] != matched].tolist():
        for name, values in columns.items():
            if str(values[row]) != str(other := values[rows[places[row]]]):
                raise ValueError(
                    f"{ids[row]!r} has two rows, in which {name!r} is {values[row]!r} and {other!r}; "
                    "keep one row for each node"
                )
    ordered = {name: list(map([*values, None].__getitem__, rows.tolist())) for name, values in columns.items()}
    return Rows(ordered, [ids[row] for row in np.flatnonzero(places < 0).tolist()], int((rows < 0).sum()))


def frame_in_node_order(frame: pd.DataFrame, namings: Namings) -> Rows:
    """The ids are the index, unless that only counts the rows and a column has them."""
    columns: dict[Any, Any] = columns_of(frame)
    named, first = list(filter(says_id, columns)), list(columns)[:1]
    candidates = columns | {_INDEX: frame.index.tolist()}
    if frame.index.name is not None or frame.index.dtype.kind not in "iu":
        likeliest = [_INDEX, *named, *first]
    elif _has_numbers_as_ids(frame) or (isinstance(frame.index, pd.RangeIndex) and _are_text(namings[0])):
        likeliest, candidates = [*named, *first], columns
    else:
        likeliest = [*named, *(name for name in first if len(set(map(_spelled, columns[name]))) == len(frame)), _INDEX]
    if (key := id_column(candidates, likeliest, namings, [_INDEX, *named])) is None:
        raise ValueError(
            f"Neither the table's index nor a column holds the nodes, such as {list(namings[0][:3])}. Make them its "
            "index; if its rows are in node order, use table.set_axis(scales.nodes)."
        )
    ids = candidates[key]
    return in_node_order(ids, {name: values for name, values in columns.items() if name != key}, namings)


def _has_numbers_as_ids(frame: pd.DataFrame) -> bool:
    return any(says_id(name) and one.dtype.kind in "iuf" and one.is_unique for name, one in frame.items())


def _are_text(names: Sequence[Any]) -> bool:
    return all(isinstance(name, str) for name in names)
