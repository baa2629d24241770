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

_ID = re.compile(r"(?:node|vertex)[\W_]*(?:id)?|id", re.IGNORECASE)
_NAME = re.compile(r"(?:node|vertex)?[\W_]*(?:name|label|key)", re.IGNORECASE)


class Candidate(NamedTuple):
    """A column, or an index, that may hold the nodes."""

    title: str
    ids: Sequence[Any]
    claim: int  # 3 for an index that was set, 2 if it is called id, 1 if name or if the first and text, else 0


class Ambiguous(ValueError):
    """Several columns fit the nodes, and disagree. The argument is their places."""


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


def candidates(titles: Sequence[str], columns: Sequence[Sequence[Any]]) -> list[Candidate]:
    """One for each column, with no ids if its values repeat and nothing marks it as the column of ids."""
    n_rows = len(set(zip(*(map(_spelled, column) for column in columns), strict=True)))

    def candidate(place: int, title: str, ids: Sequence[Any]) -> Candidate:
        if _ID.fullmatch(title):
            return Candidate(title, ids, 2)
        if len(set(map(_spelled, ids))) < 0.9 * n_rows and (place or _are_numbers(ids)):
            return Candidate(title, [], 0)
        return Candidate(title, ids, int(bool(_NAME.fullmatch(title)) or not (place or _are_numbers(ids))))

    return [candidate(place, *column) for place, column in enumerate(zip(titles, columns, strict=True))]


def choose_ids(choices: Sequence[Candidate], namings: Namings) -> int | None:
    """The place of the candidate that holds the nodes, or None if none holds any.

    Text names a node only on purpose, but any small numbers name some of a graph's numbered nodes. So numbers that
    make no claim to be ids count only if nothing else fits, and if there is no other such reading.
    """
    places = [places_of(choice.ids, namings) for choice in choices]
    counts = {place: n_nodes for place, own in enumerate(places) if (n_nodes := _n_nodes(own))}
    meant = {place: n for place, n in counts.items() if choices[place].claim or not _are_numbers(choices[place].ids)}
    fitting = meant or counts
    likely = [place for place, n_nodes in fitting.items() if 2 * n_nodes >= max(fitting.values())]
    if not meant and len({places[place].tobytes() for place in likely}) > 1:
        raise Ambiguous(likely)
    return max(likely, key=lambda place: choices[place].claim, default=None)


def says_id(title: str) -> bool:
    return bool(_ID.fullmatch(title) or _NAME.fullmatch(title))


def _are_numbers(ids: Sequence[Any]) -> bool:
    """Apart from a header."""
    return all(str(_spelled(one)).lstrip("-").isdecimal() for one in ids[1:] if one is not None and one != "")


def in_node_order(ids: Sequence[Any], columns: Mapping[str, Sequence[Any]], namings: Namings) -> Rows:
    places = places_of(ids, namings)
    _check_not_shifted(ids, places, namings)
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


def _check_not_shifted(ids: Sequence[Any], places: Ints, namings: Namings) -> None:
    """Ids that count from 1 nearly all match nodes that count from 0, and each the wrong one."""
    if (places >= 0).all() or not all(str(_spelled(one)).isdecimal() for one in ids):
        return
    numbers = [int(str(_spelled(one))) for one in ids]
    for shift in -1, 1:
        n_nodes = _n_nodes(places_of([number + shift for number in numbers], namings))
        if _n_nodes(places) < n_nodes == len(namings[0]):
            raise ValueError(
                f"the ids run from {min(numbers)} to {max(numbers)}, and name every node only if shifted by one; "
                "number the table as the graph is numbered"
            )


def frame_in_node_order(frame: pd.DataFrame, namings: Namings) -> Rows:
    if frame.index.nlevels > 1 and not any(isinstance(name, tuple) for name in namings[0]):
        frame = frame.reset_index()
    if frame.index.name == "vertex ID" and "name" in frame:  # igraph's own table, whose index is no name
        frame = frame.set_index("name")
    columns, index = columns_of(frame), frame.index
    if len(columns) < frame.shape[1]:
        raise ValueError(f"Several columns are called {frame.columns[frame.columns.duplicated()][0]!r}; rename them.")
    choices = candidates(list(columns), list(columns.values()))
    is_set = index.name is not None or index.dtype.kind not in "iu"
    # An index of unnamed numbers may only count the rows.
    is_outbid = any(one.claim == 2 and _are_numbers(one.ids) for one in choices)
    if is_set or not (is_outbid or all(isinstance(name, str) for name in namings[0])):
        choices.append(Candidate("", index.tolist(), 3 * is_set))
    remedy = 'Use table.set_index(column), or if the index holds them, table.rename_axis("node")'
    try:
        place = choose_ids(choices, namings)
    except Ambiguous as error:
        which = " and ".join(
            f"column {choices[one].title!r}" if one < len(columns) else "the index" for one in error.args[0]
        )
        raise ValueError(f"The nodes may be in {which}. {remedy}.") from None
    if place is None:
        raise ValueError(
            f"Neither the table's index nor a column holds the nodes, such as {list(namings[0][:3])}. {remedy}. "
            'If the rows are in node order, pass table.to_dict("list").'
        )
    kept = {name: values for other, (name, values) in enumerate(columns.items()) if other != place}
    try:
        return in_node_order(choices[place].ids, kept, namings)
    except ValueError as error:
        raise ValueError(f"The table does not fit: {error}.") from None
