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
    """Draw the scan, the flows, the adjacency matrix, and the graph coloured by the best scale.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    figure : matplotlib.figure.Figure, optional
        Where to draw; by default a new figure.

    Returns
    -------
    matplotlib.figure.Figure
        The figure that was drawn on.

    See Also
    --------
    plot_scan, plot_flows, plot_adjacency, plot_graph

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> figure = nxm.plot_overview(scales)
    """
    figure = figure or plt.figure(figsize=(12, 10), layout="constrained")
    scan, flows, adjacency, graph = figure.subfigures(2, 2, squeeze=False).flat
    plot_scan(scales, scan)
    plot_flows(scales, flows.subplots())
    plot_adjacency(scales, adjacency.subplots())
    plot_graph(scales, graph.subplots())
    return figure
