"""Decide whether an edge list has a header, and which columns hold the ends and the weights; or ask, once."""

import re
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .content import Column, ReadOptions, listed
from .errors import GraphFileError
from .numbers import is_number
from .table import Table
from .vocabulary import is_bookkeeping, is_id, is_relation, named_ends, named_weights, place_of, says_weight, twins

Ends = tuple[int, int]

_SEARCHED = 16  # columns, for the two ends
_DATE = re.compile(r"(?:1[89]|20)\d\d(?:[01]\d[0-3]\d)?|\d{9,}(?:\.\d+)?|\d\d?\.\d\d?\.\d{2,4}")


class Answer[Choice](NamedTuple):
    """What a file may mean, the likeliest first, and why there is more than one."""

    choices: list[Choice]
    doubt: str = ""
    row: int | None = None  # that shows the doubt, if not the first edge


def choose_columns(layouts: Answer[Layout], options: ReadOptions) -> tuple[Layout, Ends, int | None]:
    """The one reading of a table. If there are several, the error has all the options that each needs."""
    readings, remedies, doubts = [], [], []
    for layout in layouts.choices:
        for ends in (pairs := layout.ends(options)).choices:
            for weight in (weights := layout.weight(ends, options)).choices:
                answers: dict[str, tuple[Answer[Any], object]] = {
                    "header": (layouts, bool(layout.start)),
                    "columns": (pairs, tuple(map(layout.key, ends))),
                    "weight": (weights, None if weight is None else layout.key(weight)),
                }
                readings.append((layout, ends, weight))
                remedies.append({option: value for option, (answer, value) in answers.items() if answer.doubt})
                doubts.append([answer for answer, _ in answers.values() if answer.doubt])
    (layout, ends, weight), cause = readings[0], ", and ".join(answer.doubt for answer in doubts[0])
    if len(readings) == 1:
        return readings[0]
    if len(readings) > 2 or not layout.names or "weight" not in remedies[0]:
        shown = layout.table.head[layout.start :][:3]
        rows = (
            f"{row[ends[0]]} - {row[ends[1]]}" + ("" if weight is None else f" ({row[weight] or 1})") for row in shown
        )
        cause += f". With the first choice the edges begin {', '.join(rows)}"
    if (
        ends == (0, 1)
        and layout.table.width > 3
        and all(map(layout.is_numeric, range(1, layout.table.width)))
        and not options.format
    ):
        remedies[5:] = [{"format": "matrix"}]
    option = next(iter(remedies[0]))
    choices = list(dict.fromkeys(remedy[option] for remedy in remedies if option in remedy))
    line = layout.table.lines[layout.start if doubts[0][0].row is None else doubts[0][0].row]
    raise GraphFileError(cause, int(line), option, choices, remedies[:6])


