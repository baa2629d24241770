"""A caller's table as an array of numbers, with the names of its rows and columns."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse


class Data(NamedTuple):
    values: Any  # a NumPy array of floats, or a CSR matrix of them
    rows: Sequence[Hashable]
    columns: Sequence[Hashable]


def as_data(table: Any) -> Data:
    if hasattr(table, "obsm"):
        raise TypeError("Pass one of the AnnData's matrices, such as adata.obsm['X_pca'] or adata.to_df().")
    if hasattr(table, "iloc") and table.ndim == 2:
        if words := [name for name, kind in table.dtypes.items() if kind.kind not in "biuf"]:
            raise ValueError(f"Column {words[0]!r} holds no numbers; drop it, or make it the index.")
        return Data(table.to_numpy(float, na_value=np.nan), table.index.tolist(), table.columns.tolist())
    is_sparse: bool = sparse.issparse(table)
    values: Any = sparse.csr_matrix(table, copy=True) if is_sparse else np.ma.asarray(table)
    if values.ndim != 2 or values.dtype.kind not in "biufO":
        raise ValueError(f"X must be a table of real numbers, not of shape {values.shape} and type {values.dtype}.")
    values = values if values.dtype == np.float32 else values.astype(float, copy=False)
    if is_sparse:
        values.sum_duplicates()
    else:
        values = np.asarray(np.ma.filled(values, np.nan))
    return Data(values, range(values.shape[0]), range(values.shape[1]))


def as_nodes(names: Sequence[Hashable], kind: str) -> Sequence[Hashable]:
    if len(set(names)) < len(names):
        name, times = Counter(names).most_common(1)[0]
        raise ValueError(f"{times} {kind}s are called {name!r}, but each is a node; give them different names.")
    return names
