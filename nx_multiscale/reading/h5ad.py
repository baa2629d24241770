"""Read the neighbour graph of an AnnData file, with its cells' annotations as node attributes."""

from pathlib import Path

import numpy as np

from ..graphs.ingest import adapted
from .content import Content
from .errors import GraphFileError
from .records import Records


def read_h5ad(path: Path, content: Content) -> Records:
    try:
        import anndata
    except ImportError as error:
        raise ImportError(f"{path.name} needs anndata: pip install anndata.") from error

    cells = anndata.read_h5ad(path, backed="r")  # which leaves the counts on disk
    cells.file.close()
    adapter = adapted(cells)
    usual = adapter.weight_of(None, None)
    graphs = {name: name for name in cells.obsp if not name.endswith("distances")}
    key = content.choose(graphs or {usual: usual}, "graph", lambda name: name == usual)
    if content.options.weight not in ("auto", "weight", None):
        raise GraphFileError("an AnnData has graphs, and no columns of weights", None, "part", list(cells.obsp))
    try:
        edges = adapter.edges(key)
    except ValueError as error:
        raise GraphFileError(str(error).removesuffix(".")) from None
    records = Records(list(map(str, edges.nodes)), edges.sources, edges.targets, directed=edges.directed)
    if content.options.weight is not None:
        records.weights, records.weight_origin = np.asarray(edges.weights), f"obsp[{key!r}]"
    records.node_attributes = dict(adapter.node_attributes())
    return records
