"""The scan: the number of communities and the robustness curves against resolution."""

from __future__ import annotations

from typing import cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.patches import Patch
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from ..quality.resolution import time_from_resolution
from ..results.scales import Scales
from .style import FUZZY, ROBUST, name_of, say

_MEASURES = {"network": ("#1f77b4", "-"), "algorithm": ("#d62728", "--"), "quality": ("#555555", ":")}
_WHY_EMPTY = {"chance": "no partition beats chance", "continuum": "a continuum: no cut stands out"}


def plot_scan(scales: Scales, figure: Figure | SubFigure | None = None) -> Figure:
    """Draw the number of communities and the three robustness curves, with the reported scales marked.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    figure : matplotlib Figure or SubFigure, optional
        Where to draw; by default a new figure.

    Returns
    -------
    matplotlib.figure.Figure
        The figure that was drawn on.

    See Also
    --------
    Robustness : What the curves measure.
    plot_overview : All four views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> figure = nxm.plot_scan(scales)
    """
    figure = figure or plt.figure(figsize=(7.5, 5.2), layout="constrained")
    curves, whole_figure = scales.robustness, cast(Figure, figure.figure)
    if not len(curves.resolution):
        say(figure.subplots(), "No edges, so nothing was scanned")
        return whole_figure
    counts, measures = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    intervals = [one.interval for one in scales.envelope if one.interval]
    edges = [low for low, _ in intervals] + [intervals[-1][1]]
    low, high = float(curves.resolution.min()), float(curves.resolution.max())
    if 0 < edges[1] < np.inf:  # skip most of the stretch in which the graph is whole
        low = max(low, edges[1] / 4)
    low, high = low / 1.1, high * 1.1
    heights = [max(one.n_counted, 1) for one in scales.envelope]
    counts.stairs(heights, np.clip(edges, low, high), baseline=None, color="black", linewidth=1.3)
    counts.set(xscale="log", yscale="log", xlim=(low, high), ylabel="communities")
    counts.set_ylim(0.8, 1.6 * max(heights))
    for name, (colour, line) in _MEASURES.items():
        measures.plot(curves.resolution, getattr(curves, name), line, color=colour, label=name, linewidth=1.3)
    measures.set(xlabel="resolution γ", ylabel="variation of information")
    measures.set_ylim(bottom=-0.01)
    measures.legend(loc="upper center", bbox_to_anchor=(0.5, -0.28), frameon=False, ncols=3)
    with np.errstate(divide="ignore"):
        top = counts.secondary_xaxis("top", functions=(_inverse, _inverse), xlabel="Markov time t = 1/γ")
    for axis in (counts.yaxis, measures.xaxis, top.xaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:g}"))
        if axis is counts.yaxis or high > 10 * low:
            axis.set_minor_formatter(NullFormatter())
    _mark(scales, counts, measures)
    return whole_figure


def _inverse(values: np.ndarray) -> np.ndarray:
    return time_from_resolution(np.maximum(values, 1e-300))


def _mark(scales: Scales, counts: Axes, measures: Axes) -> None:
    low, high = counts.get_xlim()
    for scale in scales:
        colour = ROBUST if scale.robust else FUZZY
        if scale.interval:
            for ax in (counts, measures):
                ax.axvspan(*np.clip(scale.interval, low, high), color=colour, alpha=0.18, linewidth=0)
        point = scale.resolution, scale.n_counted
        counts.plot(*point, "o" if scale.interval else "D", color=colour)
        label = name_of(scale) + ("" if scale.interval else " mixed")
        counts.annotate(label, point, (-3, 6), textcoords="offset points", ha="right", color=colour, weight="bold")
    grades = {"robust scale": (True, ROBUST), "fuzzy scale": (False, FUZZY)}
    shown = [
        Patch(color=c, alpha=0.4, label=name)
        for name, (grade, c) in grades.items()
        if any(s.robust == grade for s in scales)
    ]
    counts.legend(handles=shown, title=_WHY_EMPTY.get(scales.outcome), loc="upper left", frameon=False)
