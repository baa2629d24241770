"""Find the table among a file's rows, below any comments and titles, and account for the rows that are left out."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..plumbing.messages import counted
from .content import MAX_BYTES, Content
from .errors import GraphFileError
from .numbers import is_number
from .records import numbered
from .vocabulary import named_ends, says_weight, twins

Columns = list[NDArray[Any]]  # each of text, or of numbers

HEAD_ROWS = 200
MAX_COLUMNS = 25_000  # a square table of more would pass the limit on bytes
PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?([eE][-+]?[0-9]+)?")


class Row(NamedTuple):
    line: int
    cells: list[str]  # up to the last that is filled
    comment: str = ""

    @classmethod
    def of(cls, line: int, cells: Iterable[str]) -> Row:
        cells = list(map(str.strip, cells))
        while cells and not cells[-1]:
            cells.pop()
        return cls(line, cells)


@dataclass(frozen=True)
class Table:
    """The rows that hold anything. The first may be a header, so a method's `start` is 0 with it and 1 without."""

    head: list[list[str]]  # the first rows
    rest: Columns  # below the first row
    rest_as_text: Callable[[], Columns]
    lines: Sequence[int]
    separator: str
    comments: list[Row]

    @property
    def width(self) -> int:
        return len(self.rest)

    def sample(self, place: int, start: int) -> list[str]:
        return [row[place] for row in self.head[start:]]

    def cells(self, place: int, start: int, kinds: str = "if") -> NDArray[Any]:
        """A column as text, unless it has been read as one of these kinds of number."""
        rest, first = self.rest[place], self.head[0][place]
        plain = PLAIN_NUMBER.fullmatch(first)
        fits = start or (plain and (rest.dtype.kind == "f" or not plain.lastindex))
        if rest.dtype != object and not (fits and rest.dtype.kind in kinds and np.isfinite(rest).all()):
            rest = self.rest_as_text()[place]
        return rest if start else np.concatenate([np.array([first], object).astype(rest.dtype), rest])

    def values(self, place: int, start: int) -> NDArray[Any]:
        """A column as numbers if it plainly holds nothing else."""
        cells = self.cells(place, start)
        if cells.dtype == object and all(map(PLAIN_NUMBER.fullmatch, filter(None, self.sample(place, start)))):
            with suppress(ValueError):
                return np.asarray(pd.to_numeric(cells))
        return cells

    @cached_property
    def preamble(self) -> list[str]:
        """The comments above the first row, without their marks."""
        return [row.comment.lstrip("#%/").strip() for row in self.comments if row.line < self.lines[0]]

    @cached_property
    def commented_names(self) -> list[str]:
        """SNAP, STRING and NumPy put the header in a comment."""
        for separator in (self.separator.strip(" ") or None, None) if self.preamble else ():
            names = [name.strip(' "') for name in self.preamble[-1].split(separator)]
            has_twins = (pair := twins(names)) and (pair[0] or len(names[0]) > 1)
            if len(names) == self.width and (named_ends(names) or has_twins or any(map(says_weight, names[2:]))):
                return names
        return []


