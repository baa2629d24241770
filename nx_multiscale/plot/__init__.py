"""Pictures of a result. They need Matplotlib, which the extra `plot` installs."""

from importlib.util import find_spec

if find_spec("matplotlib") is None:
    raise ImportError("Plots need Matplotlib: pip install matplotlib (the package's extra 'plot').")

from .adjacency import plot_adjacency
from .flows import plot_flows
from .graph import plot_graph
from .overview import plot_overview
from .persistence import plot_persistence
from .scan import plot_scan

__all__ = ["plot_adjacency", "plot_flows", "plot_graph", "plot_overview", "plot_persistence", "plot_scan"]
