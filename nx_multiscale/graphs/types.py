"""The types of what callers pass in and get back."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import igraph as ig
import networkx as nx
from numpy.typing import NDArray
from scipy import sparse

from .edges import Edges

type Matrix = sparse.sparray | sparse.spmatrix | NDArray[Any]


class Labelled(Protocol):
    """A DataFrame or an AnnData, named by what they share so that neither package need be imported."""

    @property
    def shape(self) -> tuple[int, int]: ...


type GraphLike = nx.Graph | ig.Graph | Matrix | Edges | Labelled

# The name of an edge attribute, or None for no weights. igraph's graphs also take the weights in edge order.
type Weight = Hashable | Sequence[float] | NDArray[Any]

# Sets of nodes, a mapping from node to label, labels in node order, or igraph's own type.
type PartitionLike = Iterable[Iterable[Hashable]] | Mapping[Any, Hashable] | Iterable[Hashable] | ig.VertexClustering

type Communities = list[set[Hashable]] | ig.VertexClustering

# Coordinates by node, or in node order, or the names of the two attributes that hold them.
type Positions = Mapping[Any, Any] | Labelled | NDArray[Any] | Sequence[Any] | ig.Layout