def read_table(
    content: Content,
    rows: Iterator[Row],
    at_once: Callable[[Row, bool], Columns | None] | None = None,
    separator: str = "",
) -> Table:
    """`at_once` is a quicker way to the columns from some row on, as numbers if asked; it may decline with None."""
    seen, head = list[Row](), list[Row]()
    while len(head) < HEAD_ROWS and (row := next(rows, None)):
        seen.append(row)
        head += [row] * bool(row.cells)
    if not head:
        raise GraphFileError("the file has no edges or nodes")
    titles = _count_titles(head, separator)
    is_long, head = len(head) == HEAD_ROWS > titles + 1, head[titles:]
    if (width := max(len(row.cells) for row in head)) > MAX_COLUMNS:
        raise GraphFileError(f"the table has {width:,} columns; the limit is {MAX_COLUMNS:,}", head[0].line)
    rest = at_once(head[1], True) if at_once and is_long else None
    if rest and at_once and not (rest[0].dtype == object and not all(map(str.strip, pd.unique(rest[0])))):
        seen = [row for row in seen if row.line < head[1].line]
        lines: Any = np.r_[head[0].line, np.arange(len(rest[0])) + head[1].line]
        as_text: Any = cache(lambda: at_once(head[1], False))
    else:
        seen += rows
        filled = [row for row in seen if row.cells][titles:]
        rest, lines, as_text = (
            _columns(filled, len(content.data) if separator else MAX_BYTES),
            [row.line for row in filled],
            lambda: rest,
        )
    while len(rest) > max(width, 2) and rest[-1].dtype == object and not any(map(str.strip, pd.unique(rest[-1]))):
        rest.pop()
    rest += [np.full(len(lines) - 1, "", object)] * (width - len(rest))
    if len(rest) < 2:
        raise GraphFileError("there is one column, but at least two are needed", lines[0], "separator", ["CHARACTER"])
    if _lacks_corner(head):
        head[0].cells.insert(0, "")
    if titles:
        content.assumptions.append(f"{counted(titles, 'line')} above line {lines[0]} skipped as a title")
    padded = [row.cells + [""] * (len(rest) - len(row.cells)) for row in head]
    table = Table(padded, rest, as_text, lines, separator, [row for row in seen if row.comment])
    header = table.comments[len(table.preamble) - 1] if table.commented_names else None
    note_skipped([row for row in seen if row is not header], content)
    return table


def note_skipped(rows: list[Row], content: Content) -> None:
    kinds = Counter("comment" if row.comment else "empty row" for row in rows if not row.cells)
    content.notes += [f"{counted(number, kind)} skipped" for kind, number in kinds.items()]


def _columns(rows: list[Row], n_bytes: int) -> Columns:
    widest = max(rows, key=lambda row: len(row.cells))
    if (width := len(widest.cells)) * len(rows) > 8 * n_bytes + 1_000_000:  # before every row is padded
        raise GraphFileError(f"a few rows have {width:,} cells and most have far fewer", widest.line)
    padded = [row.cells + [""] * (width - len(row.cells)) for row in rows[1:]]
    return list(np.array(padded, dtype=object).reshape(-1, width).T)


def _count_titles(head: list[Row], separator: str) -> int:
    """The rows above a header that names the ends, or else above the first that is no title."""
    rows = [row.cells for row in head]
    width = Counter(map(len, reversed(rows))).most_common(1)[0][0]
    uses = Counter(cell for cells in rows for cell in set(cells))

    def is_title(cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        if any(uses[cell] > 1 for cell in filled[:2]) or all(map(is_number, filled)):
            return False
        is_prose = separator == " " and len(cells) > width and not any(map(says_weight, cells))
        return len(filled) < 2 or (len(cells) < width - 1 and not any(map(is_number, filled[1:]))) or is_prose

    for place, cells in enumerate(rows[:20]):
        if named_ends(cells) and width - 1 <= len(cells) <= width + (separator != " ") * (len(cells) + width):
            return place
        if len(cells) == width > 1 and all(cells[:2]) and min(uses[cell] for cell in cells[:2]) > 1:
            break  # the edges have begun
    return next((place for place, cells in enumerate(rows) if not is_title(cells)), 0)


def _lacks_corner(head: list[Row]) -> bool:
    """Whether the first row has no cell above a column of row names, as R's write.table saves it."""
    first, *others = (row.cells for row in head)
    row_names = [cells[0] for cells in others]
    if {len(cells) for cells in others} != {len(first) + 1} or len(set(row_names)) < len(others):
        return False
    are_names = row_names == numbered(len(others)) or all(is_number(cell) for cell in others[0][1:])
    return first[: len(others)] == row_names or (are_names and len(first) > 1 and not any(map(is_number, first)))
