"""Read adjacency matrices, from tables and from Matrix Market files."""

from __future__ import annotations

import io
import re
from collections import Counter
from typing import Any

import numpy as np
import scipy.io
from scipy import sparse

from ..graphs.adapters.matrix import MatrixAdapter
from .errors import GraphFileError
from .numbers import is_number
from .records import ReadOptions, Records, check_declared_nodes, numbered
from .table import Table
from .vocabulary import named_ends, says_weight

_WIDER_THAN_EDGE_LISTS = 6


def is_matrix(table: Table, options: ReadOptions) -> bool:
    """Whether a table is an adjacency matrix and not an edge list."""
    first, height, width = table.row(0), len(table.lines), len(table.columns)
    if options.columns or width < 3 or named_ends(first) or any(map(says_weight, first)):
        return False
    if height == width and sorted(first[1:]) == sorted(_row_names(table)) and not is_number(first[0]):
        return True
    body = [cell for place in range(1, min(width, 20)) for cell in table.sample(place, 1)]
    if width >= _WIDER_THAN_EDGE_LISTS:
        return 10 * sum(not cell or is_number(cell) for cell in body) >= 9 * len(body) > 0 and (
            all(table.sample(width - 1)) or height in (width, width + 1)
        )
    top, left = _margins(table, options)
    if height - top != width - left or height - top < 3 or not all(map(is_number, filter(None, body))):
        return False
    if top and height - top > 3:
        return True
    block = np.column_stack(table.columns)[top:, left:]
    zeros = [re.fullmatch(r"[0.,]*(?:e\+0+)?", cell) for cell in block.diagonal()]
    return all(zeros) or set(block.flat) <= {"0", "1"} or bool((block == block.T).all())


def read_matrix(table: Table, options: ReadOptions) -> Records:
    """Read a square table of weights, with or without names along its top and its left side."""
    top, left = _margins(table, options)
    block = np.column_stack(table.columns)[top:, left:]
    if block.shape[0] != block.shape[1]:
        cause = f"a matrix of {block.shape[0]} rows and {block.shape[1]} columns is not square"
        raise GraphFileError(f"{cause}; if each row is an edge, name its ends", table.line(0), "columns", [(1, 2)])
    across = table.row(0)[left:] if top else numbered(len(block))
    names = _row_names(table, top) if left else across
    if (twice := Counter(names).most_common(1)[0])[1] > 1:
        raise GraphFileError(f"the matrix has {twice[1]} nodes named {twice[0]!r}", table.line(0))
    block[block == ""] = "0"
    for node in np.flatnonzero(np.isin(block.diagonal(), ["NA", "-", "x", "X"])):
        block[node, node] = "0"
    matrix = table.numbers(block, top)
    if top and set(across) == set(names):
        place = {name: place for place, name in enumerate(across)}
        matrix = matrix[:, [place[name] for name in names]]
    elif top and _as_r_spells(across) not in (_as_r_spells(names), numbered(len(names))):
        cause = "the rows and columns of the matrix have different names; save it as an edge list"
        raise GraphFileError(cause, table.line(0))
    records = _records(names, sparse.csr_array(matrix), options)
    records.assumptions += table.assumptions
    return records


def read_matrix_market(text: str, options: ReadOptions) -> Records:
    """Read a Matrix Market file, whose nodes are its indices."""
    data = ("%%" + text.strip().lstrip("%") + "\n").encode()  # Network Repository writes one %
    rows, columns, entries, _, kind, _ = scipy.io.mminfo(io.BytesIO(data))
    check_declared_nodes(rows)
    if rows != columns or kind == "complex":
        raise GraphFileError(f"an adjacency matrix is square and real, not {rows} by {columns} and {kind}")
    if entries > 2 * len(data):
        raise GraphFileError(f"the file is cut off: it declares {entries:,} entries")
    listed = sparse.coo_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    matrix = listed.tocsr()
    records = _records(numbered(rows), matrix, options)
    if matrix.nnz < listed.nnz:
        records.notes.append("repeated entries added up")
    return records


def _records(names: list[str], matrix: Any, options: ReadOptions) -> Records:
    edges = MatrixAdapter(matrix).edges("weight")
    records = Records(names, edges.sources, edges.targets, directed=edges.directed)
    if edges.directed and ((edges.sources <= edges.targets).all() or (edges.sources >= edges.targets).all()):
        records.directed = None
        records.notes.append("only one triangle of the matrix is filled")
    if options.weight is not None and ((weights := np.asarray(edges.weights)) != 1).any():
        records.weights, records.weight_origin = weights, "the entries"
    return records


def _margins(table: Table, options: ReadOptions) -> tuple[int, int]:
    """How many rows at the top, and columns on the left, hold names: 0 or 1 of each."""
    first, excess = table.row(0), len(table.lines) - len(table.columns)
    has_words = not all(map(is_number, filter(None, first[1:])))
    counts = first in (numbered(len(first)), ["0", *numbered(len(first) - 1)])
    corner = not is_number(first[0]) and excess == 0 and all(first[1:])
    top = has_words or corner or (counts and excess == 1) if options.header is None else options.header
    return int(top), int((top and excess == 0) or not all(map(is_number, filter(None, table.sample(0, 1)))))


def _row_names(table: Table, top: int = 1) -> list[str]:
    return [name.strip() for name in table.columns[0][top:]]


def _as_r_spells(names: list[str]) -> list[str]:
    """R turns the column names ``1`` and ``a b`` into ``X1`` and ``a.b``, and makes up ``V1``."""
    return [re.sub(r"\W", ".", name).lower().lstrip("vx") for name in names]
