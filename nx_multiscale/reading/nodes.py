"""Read a table with one node in each row."""

import os
import re
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..graphs import node_table
from ..graphs.attributes import attributes_of
from ..graphs.ingest import adapted
from ..graphs.node_table import Namings
from ..graphs.source import Source
from ..graphs.types import GraphLike
from .content import Column, Content, ReadOptions
from .errors import GraphFileError, GraphFileWarning
from .formats import read_any_table
from .numbers import is_number, to_numbers
from .read import opened
from .separated import COMMENT, MARKED
from .table import Table
from .vocabulary import MISSING, SPREADSHEET_ERROR, named_ends, place_of

_CODE = re.compile(r"0\d+|\d{16,}")  # digits that a number would not give back


def read_nodes(
    path: str | os.PathLike[str],
    G: GraphLike,
    *,
    id: Column | None = None,
    header: bool | None = None,
    part: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a table of a graph's nodes and their attributes, from text, Excel or Parquet.

    Parameters
    ----------
    path : str or path-like
        The file, with a row for each node in any order. It may be packed, as for `read_graph`.
    G : graph
        The graph whose nodes they are, of any kind.
    id : str or int, optional
        The name or number (from 1) of the column that holds the nodes. By default, the one that matches them.
    header : bool, optional
        Whether the first row holds the names of the columns. By default it does unless it is a node's.
    part, separator, encoding : str, optional
        As for `read_graph`.

    Returns
    -------
    pandas.DataFrame
        A row for each node of `G`, in its order, ready for `Scales.with_attributes`. The index holds the nodes, or an
        igraph graph's names, and is called after the file's column of ids.

    Raises
    ------
    GraphFileError
        A `ValueError`: the file is broken, names no node, or has rows that disagree about one.
    OSError
        The file cannot be opened.

    Warns
    -----
    GraphFileWarning
        Some ids match no node, some nodes have no row, or the reader assumed something.

    Examples
    --------
    >>> import pathlib, tempfile, networkx as nx, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "people.csv")).write_text("Age;Id\\n41;Q\\n63;M\\n")
    ...     nxm.read_nodes(path, nx.Graph([("M", "Q")]))["Age"].to_dict()
    {'M': 63, 'Q': 41}
    """
    adapter = adapted(G)
    source: Source = replace(adapter.read(None), attributes=attributes_of(adapter.node_attributes()))
    content = Content(ReadOptions(header=header, part=part, separator=separator, encoding=encoding))
    has_hashtags = any(str(name).startswith(("#", "%")) for name in source.names)
    with opened(path, content):
        table = read_any_table(content, COMMENT if has_hashtags else MARKED)
        title, rows = _rows(table, content, id, Namings(source))
    if said := [*content.assumptions, *filter(None, [rows.mismatch()])]:
        warnings.warn(f"{os.fspath(path)}: {'; '.join(said)}.", GraphFileWarning, stacklevel=2)
    return pd.DataFrame(rows.columns, pd.Index(list(source.keys), name=title, tupleize_cols=False))


def _rows(table: Table, content: Content, wanted: Column | None, namings: Namings) -> tuple[str, node_table.Rows]:
    """With the name of the column of ids."""
    first = table.head[0]
    if named_ends(first) and wanted is None:
        cause = "the table lists edges; read the one that lists their nodes, or name its column of ids"
        raise GraphFileError(cause, table.lines[0], "id", ["COLUMN"])
    columns = {place: [cell.strip() for cell in table.cells(place, 0, "")] for place in range(table.width)}
    id_place = _id_place(first, columns, wanted, namings)
    header = content.options.header
    if header is None:
        header = _has_header(columns, id_place, namings)
    if header and id_place == 0 and not first[-1] and not node_table.says_id(first[0]) and all(table.sample(-1, 1)):
        first = ["", *first[:-1]]  # as R's write.table saves it
        content.assumptions.append("the header is one cell short, and taken to leave out the column of ids")
    names = _names(first if header else _commented_names(table), table.width)
    ids = columns.pop(id_place)[header:]
    values = {names[place]: _typed(cells[header:], table.separator) for place, cells in columns.items() if any(cells)}
    try:
        return names[id_place], node_table.in_node_order(ids, values, namings)
    except ValueError as error:
        raise GraphFileError(str(error)) from None


def _id_place(first: list[str], columns: dict[int, list[str]], wanted: Column | None, namings: Namings) -> int:
    if wanted is None:
        place = _likeliest(first, columns, namings)
    else:
        place = place_of(first, str(wanted))
        place = int(wanted) - 1 if place is None and str(wanted).isdecimal() else place
        if place not in columns:
            raise GraphFileError(f"there is no column {wanted!r}", None, "id", first[:8])
    if place is None or (namings.places_of(columns[place]) < 0).all():
        some = ", ".join(map(repr, namings.names[:3]))
        where = "no column holds" if wanted is None else f"column {wanted!r} holds none of"
        raise GraphFileError(f"{where} the graph's nodes, such as {some}; spell the ids as the graph does")
    return place


def _likeliest(first: list[str], columns: dict[int, list[str]], namings: Namings) -> int | None:
    choices = node_table.candidates(first, list(columns.values()))
    try:
        return node_table.choose_ids(choices, namings)
    except node_table.Ambiguous as error:
        # pandas and R write the numbers of the rows as a column without a name.
        likely = [place for place in error.args[0] if first[place]]
        if len(likely) > 1:
            keys = [place + 1 if is_number(first[place]) else first[place] for place in likely]
            raise GraphFileError("several columns may hold the nodes", None, "id", keys) from None
        return next(iter(likely), None)


def _has_header(columns: dict[int, list[str]], place: int, namings: Namings) -> bool:
    """A first row whose id is no node may still be data, if its other cells look like those below them."""
    (id, *_), others = columns[place], [cells for other, cells in columns.items() if other != place and cells[0]]
    if namings.places_of([id])[0] >= 0:
        return False
    return node_table.says_id(id) or not all(is_number(cells[0]) or cells.count(cells[0]) > 1 for cells in others)


def _commented_names(table: Table) -> list[str]:
    names = table.preamble[-1].split(table.separator.strip(" ") or None) if table.preamble else []
    return [name.strip(' "') for name in names] if len(names) == table.width else []


def _names(given: list[str], width: int) -> list[str]:
    names = [(given and given[place]) or f"column {place + 1}" for place in range(width)]
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} (column {place})" for place, name in enumerate(names, 1)]


def _typed(cells: list[str], separator: str) -> list[Any]:
    """Numbers if all are. NA marks a gap, except among other such codes, where it is Namibia or North America."""
    distinct = [cell for cell in dict.fromkeys(cells) if cell and not SPREADSHEET_ERROR.fullmatch(cell)]
    filled = [cell for cell in distinct if cell not in MISSING or cell == "-"]
    are_codes = 2 * sum(len(cell) == 2 and cell.isalpha() and cell.isupper() for cell in filled) > len(filled)
    value: dict[str, Any] = {cell: cell for cell in filled + ["NA"] * are_codes}
    filled = [cell for cell in filled if cell != "-"]  # a gap among numbers, but beside "+" a value
    if filled and all(is_number(cell) and not _CODE.fullmatch(cell) for cell in filled):
        with suppress(GraphFileError):  # what may be read in two ways stays text
            numbers = to_numbers(np.array(filled, object), None, separator, range(len(filled)))
            is_whole = (numbers == numbers.round()).all() and abs(numbers).max(initial=0) < 2**53
            value = dict(zip(filled, numbers.astype(int if is_whole else float).tolist(), strict=True))
    return list(map(value.get, cells))
