"""Edges that are arrays already, as those that `read_file` returns are."""

from dataclasses import replace
from typing import Any

from ..adapter import Adapter
from ..edges import Edges
from ..types import Weight


class EdgeArraysAdapter(Adapter[Edges]):
    description = "the result of read_file"

    @staticmethod
    def accepts(graph: object) -> bool:
        return isinstance(graph, Edges)

    def edges(self, weight: Weight) -> Edges:
        weights = None if weight is None else self.graph.weights
        return replace(self.graph, nodes=list(self.graph.nodes), weights=weights)

    def node_attributes(self) -> dict[str, list[Any]]:
        return getattr(self.graph, "node_attributes", {})


ADAPTER = EdgeArraysAdapter
