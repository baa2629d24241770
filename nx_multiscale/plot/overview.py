"""All four views of a result in one figure."""

from __future__ import annotations

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from ..results.scales import Scales
from .adjacency import plot_adjacency
from .flows import plot_flows
from .graph import plot_graph
from .scan import plot_scan


def plot_overview(scales: Scales, figure: Figure | None = None) -> Figure:
    """Draw the scan, the flows, the adjacency matrix, and the graph coloured by the best scale."""
    figure = figure or plt.figure(figsize=(12, 10), layout="constrained")
    scan, flows, adjacency, graph = figure.subfigures(2, 2, squeeze=False).flat
    plot_scan(scales, scan)
    plot_flows(scales, flows.subplots())
    plot_adjacency(scales, adjacency.subplots())
    plot_graph(scales, graph.subplots())
    return figure
