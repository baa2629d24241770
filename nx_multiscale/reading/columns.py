"""Decide whether an edge list has a header, and which columns hold the ends and the weights."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations

from .errors import GraphFileError
from .numbers import is_number
from .records import Column, ReadOptions
from .table import Table
from .vocabulary import are_twins, is_bookkeeping, named_ends, named_weights, place_of, says_weight


@dataclass(frozen=True)
class Layout:
    """A table's columns, with their names if it has any."""

    table: Table
    names: list[str]
    start: int  # the first row of edges

    @classmethod
    def of(cls, table: Table, options: ReadOptions) -> Layout:
        by_name = any(not str(column).isdigit() for column in options.columns or ())
        if options.header or (options.header is None and (by_name or _has_header(table))):
            return cls(table, table.row(0), 1)
        for comment in table.comments[-1:]:  # SNAP and NumPy put the header in a comment
            names = [name.strip() for name in comment.split(table.separator.strip(" ") or None)]
            if len(names) == len(table.columns) and named_ends(names):
                return cls(table, names, 0)
        return cls(table, [], 0)

    def key(self, place: int) -> Column:
        """What the caller would call a column."""
        return self.names[place] if self.names and self.names[place] else place + 1

    def sample(self, place: int) -> list[str]:
        return self.table.sample(place, self.start)

    def others(self, *taken: int | None) -> list[int]:
        """The remaining columns that hold anything."""
        return [place for place, cells in enumerate(self.table.columns) if place not in taken and any(cells)]

    def find(self, column: Column, option: str) -> int:
        """The place of a column that the caller named or numbered."""
        width = len(self.table.columns)
        if isinstance(column, str) and (place := place_of(self.names, column)) is not None:
            return place
        if str(column).isdigit() and 1 <= int(column) <= width:
            return int(column) - 1
        known = ", ".join(repr(self.key(place)) for place in range(min(width, 20)))
        raise GraphFileError(f"{option} asks for column {column!r}, but there are {known}", self.table.line(0))

    def ends(self, options: ReadOptions) -> tuple[int, int]:
        """The places of the source and the target."""
        if options.columns is not None:
            source, target = (self.find(column, "columns") for column in options.columns)
            return source, target
        if named := named_ends(self.names):
            return named
        places = [place for place in self.others() if not says_weight(str(self.key(place)))]
        while self.names and len(places) > 2 and is_bookkeeping(self.names[places[0]]):
            places.pop(0)
        if len(places) < 2:
            raise GraphFileError("an edge needs two columns of nodes", self.table.line(0))
        # The two ends share their values; times, row numbers and kinds of edge do not.
        values = {place: set(self.sample(place)) for place in places[:4]}
        shared = {(a, b): len(values[a] & values[b]) for a, b in combinations(values, 2)}
        first, best = (places[0], places[1]), max(shared, key=shared.__getitem__)
        enough = 8 if self.is_numeric(best[1]) else 2  # small weights equal node numbers by chance
        if shared[best] >= max(enough, 4 * shared[first] + 1, len(values[best[1]]) / 3):
            choices = [(self.key(a), self.key(b)) for a, b in (best, first)]
            cause = f"the nodes seem to be in columns {choices[0]}, not {choices[1]}"
            raise GraphFileError(cause, self.table.line(self.start), "columns", choices)
        return first

    def weight(self, ends: tuple[int, int], options: ReadOptions) -> int | None:
        """The place of the weights, if there are any."""
        if options.weight != "auto":
            return None if options.weight is None else self.find(options.weight, "weight")
        others = self.others(*ends)
        if self.names:
            named = [others[place] for place in named_weights([self.names[other] for other in others])]
            others = [place for place in others if not is_bookkeeping(self.names[place])]
            if len(named) == 1 and any(map(is_number, self.sample(named[0]))):
                return named[0]
        numeric = [place for place in others if self.is_numeric(place)]
        if not numeric:
            return None
        if not self.names and [place for place in numeric if not self._holds_times(place)] == others[:1]:
            return others[0]
        example = next(filter(is_number, self.sample(numeric[0])))
        cause = f"column {self.key(numeric[0])!r} holds numbers such as {example} that may not be weights"
        raise GraphFileError(cause, self.table.line(self.start), "weight", [*map(self.key, numeric[:5]), None])

    def is_numeric(self, place: int) -> bool:
        cells = list(filter(None, self.sample(place)))
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def _holds_times(self, place: int) -> bool:
        """Whether a column looks like years, dates or Unix times."""
        time = r"(?:1[89]|20)\d\d(?:[01]\d[0-3]\d)?|\d{9,}(?:\.\d+)?|\d\d?\.\d\d?\.\d{2,4}"
        return all(re.fullmatch(time, cell) for cell in self.sample(place))


def _has_header(table: Table) -> bool:
    first, below = table.row(0), Layout(table, [], 1)
    if named_ends(first) or (len(first) > 2 and not first[0] and all(first[1:]) and any(below.sample(0))):
        return True
    if len(table.lines) == 1:
        return False
    if any(map(is_number, first)):  # pandas calls unnamed columns 0, 1, 2
        counts = first == list(map(str, range(len(first))))
        return counts and not any(map(is_number, below.sample(0) + below.sample(1)))
    if any((column[1:] == name).any() for column in table.columns[:3] for name in first[:2] if name):
        return bool(named_weights(first[2:])) and any(map(below.is_numeric, range(2, len(first))))
    if any(name and below.is_numeric(place) for place, name in enumerate(first)):
        return True
    if are_twins(*first[:2]):
        return not table.row(1)[0].startswith(first[0][:-1])
    ends = below.sample(0) + below.sample(1)
    if len(ends) == len(set(ends)) and len(table.lines) == len(ends) // 2 + 1:
        return False  # no other name comes twice either
    cause = f"{first[0]!r} and {first[1]!r} are in no other row, so they may be column names or nodes"
    raise GraphFileError(cause, table.line(0), "header", [True, False])
