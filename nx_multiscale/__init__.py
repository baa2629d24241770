"""Find the communities of a network at every scale that matters.

>>> import networkx as nx, nx_multiscale
>>> [len(scale) for scale in nx.community.multiscale_partitions(nx.connected_caveman_graph(4, 5), seed=0)]
[4]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from _nx_multiscale import __version__

from .algorithms.builders import correlation_graph, neighbor_graph
from .algorithms.classic import surprise, surprise_communities, walktrap_communities
from .algorithms.comparison import compare_partitions
from .algorithms.generators import sales_pardo_graph
from .algorithms.multiscale import multiscale_communities, multiscale_partitions
from .algorithms.overlapping import directed_overlapping_modularity, overlapping_modularity
from .algorithms.robustness import partition_robustness, variation_of_information
from .algorithms.scores import (
    bipartite_modularity,
    partition_score,
    self_loop_modularity,
    signed_modularity,
    stability,
    uniform_modularity,
)
from .algorithms.single_scale import stability_communities
from .algorithms.transforms import add_self_loops, flow_graph
from .backend.registration import register as _register
from .layout.colours import node_colors
from .layout.positions import node_positions
from .quality.kinds.stability import Stability
from .quality.null_model import NullModel
from .quality.resolution import (
    resolution_from_self_loops,
    resolution_from_time,
    self_loops_from_resolution,
    time_from_resolution,
)
from .results.answer import NoScalesWarning
from .results.options import Options
from .results.partition import Partition, Rejected
from .results.robustness import Robustness
from .results.scale import Scale
from .results.scales import Scales, load

if TYPE_CHECKING:
    from .algorithms.clusterer import MultiscaleClustering  # noqa: F401
    from .plot import plot_adjacency, plot_flows, plot_graph, plot_overview, plot_persistence, plot_scan  # noqa: F401
    from .reading import GraphFile, GraphFileError, GraphFileWarning, read_file, read_graph, read_nodes

__all__ = [
    "GraphFile",
    "GraphFileError",
    "GraphFileWarning",
    "NoScalesWarning",
    "NullModel",
    "Options",
    "Partition",
    "Rejected",
    "Robustness",
    "Scale",
    "Scales",
    "Stability",
    "__version__",
    "add_self_loops",
    "bipartite_modularity",
    "compare_partitions",
    "correlation_graph",
    "directed_overlapping_modularity",
    "flow_graph",
    "load",
    "multiscale_communities",
    "multiscale_partitions",
    "neighbor_graph",
    "node_colors",
    "node_positions",
    "overlapping_modularity",
    "partition_robustness",
    "partition_score",
    "read_file",
    "read_graph",
    "read_nodes",
    "resolution_from_self_loops",
    "resolution_from_time",
    "sales_pardo_graph",
    "self_loop_modularity",
    "self_loops_from_resolution",
    "signed_modularity",
    "stability",
    "stability_communities",
    "surprise",
    "surprise_communities",
    "time_from_resolution",
    "uniform_modularity",
    "variation_of_information",
    "walktrap_communities",
]

# Imported on first use, as pandas is slow to load and Matplotlib and scikit-learn are optional.
_LAZY = {
    ".algorithms.clusterer": ["MultiscaleClustering"],
    ".reading": ["GraphFile", "GraphFileError", "GraphFileWarning", "read_file", "read_graph", "read_nodes"],
    ".plot": ["plot_adjacency", "plot_flows", "plot_graph", "plot_overview", "plot_persistence", "plot_scan"],
}


def __getattr__(name: str) -> Any:
    for module, names in _LAZY.items():
        if name in names:
            return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})  # without what needs an extra, or `help` would fail where that is absent


_register(globals())
