"""AnnData objects, as scanpy leaves them: the graph is a matrix in `obsp`, which `weight` may name."""

import sys
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..adapter import Adapter, Details
from ..attributes import columns_of
from ..edges import Edges
from ..labels import Ints
from ..source import Source
from ..types import Weight
from .matrix import MatrixAdapter

KEY = "multiscale"


class AnnDataAdapter(Adapter[Any]):
    description = "an AnnData with its neighbours"
    keeps_details = True

    @staticmethod
    def accepts(graph: object) -> bool:
        return "anndata" in sys.modules and isinstance(graph, sys.modules["anndata"].AnnData)

    def nodes(self) -> list[Hashable]:
        if not self.graph.obs_names.is_unique:
            raise ValueError("Some obs_names repeat, but each is a node. Call adata.obs_names_make_unique() first.")
        return self.graph.obs_names.tolist()

    def edge_attributes(self) -> list[str]:
        return list(self.graph.obsp)

    def node_attributes(self) -> dict[str, list[Any]]:
        return columns_of(self.graph.obs)

    def weight_of(self, neighbors_key: str | None, obsp: str | None) -> str:
        if obsp is not None:
            return obsp
        entry = self.graph.uns.get("neighbors" if neighbors_key is None else neighbors_key)
        if neighbors_key is None:
            return (entry or {}).get("connectivities_key", "connectivities")
        if not isinstance(entry, Mapping) or "connectivities_key" not in entry:
            raise ValueError(
                f"adata.uns has no neighbours under {neighbors_key!r}. "
                f"Run sc.pp.neighbors(adata, key_added={neighbors_key!r}) first."
            )
        return entry["connectivities_key"]

    def edges(self, weight: Weight) -> Edges:
        key = self.weight_of(None, None if weight in ("weight", None) else str(weight))
        if key not in self.graph.obsp:
            others = f", or choose one of {self.edge_attributes()} with obsp=" if self.graph.obsp else ""
            raise ValueError(f"adata.obsp has no graph {key!r}. Run sc.pp.neighbors(adata) first{others}.")
        if key.endswith("distances"):
            raise ValueError(
                f"adata.obsp[{key!r}] holds distances, but a heavier edge must mean a closer tie. "
                f"Use the connectivities, or neighbor_graph(adata.obsp[{key!r}], metric='precomputed')."
            )
        return replace(MatrixAdapter(self.graph.obsp[key]).edges(weight), nodes=self.nodes())

    def places_in(self, source: Source) -> Ints | None:
        """What was scanned without names, such as one of its matrices, has the cells in order."""
        in_order = np.arange(self.graph.n_obs)
        if list(source.names) != in_order.tolist():
            return super().places_in(source)
        # Another graph of the same cells shares some edges with its own; one of cells in another order, hardly any.
        has_graph = self.weight_of(None, None) in self.graph.obsp
        return None if has_graph and not self._bears_out(in_order, source, share=0.1) else in_order

    def set_attribute(self, name: str, values: list[int]) -> None:
        import pandas as pd

        # Text, as scanpy's own clusters are.
        self.graph.obs[name] = pd.Categorical(list(map(str, values)), list(map(str, range(max(values) + 1))))
        self._forget(name)

    def drop_attribute(self, name: str) -> bool:
        if present := name in self.graph.obs:
            del self.graph.obs[name]
            self._forget(name)
        return present

    def _forget(self, name: str) -> None:
        """What scanpy has stored about the column's earlier clusters."""
        for key in {f"{name}_colors", f"dendrogram_{name}"} & self.graph.uns.keys():
            del self.graph.uns[key]

    def set_details(self, places: Ints, details: Details) -> None:
        self.set_attribute(KEY, details.labels[places].tolist())
        self.graph.obs[f"{KEY}_confidence"] = details.confidence[places]
        self.graph.uns[KEY] = details.record


ADAPTER = AnnDataAdapter
