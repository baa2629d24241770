"""Find the table in a text, below any comments and titles, and have pandas read its cells."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..graphs.labels import Floats, Ints
from ..plumbing.messages import counted
from .errors import GraphFileError
from .numbers import is_number, to_numbers
from .records import ReadOptions, numbered
from .vocabulary import are_twins, named_ends, says_weight

SAMPLE_ROWS = 200
MAX_COLUMNS = 25_000  # a square table of more would pass the limit on bytes
_SEPARATORS = "\t;,| "  # those least likely to be part of a name come first
_SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": " "}
_COMMENT = re.compile(r"\n *(?:(?:[#%]+|//)(?![^ \t\n])|[#%]{2}|```|sep=.$).*", re.MULTILINE)
_MARKED = re.compile(r"\n *[#%].*")  # a comment, or a row that starts with a hashtag


@dataclass(frozen=True)
class Table:
    """The cells of the rows that are not blank, a header included."""

    columns: list[NDArray[np.object_]]
    lines: Ints
    separator: str
    decimal: str | None
    comments: list[str]  # those above the first row
    assumptions: list[str]

    def row(self, row: int) -> list[str]:
        return [column[row].strip() for column in self.columns]

    def sample(self, column: int, start: int = 0) -> list[str]:
        return [cell.strip() for cell in self.columns[column][start:SAMPLE_ROWS]]

    def line(self, row: int) -> int:
        """Where a row is in the file, allowing for line breaks inside quotes."""
        return int(self.lines[row]) + sum("".join(column[:row]).count("\n") for column in self.columns)

    def numbers(self, cells: NDArray[np.object_], first_row: int) -> Floats:
        """Read a column or a block of cells that starts in the given row."""

        def line_of(place: int) -> int:
            return self.line(first_row + place // (cells.size // len(cells)))

        return to_numbers(cells.ravel().tolist(), self.decimal, self.separator, line_of).reshape(cells.shape)


def read_table(text: str, options: ReadOptions) -> Table:
    """Read a text of separated values."""
    comments = re.findall(r"[#%](.*)", re.match(r"(?:\s*[#%].*)*+", text)[0])  # type: ignore[index]
    # Lines are emptied and not removed, so the rest keep their numbers; the added line 0 lets
    # patterns start with a line feed, which is much faster to search for than the start of a line.
    text = "\n" + text.replace("\0", "")
    if options.comments is not False:
        text = (_MARKED if options.comments else _COMMENT).sub("\n", text)
    separator = _separator(text, options.separator)
    if separator == " ":
        text = text.replace("\t", " ")
        if options.comments is not False and "#" in text:
            text = re.sub(r" # .*", "", text)
    if options.comments is None:
        text = _without_marked_comments(text, separator)
    head = _head(text)
    rows = {line: _cells(content, separator) for line, content in head.items()}
    rows = {line: cells for line, cells in rows.items() if any(cells)}
    if not rows:
        raise GraphFileError("the file has no edges")
    start = _first_table_line(rows, separator)
    widths = [len(cells) for line, cells in rows.items() if line >= start]
    if max(widths) < 2:
        raise GraphFileError("there is one column, but an edge needs two", start, "separator", ["CHARACTER"])
    columns, lines = _read_cells(text, separator, start, max(widths))
    if set(widths[1:]) == {widths[0] + 1} == {len(columns)} and _lacks_corner(columns, '"' in head[start]):
        for column, cell in zip(columns, ["", *rows[start]], strict=True):
            column[0] = cell
    titles = sum(line < start for line in rows)
    assumptions = [f"{counted(titles, 'line')} above line {start} skipped as a title"] if titles else []
    return Table(columns, lines, separator, options.decimal, comments, assumptions)


def _head(text: str) -> dict[int, str]:
    """The first lines that are not empty, by number."""
    head, line, position = {}, 0, 0
    for match in islice(re.finditer(r".+", text), SAMPLE_ROWS):
        line, position = line + text.count("\n", position, match.start()), match.start()
        head[line] = match[0]
    return head


def _cells(line: str, separator: str) -> list[str]:
    reader = csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]


def _separator(text: str, given: str | None) -> str:
    if given is not None:
        if len(separator := _SEPARATOR_NAMES.get(given, given)) != 1 or separator in '"\n\r':
            raise GraphFileError(f"{given!r} cannot separate", None, "separator", [",", ";", "tab", "space"])
        return separator
    lines = [re.sub(r'"[^"]*"', "x", line).strip(" ") for line in _head(text).values() if line.strip()]
    lines = lines[len(lines) // 2 :]  # clear of any title
    numbers_at_spaces = all(re.fullmatch(r"[-\d.]+ +[-\d.]+(?:\s[-\d.\s]*)?", line) for line in lines)
    if numbers_at_spaces or all(re.fullmatch(r"(?:[^\s,;]+ +){2}-?\d+(?:,\d+)?", line) for line in lines):
        return " "
    uses = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    return max(_SEPARATORS, key=lambda separator: min(uses[separator], 0.6 * len(lines)))


def _without_marked_comments(text: str, separator: str) -> str:
    """Empty the lines such as ``#text`` that are not rows, and refuse those that may be."""
    if not _MARKED.search(text):
        return text
    rows = [_cells(line, separator) for line in _head(_MARKED.sub("\n", text)).values()]
    if not rows or re.search(rf'{re.escape(separator)}[ "]*#\w', text):
        return text  # hashtags are nodes
    names_are_numbers = all(is_number(cells[0]) for cells in rows[1:] if cells)

    def emptied(match: re.Match[str]) -> str:
        cells = _cells(match[0][1:], separator)
        if len(cells) == len(rows[-1]):
            if named_ends(cells) or are_twins(*[*cells, ""][:2]):
                return "\n" + match[0].lstrip("\n #%")
            if not names_are_numbers:
                cause = f"{cells[0]!r} may start a comment or name a node"
                raise GraphFileError(cause, text.count("\n", 0, match.end()), "comments", [True, False])
        return "\n"

    return _MARKED.sub(emptied, text)


