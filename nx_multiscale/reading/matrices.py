"""Read a square matrix as a graph of its rows, and a rectangular one as a graph of its rows and columns."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..graphs.adapters.matrix import MatrixAdapter
from ..graphs.labels import Floats
from ..plumbing.messages import counted
from .content import Content, ReadOptions
from .errors import GraphFileError
from .numbers import is_number, to_numbers
from .records import Records, numbered
from .table import Table
from .vocabulary import is_bookkeeping, named_ends, named_weights, says_total, says_weight

WIDER_THAN_EDGE_LISTS = 6
_NO_VALUE = re.compile(r"|-|x|#?n/?a|nan|[-+]?inf", re.IGNORECASE)


def is_matrix(table: Table, options: ReadOptions) -> bool:
    """Whether a table is a matrix and not an edge list."""
    first, height, width = table.head[0], len(table.lines), table.width
    if options.format or options.columns or width < 3:
        return options.format == "matrix"
    if height == width and sorted(first[1:]) == sorted(_row_names(table)) and not is_number(first[0]):
        return True
    if named_ends(first) or any(map(says_weight, first)):  # which are also nodes, in a matrix of words
        return width > 3 and _is_square_within(table, 1, 0)
    body = [cell for row in table.head[1:] for cell in row[1:20]]
    if not body or table.commented_names or 10 * sum(map(_is_entry, body)) < 9 * len(body):
        return False
    top, left = _margins(table, options)
    block = [row[left:20] for row in table.head[top:]]
    is_binary = all(re.fullmatch(r"(?:[01](?:\.0*)?(?:e\+0+)?)?", cell) for row in block for cell in row)
    if height - top == width - left >= 3:
        is_large = width >= WIDER_THAN_EDGE_LISTS or (top and height - top > 3)
        return bool(is_large or is_binary or _is_square_within(table, top, left))
    names = _row_names(table, top)
    if left and len(set(names)) < len(names):
        return False
    if top and left and not any(map(is_number, names)):
        return is_bookkeeping(first[0]) or is_binary or (width > 3 and not named_weights(first))
    if not all(table.sample(width - 1, top)) or width - left < 3:
        return False
    if width >= WIDER_THAN_EDGE_LISTS:
        return not any(map(all, pairwise(_may_be_nodes(table, place, top) for place in range(left, 4))))
    return is_binary and height > 2


def read_matrix(table: Table, content: Content) -> Records:
    """Read a table of weights, with or without names along its top and its left side."""
    options, (top, left) = content.options, _margins(table, content.options)
    columns = [table.cells(place, top) for place in range(left, table.width)]
    if any(column.dtype == object for column in columns):
        columns = [table.cells(place, top, "") for place in range(left, table.width)]
    block = np.column_stack(columns)
    across = table.head[0][left:] if top else numbered(block.shape[1])
    names = _row_names(table, top) if left else numbered(len(block))
    if (is_square := len(names) == len(across)) and top != left:
        names = across = across if top else names
    for margin in names, across:
        if (twice := Counter(margin).most_common(1)[0])[1] > 1:
            raise GraphFileError(f"the matrix has {twice[1]} nodes named {twice[0]!r}", table.lines[0])
    if set(across) == set(names):
        block, across = block[:, pd.Index(across).get_indexer(pd.Index(names))], names
    elif top and left and options.two_mode is None:
        _check_margins(names, across, block, table.lines[0])
    if block.dtype == object:
        block[block == ""] = "0"
        gaps = [node for node in range(len(block) * is_square) if _NO_VALUE.fullmatch(block[node, node].strip())]
        block[gaps, gaps] = "0"
        _note_diagonal(len(gaps), content)
    numbers = to_numbers(block, options.decimal, table.separator, table.lines[top:])
    for kind, last, values in ("row", names[-1], numbers), ("column", across[-1], numbers.T):
        if says_total(last) and np.allclose(values[-1], values[:-1].sum(axis=0), rtol=0.01):
            raise GraphFileError(f"the {kind} {last!r} is the sum of the others, and no node; remove it")
    matrix = sparse.coo_array(numbers)
    if options.two_mode is False and not is_square and top and left:  # such as a food web, in which not all are eaters
        nodes = pd.Index(dict.fromkeys([*names, *across]))
        ends = matrix.row, nodes.get_indexer(pd.Index(across))[matrix.col]
        matrix, names = sparse.coo_array((matrix.data, ends), (len(nodes), len(nodes))), nodes.tolist()
    return matrix_records(matrix, content, names, across)


def _check_margins(names: list[str], across: list[str], block: Any, line: int) -> None:
    """A square matrix may spell its columns otherwise, and a rectangular one may be a square one that lacks some."""
    if len(names) != len(across):
        choices = [] if all(map(is_number, set(across) & set(names))) else [False, True]
    elif _as_r_spells(across) in (_as_r_spells(names), numbered(len(names))):
        choices = []
    else:
        choices = [False, True] if np.array_equal(block, block.T) else [True, False]
    if choices:
        cause = "the rows and columns of the matrix have different names, so they may be two kinds of node"
        raise GraphFileError(cause, line, "two_mode", choices)


def matrix_records(
    given: Any, content: Content, names: list[str] | None = None, across: list[str] | None = None
) -> Records:
    """The edges of a matrix of numbers, whose rows and columns may have names."""
    options, (height, width) = content.options, given.shape
    names, across = names or numbered(height), across or numbered(width)
    if given.dtype.kind not in "biuf" or (height != width and options.two_mode is False):
        raise GraphFileError(f"an adjacency matrix is square and real, not {height} by {width} and {given.dtype}")
    matrix = sparse.coo_array(given.astype(float))
    if height != width or options.two_mode:
        matrix.eliminate_zeros()
        records, weights = Records(names + across, matrix.row, matrix.col + height), matrix.data
        records.set_modes([0] * height + [1] * width, ("row", "column"))
        if not options.two_mode:
            content.assumptions.append(
                "the matrix is not square, so its rows and columns are taken to be different nodes"
            )
    else:
        matrix.data[gaps := ~np.isfinite(matrix.data) & (matrix.row == matrix.col)] = 0
        _note_diagonal(int(gaps.sum()), content)
        edges = MatrixAdapter(matrix if options.directed else _evened(matrix.tocsr(), content)).edges("weight")
        records, weights = (
            Records(names, edges.sources, edges.targets, directed=edges.directed),
            np.asarray(edges.weights),
        )
        if edges.directed and ((edges.sources <= edges.targets).all() or (edges.sources >= edges.targets).all()):
            records.directed = None
            content.notes.append("only one triangle of the matrix is filled")
    if options.weight not in ("auto", "weight", None):
        raise GraphFileError(f"a matrix has no column of weights {options.weight!r}", None, "weight", ["auto", None])
    if options.weight is not None and (weights != 1).any():
        records.weights, records.weight_origin = weights, "the entries"
    return records


def _note_diagonal(n_gaps: int, content: Content) -> None:
    content.notes += [f"{counted(n_gaps, 'cell')} of the diagonal without a number skipped"] * bool(n_gaps)


def _evened(matrix: sparse.csr_array, content: Content) -> Any:
    """The mean of a matrix and its mirror image, if they differ by no more than the last digit that was saved."""
    gaps, sizes = (matrix - matrix.T).tocoo(), np.abs(matrix.data[matrix.data != 0])
    if not gaps.nnz or not np.isfinite(sizes).all() or (sizes % 1 == 0).all():
        return matrix
    sample = sizes[:: len(sizes) // 10_000 + 1]
    larger = np.maximum(np.abs(matrix[gaps.row, gaps.col]), np.abs(matrix[gaps.col, gaps.row]))
    decimal_place, significant_place = _last_place(sample), _last_place(sample / _leading_place(sample))
    tolerance = np.maximum(decimal_place, significant_place * _leading_place(larger)) * 1.001
    single_precision = 1e-5 * np.maximum(larger, np.median(sample))
    # A last digit that is as large as the entries themselves is no rounding.
    if (np.abs(gaps.data) > np.maximum(np.minimum(tolerance, sizes.max() / 10), single_precision)).any():
        return matrix
    content.notes.append("the matrix is symmetric to the digits that were saved")
    return (matrix + matrix.T) / 2


def _leading_place(sizes: Floats) -> Floats:
    return 10 ** np.floor(np.log10(sizes))


def _last_place(sizes: Floats) -> float:
    return next((10.0**-n for n in range(1, 12) if np.allclose(sizes, sizes.round(n), rtol=1e-13, atol=0)), 0.0)


def _is_entry(cell: str) -> bool:
    return is_number(cell) or bool(_NO_VALUE.fullmatch(cell))


def _is_square_within(table: Table, top: int, left: int) -> bool:
    """Whether these margins leave a square with an empty diagonal, or symmetric in the digits that rounding spares."""
    if len(table.lines) - top != table.width - left:
        return False
    block = [row[left : left + 20] for row in table.head[top : top + 20]]
    diagonal = [row[place] for place, row in enumerate(block[:5])]
    is_hollow = all(re.fullmatch(r"[0.,]*(?:e\+0+)?", cell) or _NO_VALUE.fullmatch(cell) for cell in diagonal)
    return is_hollow or all(cell[:4] == block[j][i][:4] for i, row in enumerate(block) for j, cell in enumerate(row))


def _are_ids(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def _may_be_nodes(table: Table, place: int, top: int) -> bool:
    """Whether a column holds whole numbers, and not mainly the 0s and 1s of a matrix."""
    values = table.values(place, top)
    return values.dtype.kind == "O" or bool((values % 1 == 0).all() and (values > 1).mean() > 0.5)


def _margins(table: Table, options: ReadOptions) -> tuple[int, int]:
    """How many rows at the top, and columns on the left, hold names: 0 or 1 of each."""
    first, excess, side = table.head[0], len(table.lines) - table.width, table.sample(0, 1)
    counts = first in (numbered(len(first)), ["0", *numbered(len(first) - 1)])
    is_label = not _is_entry(first[0]) and excess == 0
    corner = all(first[1:]) and (is_label or (not first[0] and all(map(str.isdecimal, first[1:]))))
    has_words = not all(is_number(cell) or cell in ("", "-", "NA") for cell in first[1:])
    has_ids = (counts and excess != 0) or (_are_ids(first) and _is_square_within(table, 1, 0))
    top = has_words or corner or has_ids if options.header is None else options.header
    has_room = not first[0] or (excess == 0 and len(set(side)) == len(side))
    left = has_room if top else _are_ids(table.sample(0, 0)) and _is_square_within(table, 0, 1)
    return int(top), int(left or not all(is_number(cell) or cell in ("", "-", "NA") for cell in side))


def _row_names(table: Table, top: int = 1) -> list[str]:
    return [str(name).strip() for name in table.cells(0, top, "i")]


def _as_r_spells(names: list[str]) -> list[str]:
    """R turns the column names ``1`` and ``a b`` into ``X1`` and ``a.b``, and makes up ``V1``."""
    return [re.sub(r"\W", ".", name).lower().lstrip("vx") for name in names]
