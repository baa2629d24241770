"""Read a graph from a file: its `Content` to `Records`, by way of a table or of items, and those to a `GraphFile`."""

from .errors import GraphFileError, GraphFileWarning
from .graph_file import GraphFile
from .nodes import read_nodes
from .read import read_file, read_graph

__all__ = ["GraphFile", "GraphFileError", "GraphFileWarning", "read_file", "read_graph", "read_nodes"]
