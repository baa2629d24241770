"""Read a square matrix as a graph of its rows, and a rectangular one as a graph of its rows and columns."""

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
from .vocabulary import is_bookkeeping, is_id, named_ends, named_weights, says_effort, says_total, says_weight

WIDER_THAN_EDGE_LISTS = 6
_NO_VALUE = re.compile(r"|-|x|#?n/?a|nan|[-+]?inf", re.IGNORECASE)


def is_matrix(table: Table, options: ReadOptions) -> bool:
    """Whether a table is a matrix and not an edge list."""
    first, height, width = table.head[0], len(table.lines), table.width
    if options.format or options.columns or options.weight not in ("auto", "weight", None) or width < 3:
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
        is_wide = width >= WIDER_THAN_EDGE_LISTS and not (named_weights(first) or is_id(first[1]))
        return is_bookkeeping(first[0]) or is_binary or is_wide
    if not all(table.sample(width - 1, top)) or width - left < 3:
        return False
    if width >= WIDER_THAN_EDGE_LISTS:
        return not any(map(all, pairwise(_may_be_nodes(table, place, top) for place in range(not first[0], 4))))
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
    if block.dtype == object:
        block[block == ""] = "0"
        own = pd.Index(across).get_indexer(pd.Index(names)) if set(names) == set(across) else np.arange(len(names))
        gaps = [row for row in range(len(names) * is_square) if _NO_VALUE.fullmatch(block[row, own[row]].strip())]
        block[gaps, own[gaps]] = "0"
        _note_diagonal(len(gaps), content)
    frame = pd.DataFrame(to_numbers(block, options.decimal, table.separator, table.lines[top:]), names, across)
    frame = _without_sums(_without_sums(frame, "row", content).T, "column", content).T
    if top and left and not options.two_mode:
        frame = _aligned(frame, options.two_mode, table.lines[0])
    return matrix_records(sparse.coo_array(frame.to_numpy()), content, frame.index.tolist(), frame.columns.tolist())


def _without_sums(frame: pd.DataFrame, kind: str, content: Content) -> pd.DataFrame:
    """Without a last row that is the sum of the others, or one that says how much was sampled."""
    values, skipped = frame.to_numpy(), list(filter(says_effort, frame.index))
    is_no_accident = says_total(frame.index[-1]) or (len(values) > 3 and (values[-1] > values[:-1].max(0)).sum() > 2)
    if is_no_accident and np.allclose(values[-1], values[:-1].sum(axis=0), rtol=0.01):
        skipped.append(frame.index[-1])
    content.assumptions += [f"the {kind} {name!r} taken for totals, and skipped" for name in skipped]
    return frame.drop(skipped) if skipped else frame


def _aligned(frame: pd.DataFrame, two_mode: bool | None, line: int) -> pd.DataFrame:
    """With the same nodes along both margins, if they are one kind. Either may lack some, or spell them otherwise."""
    names, across, values = frame.index.tolist(), frame.columns.tolist(), frame.to_numpy()
    shared, is_square = set(names) & set(across), len(names) == len(across)
    if len(shared) == len(names) == len(across):
        return frame[names]
    if is_square and _as_r_spells(across) in (_as_r_spells(names), numbered(len(names))):
        return frame.set_axis(names, axis=1)
    is_symmetric = is_square and np.array_equal(values, values.T)
    if two_mode is None:
        if not is_square and all(map(is_number, shared)):
            return frame
        cause = "the rows and columns of the matrix have different names, so they may be two kinds of node"
        raise GraphFileError(cause, line, "two_mode", [False, True] if shared or is_symmetric else [True, False])
    if is_symmetric or (is_square and not shared):
        return frame.set_axis(names, axis=1)
    # As in a food web, in which not all are eaters; in this order a triangle without its diagonal stays one.
    nodes = list(dict.fromkeys([*across, *names] if names[0] in across[1:] else [*names, *across]))
    return frame.reindex(index=nodes, columns=nodes, fill_value=0)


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
    beyond = np.abs(gaps.data) > single_precision
    # A last digit that is as large as the entry itself is a one-way edge, unless it is a rare one.
    n_one_way = (beyond & (np.abs(gaps.data) > larger / 10)).sum()
    if (beyond & (np.abs(gaps.data) > tolerance)).any() or n_one_way > len(sizes) / 1000:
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
    is_label = not _is_entry(first[0]) and (excess == 0 or all(map(is_number, side)))
    corner = all(first[1:]) and (is_label or (not first[0] and all(map(str.isdecimal, first[1:]))))
    has_words = not all(is_number(cell) or cell in ("", "-", "NA") for cell in first[1:])
    has_ids = (counts and excess != 0) or (_are_ids(first) and _is_square_within(table, 1, 0))
    top = has_words or corner or has_ids if options.header is None else options.header
    has_room = not first[0] or (excess == 0 and len(set(side)) == len(side))
    beside = table.sample(1, 1)
    has_room |= excess != 1 and len(side) > 5 and _are_ids(side) and not _are_ids(beside)
    left = has_room if top else _are_ids(table.sample(0, 0)) and _is_square_within(table, 0, 1)
    return int(top), int(left or not all(is_number(cell) or cell in ("", "-", "NA") for cell in side))


def _row_names(table: Table, top: int = 1) -> list[str]:
    return [str(name).strip() for name in table.cells(0, top, "i")]


def _as_r_spells(names: list[str]) -> list[str]:
    """R turns the column names ``1`` and ``a b`` into ``X1`` and ``a.b``, and makes up ``V1``."""
    return [re.sub(r"\W", ".", name).lower().lstrip("vx") for name in names]
