"""Match the rows of a table to the nodes of a graph."""

import re
import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..plumbing.messages import counted
from .attributes import columns_of
from .labels import Ints
from .source import Source

_NUMBERS = int, float, np.integer, np.floating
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


class Namings:
    """The ways in which a table may know a graph's nodes."""

    def __init__(self, source: Source) -> None:
        ids = [one.listed() for name, one in source.attributes.items() if name.casefold() == "id"]
        self.names, self._lookups = source.names, list[dict[Hashable, int]]()
        for names in (*source.namings, *ids, source.captions):
            lookup = {_spelled(name): place for place, name in enumerate(names) if name is not None}
            if lookup not in self._lookups:
                self._lookups.append(lookup)
        # A graph may have both 7 and "7".
        self._exact = source.numbers if len(self._lookups[0]) < len(source.nodes) and not source.aliases else {}

    def places_of(self, ids: Sequence[Any]) -> Ints:
        """The node that each id stands for, or −1, under the naming that knows most of them."""
        spellings = list(map(_spelled, ids))
        found = (np.fromiter(map(own.get, spellings, repeat(-1)), np.intp, len(ids)) for own in self._lookups)
        places = max(found, key=_n_nodes)
        for row in np.flatnonzero(places >= 0).tolist() if self._exact else ():
            places[row] = self._exact.get(ids[row], places[row])
        return places


def _spelled(name: Any) -> Hashable:
    """A file's "7" is a table's 7, and the 7.0 of a column with gaps."""
    if isinstance(name, str):
        return unicodedata.normalize("NFC", name.strip())
    if isinstance(name, _NUMBERS) and not isinstance(name, bool):
        return str(int(name)) if name % 1 == 0 else name
    return name if isinstance(name, Hashable) else None


def _n_nodes(places: Ints) -> int:
    return int(np.count_nonzero(np.bincount(places[places >= 0])))


def candidates(titles: Sequence[str], columns: Sequence[Sequence[Any]]) -> list[Candidate]:
    """One for each column, with no ids if its values repeat and nothing marks it as the column of ids."""
    spellings = [list(map(_spelled, column)) for column in columns]
    n_rows = len(set(zip(*spellings, strict=True)))

    def candidate(place: int, title: str, ids: Sequence[Any]) -> Candidate:
        if _ID.fullmatch(title):
            return Candidate(title, ids, 2)
        if len(set(spellings[place])) < 0.9 * n_rows and (place or _are_numbers(ids)):
            return Candidate(title, [], 0)
        return Candidate(title, ids, int(bool(_NAME.fullmatch(title)) or not (place or _are_numbers(ids))))

    return [candidate(place, *column) for place, column in enumerate(zip(titles, columns, strict=True))]


def choose_ids(choices: Sequence[Candidate], namings: Namings) -> int | None:
    """The place of the candidate that holds the nodes, or None if none holds any.

    Text names a node only on purpose, but any small numbers name some of a graph's numbered nodes. So numbers that
    make no claim to be ids count only if nothing else fits, and if there is no other such reading.
    """
    places = [namings.places_of(choice.ids) for choice in choices]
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
    places = namings.places_of(ids)
    _check_not_shifted(ids, places, namings)
    rows, matched = np.full(len(namings.names), -1), np.flatnonzero(places >= 0)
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
        n_nodes = _n_nodes(namings.places_of([number + shift for number in numbers]))
        if _n_nodes(places) < n_nodes == len(namings.names):
            raise ValueError(
                f"the ids run from {min(numbers)} to {max(numbers)}, and name every node only if shifted by one; "
                "number the table as the graph is numbered"
            )


def frame_in_node_order(frame: pd.DataFrame, namings: Namings) -> Rows:
    if frame.index.nlevels > 1 and not any(isinstance(name, tuple) for name in namings.names):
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
    if is_set or not (is_outbid or all(isinstance(name, str) for name in namings.names)):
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
            f"Neither the table's index nor a column holds the nodes, such as {list(namings.names[:3])}. {remedy}. "
            'If the rows are in node order, pass table.to_dict("list").'
        )
    kept = {name: values for other, (name, values) in enumerate(columns.items()) if other != place}
    try:
        return in_node_order(choices[place].ids, kept, namings)
    except ValueError as error:
        raise ValueError(f"The table does not fit: {error}.") from None
