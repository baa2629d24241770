"""Square pandas DataFrames: adjacency matrices whose rows and columns name the nodes."""

import sys
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np

from ..edges import Edges
from ..matching import as_text, places_by_name
from ..network import Network
from ..types import Weight
from .matrix import MatrixAdapter


class DataFrameAdapter(MatrixAdapter):
    description = "a square DataFrame"

    @staticmethod
    def accepts(graph: object) -> bool:
        return "pandas" in sys.modules and isinstance(graph, sys.modules["pandas"].DataFrame)

    def nodes(self) -> list[Hashable]:
        return self.graph.index.tolist()

    def edges(self, weight: Weight) -> Edges:
        frame = self.graph.iloc[:, self._columns_of_rows()]
        if words := [name for name, kind in frame.dtypes.items() if kind.kind not in "biuf"]:
            raise TypeError(f"An adjacency matrix must hold real numbers, but column {words[0]!r} does not.")
        precision = np.float32 if (frame.dtypes == np.float32).all() else float
        matrix = frame.to_numpy(precision, copy=True, na_value=np.nan)
        matrix[np.diag_indices(len(matrix))] = np.where(np.isnan(matrix.diagonal()), 0, matrix.diagonal())
        return replace(MatrixAdapter(matrix).edges(weight), nodes=self.nodes())

    def _columns_of_rows(self) -> Any:
        rows, columns = self.graph.index, self.graph.columns
        if len(rows) != len(columns):
            raise ValueError(
                f"A DataFrame of shape {self.graph.shape} is no adjacency matrix. For a row of each point use "
                "neighbor_graph(frame); for a column of each series, correlation_graph(frame); for a row of each edge, "
                "nx.from_pandas_edgelist(frame)."
            )
        if not rows.is_unique:
            raise ValueError(f"Several rows are called {rows[rows.duplicated()][0]!r}; give each node its own name.")
        if (places := places_by_name(as_text(rows.tolist()), as_text(columns.tolist()))) is None:
            odd = next((name for name in rows if name not in columns), None)
            raise ValueError(
                f"An adjacency matrix's rows and columns must name the same nodes, but no column is called {odd!r}. "
                "If they are in the same order, pass frame.set_axis(frame.columns); for data, use neighbor_graph."
            )
        return places

    def with_links(self, links: Network, weight: Weight, *, keep_edge_data: bool) -> Any:
        matrix = MatrixAdapter(np.empty(0)).with_links(links, weight, keep_edge_data=keep_edge_data)
        return type(self.graph)(matrix, self.graph.index, self.graph.index)


ADAPTER = DataFrameAdapter
