"""Read a long list of numbered nodes without making a string of every cell, which takes most of the time."""

from __future__ import annotations

import io
from dataclasses import replace

import numpy as np
import pandas as pd

from .edge_list import layout_of, read_edge_list
from .errors import GraphFileError
from .matrices import is_matrix
from .records import ReadOptions, Records
from .table import SAMPLE_ROWS, read_table

_HEAD_SIZE = 1 << 16


def read_numbered_list(text: str, options: ReadOptions) -> Records | None:
    """What `read_edge_list` would give, or None if any row needs its closer look."""
    if (cut := text.find("\n", _HEAD_SIZE)) < 0 or options.format == "matrix":
        return None
    try:
        table = read_table(text[:cut], options)
        if len(table.lines) < SAMPLE_ROWS or is_matrix(table, options):
            return None
        head, layout = read_edge_list(table, options), layout_of(table, options)
    except GraphFileError:
        return None
    if not all(map(str.isdigit, head.nodes)) or isinstance(head.directed, np.ndarray):
        return None
    ends = layout.ends(options)
    weight = layout.weight(ends, options)
    typed_weights = "" if weight is None else "".join(table.columns[weight][layout.start :])
    decimal = options.decimal or ("," if "," in typed_weights else ".")
    body = text.split("\n", table.line(layout.start) - 1)[-1].encode()
    if not _is_spelt_plainly(body, table.separator):
        return None
    try:
        frame = pd.read_csv(
            io.BytesIO(body),
            sep=r"\s+" if table.separator == " " else table.separator,
            header=None,
            decimal=decimal,
            na_filter=False,
            low_memory=False,
        )
    except ValueError:
        return None
    kinds = [dtype.kind for dtype in frame.dtypes]
    if len(kinds) != len(table.columns) or set(kinds) - set("if") or any(kinds[end] != "i" for end in ends):
        return None
    if weight is not None and head.weights is not None:
        weights = frame[weight].to_numpy(float)
        mark_is_open = table.separator == ";" and kinds[weight] == "f" and decimal not in typed_weights
        agrees = np.allclose(weights[: len(head.weights)], head.weights, rtol=1e-12, atol=0)
        if mark_is_open or not agrees or not np.isfinite(weights).all():
            return None
        head = replace(head, weights=weights)
    codes, numbers = pd.factorize(frame[list(ends)].to_numpy().ravel())
    return replace(head, nodes=list(map(str, numbers.tolist())), sources=codes[0::2], targets=codes[1::2])


def _is_spelt_plainly(body: bytes, separator: str) -> bool:
    """Whether no cell starts like ``007``, ``+7`` or ``-0``, which an integer would not give back."""
    characters = np.frombuffer(b"\n" + body + b"\n\n\n", np.uint8)
    gaps = np.flatnonzero((characters[:-3] <= ord('"')) | (characters[:-3] == separator.encode()[-1]))
    first, second, third = (characters[step:][gaps] for step in (1, 2, 3))
    padded = (first == ord("0")) & (second >= ord("0")) & (second <= ord("9"))
    minus_zero = (first == ord("-")) & (second == ord("0")) & (third != ord("."))
    return not (padded | minus_zero | (first == ord("+"))).any()