@dataclass(frozen=True)
class Layout:
    """A table's columns, with their names if it has any."""

    table: Table
    names: list[str]
    start: int  # the first row of edges

    def name(self, place: int) -> str:
        return self.names[place] if self.names else ""

    def key(self, place: int) -> Column:
        """What the caller would call a column."""
        name = self.name(place)
        return name if name and self.names.count(name) == 1 and not name.isdigit() else place + 1

    def sample(self, place: int) -> list[str]:
        return self.table.sample(place, self.start)

    def is_numeric(self, place: int) -> bool:
        cells = list(filter(None, self.sample(place))) or list(filter(None, map(str, self.table.rest[place])))
        return 2 * sum(map(is_number, cells)) >= len(cells) > 0

    def others(self, *taken: int | None) -> list[int]:
        """The remaining columns that hold anything."""
        places = (place for place in range(self.table.width) if place not in taken)
        return [place for place in places if any(self.sample(place)) or any(self.table.rest[place])]

    def find(self, column: Column, option: str) -> int:
        """The place of a column that the caller named or numbered."""
        if isinstance(column, str) and not column.isdigit() and (place := place_of(self.names, column)) is not None:
            return place
        if str(column).isdigit() and 1 <= int(column) <= self.table.width:
            return int(column) - 1
        known = listed(list(map(self.key, range(self.table.width))))
        raise GraphFileError(f"{option} asks for column {column!r}, but there are {known}", self.table.lines[0])

    def ends(self, options: ReadOptions) -> Answer[Ends]:
        """The places of the source and the target."""
        if options.columns is not None:
            source, target = (self.find(column, "columns") for column in options.columns)
            return Answer([(source, target)])
        if named := named_ends(self.names):
            return Answer([named])
        weight = None if options.weight in ("auto", None) else self.find(str(options.weight), "weight")
        places = [place for place in self.others(weight) if not says_weight(self.name(place))]
        while self.names and len(places) > 2 and self._names_no_nodes(*places[:3]):
            places.pop(0)
        if len(places) < 2:
            raise GraphFileError("an edge needs two columns of nodes", self.table.lines[0])
        first, pair = (places[0], places[1]), twins(self.names)
        if pair and all(self._is_unique(place) for place in places if place < pair[0]):
            return Answer([pair])  # after nothing but the edges' own ids
        if len(places) == 2:
            return Answer([first])
        is_clock, after = self._is_clock(places[0]), (places[1], places[2])
        # Two kinds of node share no values, so only a clock can speak against the first two columns.
        best = (after if is_clock else first) if options.two_mode else self._sharing_most(places)
        if best == first or (is_clock and best == after):
            return Answer([best])
        keys = [tuple(map(self.key, ends)) for ends in (best, first)]
        return Answer([best, first], f"the nodes seem to be in columns {keys[0]}, not {keys[1]}")

    def _names_no_nodes(self, place: int, second: int, third: int) -> bool:
        name = self.name(place).lower()
        if name == "id" or (name.endswith("id") and self._is_serial(place)):  # of the edge, or of its source
            weighs = named_weights([self.name(third)]) or self.table.values(third, self.start).dtype.kind == "f"
            shares = np.isin(self.sample(second), self.sample(place)).any()
            return not weighs and (self._is_unique(place) or not shares)
        return (is_bookkeeping(name) or is_relation(name)) and (name, self.name(second).lower()) != ("start", "end")

    def _sharing_most(self, places: list[int]) -> Ends:
        """The two ends share their values; times, row numbers and kinds of edge do not."""
        first, after_times = (places[0], places[1]), self._holds_times(places[0])
        columns = {place: self.table.values(place, self.start) for place in places[:_SEARCHED]}
        whole = [place for place in columns if place in first or columns[place].dtype.kind != "f"]
        distinct = {place: pd.Index(pd.unique(columns[place])) for place in whole}
        whole = [place for place in whole if place in places[:4] or 2 * len(distinct[place]) < len(columns[place])]
        leading = columns[first[0]]  # if it has no name and never falls, it may be layers or days
        rises = self._is_serial(first[0]) or (
            not self.names and leading.dtype.kind == "i" and (np.diff(leading) >= 0).all()
        )

        def overlap(a: pd.Index, b: pd.Index) -> tuple[int, float]:
            shared = int((a.isin(b) if a.dtype == b.dtype else a.astype(str).isin(b.astype(str))).sum())
            return shared, shared / (len(a) + len(b) - shared)

        overlaps = {(a, b): overlap(distinct[a], distinct[b]) for a, b in combinations(whole, 2)}
        shared, share = overlaps[first]

        def is_rival(ends: Ends) -> bool:
            by_chance = 8 if self.is_numeric(ends[1]) and not after_times else 2  # small weights equal node numbers
            margin = 1.15 if rises and ends == tuple(places[1:3]) else 3
            return overlaps[ends][0] >= max(by_chance, shared / 2) and overlaps[ends][1] > max(margin * share, 0.25)

        return max(filter(is_rival, overlaps), key=overlaps.__getitem__, default=first)

    def weight(self, ends: Ends, options: ReadOptions) -> Answer[int | None]:
        """The place of the weights, or None."""
        if options.weight != "auto":
            return Answer([None if options.weight is None else self.find(options.weight, "weight")])
        others = self.others(*ends)
        named = [others[place] for place in named_weights(list(map(self.name, others)))]
        if len(named) == 1 and any(map(is_number, self.sample(named[0]))):
            return self._unless_gaps(named[0], ends)
        others = [place for place in others if self._may_weigh(place, ends)]
        numeric = list(filter(self.is_numeric, others))
        likely = [place for place in numeric if not (self._holds_times(place, ends) or self._is_serial(place))]
        if not numeric:
            return Answer([None])
        if likely == others[:1] and not self.name(others[0]):
            return self._unless_gaps(others[0], ends)
        best = likely[0] if len(likely) == 1 else None
        example = next(filter(is_number, map(str, self.table.cells(numeric[0], self.start))))
        kind = "not be weights" if numeric[0] in likely else "be times or ids"
        doubt = f"column {self.key(numeric[0])!r} holds numbers such as {example} that may {kind}"
        return Answer(list(dict.fromkeys([best, *numeric[:4], None])), doubt)

    def _may_weigh(self, place: int, ends: Ends) -> bool:
        if name := self.name(place):
            numbers_rows = self._is_serial(place) or (place < ends[0] and twins(self.names) == ends)
            return not (is_bookkeeping(name) or is_relation(name) or is_id(name) or numbers_rows)
        is_fraction = any("." in cell for cell in self.sample(place)) and not self._holds_times(place)
        return place > min(ends) or is_fraction  # whole numbers before the ends are times, layers or ids

    def _unless_gaps(self, place: int, ends: Ends) -> Answer[int | None]:
        cells = self.table.cells(place, self.start)
        if cells.dtype != object or all(cells):
            return Answer([place])
        sources, targets = (self.table.cells(end, self.start) for end in ends)
        if not (gaps := (cells == "") & (sources != "") & (targets != "")).any():
            return Answer([place])
        row = self.start + int(gaps.argmax())
        return Answer([place, None], "the weight is missing; name its column to count such a row as 1", row)

    def _is_unique(self, place: int) -> bool:
        return pd.Index(self.table.cells(place, self.start)).is_unique

    def _is_clock(self, place: int) -> bool:
        """Times beyond doubt, as sorted nodes are not: they are Unix times, or advance in steps such as 20 seconds."""
        if not self._holds_times(place):
            return False
        values = self.table.values(place, self.start)
        is_unix = values.dtype.kind in "if" and 6e8 < values.min() <= values.max() < 2.2e9
        return bool(is_unix or (values.dtype.kind == "i" and np.gcd.reduce(np.diff(values)) >= 5))

    def _is_serial(self, place: int) -> bool:
        values = self.table.values(place, self.start)
        return values.dtype.kind == "i" and len(values) >= 12 and values[0] in (0, 1) and (np.diff(values) == 1).all()

    def _holds_times(self, place: int, ends: Ends | None = None) -> bool:
        """Years, dates and Unix times, or numbers with two marks of a clock: they rise, are large, or pairs recur."""
        values = self.table.values(place, self.start)
        if values.dtype.kind not in "if" or ends:
            sample = self.sample(place)
            if all(map(_DATE.fullmatch, sample)):
                return len(sample) > 1 or not self.name(place)  # one value says less than a name
            if values.dtype.kind not in "if":
                return False
        marks = int((np.diff(values) >= 0).all()) + int(np.median(values) >= 100)
        if marks == 1 and ends:
            marks += pd.DataFrame({end: self.table.cells(end, self.start) for end in ends}).duplicated().mean() >= 0.1
        return marks >= 2 and len(pd.unique(values)) >= 5


