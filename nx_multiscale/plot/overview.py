"""All the views of a result in one figure."""

from matplotlib.figure import Figure

from ..graphs.types import Positions
from ..results.scales import Scales
from .adjacency import plot_adjacency
from .flows import plot_flows
from .graph import plot_graph
from .persistence import plot_persistence
from .scan import plot_scan
from .style import new_figure

_SIZE = 15, 11
_HEADINGS = "a  The network", "b  From coarse to fine", "c  The scan", "d  Where communities last", "e  The matrix"


def plot_overview(scales: Scales, figure: Figure | None = None, *, pos: Positions | None = None) -> Figure:
    """Draw the graph, the flows, the scan, the persistence of communities and the matrix, as panels a to e.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    figure : matplotlib.figure.Figure, optional
        Where to draw; by default a new figure of 15 by 11 inches.
    pos : mapping, array, DataFrame or pair of attributes, optional
        Where to draw the nodes, as for `plot_graph`.

    Returns
    -------
    matplotlib.figure.Figure
        The figure that was drawn on.

    See Also
    --------
    plot_graph, plot_flows, plot_scan, plot_persistence, plot_adjacency

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> figure = nxm.plot_overview(scales)
    """
    figure = figure or new_figure(_SIZE)
    upper, lower = figure.subfigures(2, 1, height_ratios=[1.3, 1], squeeze=False).flat
    graph, flows = upper.subfigures(1, 2, width_ratios=[2, 3], squeeze=False).flat
    scan, persistence, adjacency = lower.subfigures(1, 3, width_ratios=[0.85, 1, 1.1], squeeze=False).flat
    plot_graph(scales, graph.subplots(), pos=pos)
    plot_flows(scales, flows.subplots())
    plot_scan(scales, scan)
    plot_persistence(scales, persistence.subplots())
    plot_adjacency(scales, adjacency.subplots())
    for panel, heading in zip((graph, flows, scan, persistence, adjacency), _HEADINGS, strict=True):
        panel.suptitle(heading, x=0.01, ha="left", fontsize=11, fontweight="bold")
    return figure
