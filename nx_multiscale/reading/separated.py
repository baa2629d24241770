"""Split text into rows of cells. The csv module reads any row; pandas takes over a long run of regular ones."""

import csv
import io
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.lib import NumpyVersion

from .content import Content
from .edge_list import read_edge_list
from .errors import GraphFileError
from .matrices import is_matrix, read_matrix
from .numbers import is_number
from .records import Records
from .table import HEAD_ROWS, PLAIN_NUMBER, Columns, Row, Table, read_table
from .vocabulary import SPREADSHEET_ERROR

_SEPARATORS = *"\t;,| ", "::"  # those least likely to be part of a name come first
_SEPARATOR_NAMES = {"tab": "\t", r"\t": "\t", "space": " "}
COMMENT = re.compile(r" *(?:(?:[#%]+|//)(?![^ \t\n])|[#%]{2}|```|sep=.$)")
MARKED = re.compile(rf"(?!{SPREADSHEET_ERROR.pattern}) *[#%]|{COMMENT.pattern}")  # a comment, or a hashtag's row
_NOTHING = re.compile("(?!)")
# From 3.1 pandas is exact by default, and deprecates the option.
_EXACT_FLOATS: Any = {"float_precision": "round_trip"} if NumpyVersion(pd.__version__) < "3.1.0" else {}


def read_separated(content: Content) -> Records:
    text, comments = content.text, content.options.comments
    separator = find_separator(text, content.options.separator)
    hashtags = (
        comments is None and "#" in text and re.search(rf'\n[^\n]*[^\s#]{re.escape(separator)}[ "]*#\w', f"\n{text}")
    )
    comment = _NOTHING if comments is False else COMMENT if hashtags else MARKED
    table = separated_table(content, separator, comment)
    if comments is None:
        _check_comments(table)
    return table_records(table, content)


def separated_table(content: Content, separator: str, comment: re.Pattern[str]) -> Table:
    at_once = partial(_at_once, content.text, separator, comment, separator == ";" or content.options.decimal == ",")
    return read_table(content, rows(content.text, separator, comment), at_once, separator)


def table_records(table: Table, content: Content) -> Records:
    return (read_matrix if is_matrix(table, content.options) else read_edge_list)(table, content)


def rows(text: str, separator: str, comment: re.Pattern[str]) -> Iterator[Row]:
    """A line can be a comment only where a row starts, and so never inside quotes."""
    lines = enumerate((line[0] for line in re.finditer(r".*\n|.+", text)), 1)
    for number, line in lines:
        if comment.match(line):
            yield Row(number, [], line.strip())
            continue
        if '"' in line and len(separator) == 1 and separator != "\n":  # which asks for whole lines
            cells = _quoted_cells(number, line.expandtabs(1) if separator == " " else line, lines, separator)
        else:
            cells = re.findall(r"[^ \t\n]+", line) if separator == " " else line.split(separator)
        if separator == " " and "#" in cells and comment is not _NOTHING:
            del cells[cells.index("#") :]
        yield Row.of(number, cells)


def _quoted_cells(number: int, line: str, following: Iterator[tuple[int, str]], separator: str) -> list[str]:
    taken = [line]

    def lines() -> Iterator[str]:
        yield line
        for _, more in following:
            taken.append(more)
            yield more

    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader(lines()))
        return cells if len(taken) == 1 else next(reader(taken, strict=True))  # or a stray mark would swallow rows
    except csv.Error:
        raise GraphFileError("a quotation mark is never closed", number) from None


def find_separator(text: str, given: str | None) -> str:
    if given is not None:
        if not re.fullmatch(r'[^"\n\r]|::', separator := _SEPARATOR_NAMES.get(given, given)):
            raise GraphFileError(f"{given!r} cannot separate", None, "separator", [",", ";", "tab", "space"])
        return separator
    filled = (line[0] for line in re.finditer(r".+", text) if line[0].strip() and not COMMENT.match(line[0]))
    lines = re.sub(r'"[^"]*"', "x", "\n".join(islice(filled, HEAD_ROWS))).split("\n")
    lines = [line.strip(" ") for line in lines[len(lines) // 2 :]]  # clear of any title
    numbers_at_spaces = all(re.fullmatch(r"[-\d.]+ +[-\d.]+(?:\s[-\d.\s]*)?", line) for line in lines)
    if numbers_at_spaces or all(re.fullmatch(r"(?:[^\s,;]+ +){2}-?\d+(?:,\d+)?", line) for line in lines):
        return " "
    uses = {separator: sum(separator in line for line in lines) for separator in _SEPARATORS}
    return max(_SEPARATORS, key=lambda separator: min(uses[separator], 0.6 * len(lines)))


def _check_comments(table: Table) -> None:
    """Refuse a line such as ``#python,java`` if it would fit among the rows."""
    if all(map(is_number, table.sample(0, 1))) and len(table.head) > 1:
        return
    for row in table.comments:
        cells = next(rows(row.comment, table.separator, _NOTHING)).cells
        is_header = row.line < table.lines[0] and table.commented_names
        fits = table.width in (len(cells), len(cells) > 1 and row.comment.count(table.separator) + 1)
        if fits and not COMMENT.match(row.comment) and not is_header:
            raise GraphFileError(
                f"{cells[0]!r} may start a comment or name a node", row.line, "comments", [True, False]
            )


def _at_once(
    text: str, separator: str, comment: re.Pattern[str], commas: bool, first: Row, typed: bool
) -> Columns | None:
    """The columns from a row on, as `rows` would give them; None unless each line is a row and none needs a look."""
    body = text.split("\n", first.line - 1)[-1].rstrip("\n")
    marks = any(mark in body for mark in "#%/`=") and comment is not _NOTHING
    if (
        "\0" in body
        or len(separator.encode()) > 1
        or (marks and re.search(rf"(?m)\n(?:{comment.pattern})|[ \t]#\s", f"\n{body}\n"))
    ):
        return None
    data = body.encode()
    numeric = [typed and bool(PLAIN_NUMBER.fullmatch(cell)) for cell in first.cells]
    is_plain = any(numeric) and _is_spelt_plainly(data, separator)
    texts: Any = {place: object for place, is_numeric in enumerate(numeric) if not is_numeric}
    try:
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=r"\s+" if separator == " " else separator,
            header=None,
            dtype=texts if is_plain else object,
            na_filter=False,
            skipinitialspace=True,
            low_memory=False,
            **_EXACT_FLOATS,
        )
    except ValueError:
        return None
    columns = [column.to_numpy(None if column.dtype.kind in "if" else object) for _, column in frame.items()]
    kinds = "".join(
        column.dtype.kind for (_, column), is_numeric in zip(frame.items(), numeric, strict=False) if is_numeric
    )
    fits = set(kinds) <= set("i" if commas else "if")  # with decimal commas, 1.234 is 1234
    if is_plain and not (fits and len(columns) <= len(numeric)):
        return _at_once(text, separator, comment, commas, first, typed=False)
    return columns if len(frame) == body.count("\n") + 1 else None


def _is_spelt_plainly(body: bytes, separator: str) -> bool:
    """Whether no cell starts like ``007``, ``+7`` or ``-0``, which an integer would not give back."""
    characters = np.frombuffer(b"\n" + body + b"\n\n\n", np.uint8)
    gaps = np.flatnonzero((characters[:-3] <= ord('"')) | (characters[:-3] == ord(separator)))
    first, second, third = (characters[step:][gaps] for step in (1, 2, 3))
    padded = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    minus_zero = (first == ord("-")) & (second == ord("0")) & (third != ord("."))
    return not (padded | minus_zero | (first == ord("+"))).any()