def layouts_of(table: Table, options: ReadOptions) -> Answer[Layout]:
    """With its first row as a header, or without."""
    headed, bare = Layout(table, table.head[0], 1), Layout(table, table.commented_names, 0)
    by_name = not bare.names and any(not str(column).isdigit() for column in options.columns or ())
    answer = Answer([options.header or by_name]) if options.header is not None or by_name else _has_header(headed)
    if bare.names and (answer.doubt or not (options.header or table.head[0][0])):
        return Answer([bare])
    return Answer([headed if has_header else bare for has_header in answer.choices], answer.doubt, 0)


def _has_header(below: Layout) -> Answer[bool]:
    table, first = below.table, below.names
    has_index = len(first) > 2 and not first[0] and all(first[1:]) and any(below.sample(0))
    if named_ends(first) or (has_index and (first[1:3] == ["0", "1"] or not is_number(first[1]))):
        return Answer([True])
    if len(table.lines) == 1:
        return Answer([False])
    if _holds_counts(table):
        return Answer([True, False], "the first row may count the nodes and edges")
    if any(map(is_number, first)):  # pandas calls unnamed columns 0, 1, 2
        counts = first == list(map(str, range(len(first))))
        return Answer([counts and not any(map(is_number, below.sample(0) + below.sample(1)))])
    if any(column.dtype == object and name in column for column in table.rest[:3] for name in filter(None, first[:2])):
        return Answer([bool(named_weights(first[2:])) and any(map(below.is_numeric, range(2, len(first))))])
    if any(name and below.is_numeric(place) for place, name in enumerate(first)):
        return Answer([True])
    if twins(first[:2]) and len(first[0]) > 1:
        return Answer([not table.head[1][0].startswith(first[0][:-1])])
    ends = below.sample(0) + below.sample(1)
    if len(ends) == len(set(ends)) and len(table.lines) == len(ends) // 2 + 1:
        return Answer([False])  # no other name comes twice either
    return Answer(
        [True, False], f"{first[0]!r} and {first[1]!r} are in no other row, so they may be column names or nodes"
    )


def _holds_counts(table: Table) -> bool:
    """Whether the first row is ``nodes edges`` or ``nodes nodes edges``."""
    *sizes, n_edges = list(filter(None, table.head[0]))
    if n_edges != str(len(table.lines) - 1) or len(set(sizes)) != 1 or not sizes[0].isdecimal():
        return False
    ends = np.concatenate([table.values(0, 1), table.values(1, 1)])
    return ends.dtype.kind == "i" and ends.max() <= int(sizes[0]) < int(n_edges)
