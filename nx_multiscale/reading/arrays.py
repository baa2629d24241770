"""The formats that pandas, SciPy or NumPy read whole, as a table or a matrix."""

import io
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import scipy.io
from scipy import sparse

from .content import Content, check_size
from .errors import GraphFileError, not_read
from .matrices import WIDER_THAN_EDGE_LISTS, matrix_records
from .records import Records, numbered
from .separated import table_records
from .table import Columns, Row, Table, read_table
from .vocabulary import says_weight


def read_workbook(content: Content) -> Records:
    return table_records(workbook_table(content, "edge|link"), content)


def read_parquet(content: Content) -> Records:
    return table_records(parquet_table(content), content)


def workbook_table(content: Content, likely_name: str) -> Table:
    engine: Any = "calamine" if find_spec("python_calamine") else None
    options = {"sheet_name": None, "header": None, "dtype": object, "na_filter": False, "engine": engine}
    sheets = _with_pandas(pd.read_excel, content, "python-calamine", **options)
    filled = {name: sheet for name, sheet in sheets.items() if not sheet.empty}
    sheet = content.choose(
        filled, "sheet", lambda name: filled[name].shape[1] > 1, re.compile(likely_name, re.IGNORECASE).search
    )
    return _table(sheet.loc[:, (sheet != "").any().cummax()].to_numpy().tolist(), content)


def parquet_table(content: Content) -> Table:
    frame = _with_pandas(pd.read_parquet, content, "pyarrow")
    check_size(frame.size)
    frame = frame if frame.index.equals(pd.RangeIndex(len(frame))) else frame.reset_index(allow_duplicates=True)

    def at_once(_: Row, typed: bool) -> Columns:
        is_plain = [typed and column.dtype.kind in "if" and not column.hasnans for _, column in frame.items()]
        return [
            one.to_numpy() if plain else _texts(one) for plain, (_, one) in zip(is_plain, frame.items(), strict=True)
        ]

    content.options = replace(content.options, header=True)
    return _table(chain([frame.columns], frame.itertuples(index=False, name=None)), content, at_once)


def read_mat(content: Content) -> Records:
    variables = scipy.io.loadmat(io.BytesIO(content.data), simplify_cells=True, spmatrix=False)
    structs = {name: value for name, value in variables.items() if isinstance(value, dict)}  # as SuiteSparse saves
    fields = {f"{name}.{key}": value for name, struct in structs.items() for key, value in struct.items()}
    return _read_one_of(variables | fields, content)


def read_numpy(content: Content) -> Records:
    arrays = np.load(io.BytesIO(content.data), allow_pickle=False)
    if isinstance(arrays, np.ndarray):
        return _read_one_of({"": arrays}, content)
    if "header" in arrays:
        raise not_read("a saved result rather than a graph", "open it with nx_multiscale.load")
    is_sparse = "format" in arrays and "shape" in arrays
    return _read_one_of({"": sparse.load_npz(io.BytesIO(content.data))} if is_sparse else dict(arrays), content)


def read_matrix_market(content: Content) -> Records:
    data = f"{content.text.strip()}\n".encode()  # SciPy crashes on a last line that ends in a space
    height, width, n_entries, layout, kind, _ = scipy.io.mminfo(io.BytesIO(data))
    names = numbered(height), numbered(width)
    if n_entries > 2 * len(data):
        raise GraphFileError(f"the file is cut off: it declares {n_entries:,} entries")
    # SciPy would drop, without a word, whatever does not fit the declared kind.
    entries = data[re.match(rb"(?:\s*%.*)*\s*.*", data).end() :]  # type: ignore[union-attr]
    if (kind == "integer" and re.search(rb"\.\d*[1-9]", entries)) or (
        kind == "pattern" and len(entries[:999].strip().split(b"\n")[0].split()) > 2
    ):
        raise GraphFileError(
            f"the file declares {kind} entries, but has others; write real for {kind} in its first line"
        )
    matrix = sparse.coo_array(scipy.io.mmread(io.BytesIO(data), spmatrix=False))
    if layout == "coordinate" and matrix.tocsr().nnz < matrix.nnz:
        content.notes.append("repeated entries added up")
    return matrix_records(matrix, content, *names)


def _with_pandas(reader: Callable[..., Any], content: Content, package: str, **options: Any) -> Any:
    try:
        return reader(io.BytesIO(content.data), **options)
    except ImportError as error:
        raise ImportError(
            f"{content.name} needs {package}: pip install {package} (the package's extra 'tables')."
        ) from error
    except Exception as error:  # each of pandas' engines has errors of its own
        raise ValueError(error) from error


def _read_one_of(values: dict[str, Any], content: Content) -> Records:
    """A narrow array may be a list of edges, so it goes the way of a table."""
    arrays = {name: one for name, one in values.items() if getattr(one, "ndim", 0) and one.dtype.kind in "biufc"}
    for stem in [name.removesuffix("indptr") for name in arrays if name.endswith("indptr")]:  # a matrix in its parts
        *parts, shape = (arrays.pop(stem + part) for part in ("data", "indices", "indptr", "shape"))
        arrays[stem.rstrip("_.")] = sparse.csr_array(tuple(parts), tuple(shape))
        arrays[stem.rstrip("_.")].check_format()
    weights = [arrays.pop(name) for name in list(arrays) if says_weight(name) and arrays[name].ndim == 1]
    signs = (lambda name: arrays[name].ndim == 2), (lambda name: len(set(arrays[name].shape)) == 1)
    array, format = content.choose(arrays, "array", *signs), content.options.format
    if array.ndim != 2:
        raise GraphFileError(f"the array has the shape {array.shape}; save one matrix of it, or their mean")
    is_narrow = array.shape[0] != array.shape[1] and min(array.shape) < WIDER_THAN_EDGE_LISTS
    if sparse.issparse(array) or format == "matrix" or not (is_narrow or format):
        return matrix_records(array, content)
    is_edge_index = len(array) == 2 and not format and array.max() > 1  # as PyTorch Geometric's
    rows = np.column_stack([array.T if is_edge_index else array, *weights])
    if not format and ((rows[:, :2] % 1).any() or (content.options.two_mode and array.shape[1] > 2 < len(array))):
        raise GraphFileError(
            f"an array of the shape {array.shape} may not list edges", None, "format", ["matrix", "edges"]
        )
    content.options = replace(content.options, header=False)
    return table_records(_table(rows.tolist(), content), content)


def _table(rows: Iterable[Iterable[Any]], content: Content, at_once: Any = None) -> Table:
    table = read_table(content, (Row.of(line, map(_text, row)) for line, row in enumerate(rows, 1)), at_once)
    content.options = replace(content.options, decimal=content.options.decimal or ".")
    return table


def _text(value: Any) -> str:
    if isinstance(value, str | int):
        return str(value)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if pd.isna(value) is True else str(value)


def _texts(column: pd.Series) -> Any:
    if isinstance(column.dtype, pd.StringDtype):
        return column.to_numpy(object, na_value="")
    return np.array(list(map(_text, column.tolist())), dtype=object)
