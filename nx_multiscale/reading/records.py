"""What the reader of each format gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Floats, Ints
from .errors import GraphFileError

Attributes = dict[str, list[Any]]  # for each name, a value or None for each node or edge

MAX_DECLARED_NODES = 10_000_000


@dataclass
class Records:
    """A file's edges as they are listed, repeats and all."""

    nodes: list[str]
    sources: Ints
    targets: Ints
    weights: Floats | None = None
    weight_origin: str | None = None
    directed: bool | NDArray[np.bool_] | None = None  # as declared, for all edges or for each
    said_directed: bool = False  # by a comment, which SNAP also puts above symmetric lists
    node_attributes: Attributes = field(default_factory=dict)
    edge_attributes: dict[str, NDArray[Any]] = field(default_factory=dict)

    def set_modes(self, modes: list[int], kinds: Sequence[str]) -> None:
        """Mark each node as of the first or second kind, which also starts its name if both kinds share any."""
        if len(set(self.nodes)) < len(self.nodes):
            self.nodes = [f"{kinds[mode]} {name}" for mode, name in zip(modes, self.nodes, strict=True)]
        self.node_attributes["bipartite"] = modes


def numbered(n_nodes: int) -> list[str]:
    """Names for nodes that have none: their places, from 1."""
    if n_nodes > MAX_DECLARED_NODES:  # or a few bytes could ask for all the memory
        raise GraphFileError(f"the file declares {n_nodes:,} nodes; the limit is {MAX_DECLARED_NODES:,}")
    return list(map(str, range(1, n_nodes + 1)))
