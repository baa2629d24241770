"""What goes into the reader of each format, and what comes out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from _nx_multiscale.choices import FileFormat

from ..graphs.labels import Floats, Ints
from .errors import GraphFileError

Column = str | int  # a name, or a place counted from 1
Attributes = dict[str, list[Any]]  # for each name, a value or None for each node or edge

MAX_DECLARED_NODES = 10_000_000


@dataclass(frozen=True)
class ReadOptions:
    """The caller's answers to what a file may leave open; see `read_graph`."""

    weight: Column | None = "auto"
    columns: Sequence[Column] | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    comments: bool | None = None
    format: FileFormat | None = None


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
    notes: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)


def check_declared_nodes(n_nodes: int) -> None:
    """Refuse a count that would let a few bytes ask for all the memory."""
    if n_nodes > MAX_DECLARED_NODES:
        raise GraphFileError(f"the file declares {n_nodes:,} nodes; the limit is {MAX_DECLARED_NODES:,}")


def numbered(n_nodes: int) -> list[str]:
    """Names for nodes that have none: their places, from 1."""
    return list(map(str, range(1, n_nodes + 1)))