def _first_table_line(rows: dict[int, list[str]], separator: str) -> int:
    """The line of a header that names the ends, or else the first that is no title."""
    width = Counter(map(len, reversed(rows.values()))).most_common(1)[0][0]
    uses = Counter(cell for cells in rows.values() for cell in set(cells))

    def is_title(cells: list[str]) -> bool:
        filled = list(filter(None, cells))
        if any(uses[cell] > 1 for cell in filled[:2]) or all(map(is_number, filled)):
            return False
        is_prose = separator == " " and len(cells) > width and not any(map(says_weight, cells))
        return len(filled) < 2 or len(cells) < width - 1 or is_prose

    for line, cells in islice(rows.items(), 20):
        if named_ends(cells) and width - 1 <= len(cells) <= width + (separator != " ") * len(cells):
            return line
        if len(cells) == width > 1 and all(cells[:2]) and min(uses[cell] for cell in cells[:2]) > 1:
            break  # the edges have begun
    return next((line for line, cells in rows.items() if not is_title(cells)), min(rows))


def _lacks_corner(columns: list[Any], quoted: bool) -> bool:
    """Whether the first row has no cell above a column of row names, as R's write.table saves it."""
    first, row_names = [column[0] for column in columns[:-1]], columns[0][1:].tolist()
    if first == row_names:
        return True
    counts = all(map(str.isdigit, row_names)) if quoted else row_names == numbered(max(len(row_names), 10))
    return counts and len(first) > 1 and not any(map(is_number, first))


def _read_cells(text: str, separator: str, start: int, width: int) -> tuple[list[Any], Ints]:
    if width > MAX_COLUMNS:
        raise GraphFileError(f"the table has {width:,} columns; the limit is {MAX_COLUMNS:,}", start)
    body = text.split("\n", start)[-1].rstrip("\n")
    if width * body.count("\n") > 8 * len(body) + 1_000_000:  # pandas would pad every row
        raise GraphFileError(f"a few rows have {width:,} cells and most have far fewer", start)
    try:
        frame = pd.read_csv(
            io.BytesIO(body.encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            low_memory=False,
        )
    except pd.errors.ParserError as error:
        if found := re.search(r"in line (\d+), saw (\d+)", str(error)):
            cause = f"the row has {found[2]} cells, but those above have {width}"
            raise GraphFileError(cause, start - 1 + int(found[1])) from None
        if found := re.search(r"starting at row (\d+)", str(error)):
            raise GraphFileError("a quotation mark is never closed", start + int(found[1])) from None
        raise
    columns = [np.array(column) for _, column in frame.items()]
    blank = np.flatnonzero(columns[0] == "")
    for column in columns[1:]:
        blank = blank[column[blank] == ""]
    if len(blank):
        columns = [np.delete(column, blank) for column in columns]
    while len(columns) > 2 and not any(columns[-1]):
        columns.pop()
    return columns, np.delete(np.arange(len(frame)), blank) + start
