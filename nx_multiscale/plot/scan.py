"""The scan: the number of communities and the robustness curves against resolution."""

from typing import cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..layout.resolutions import steps
from ..layout.shown import GRADE_COLOURS
from ..quality.resolution import time_from_resolution
from ..results.scales import Scales
from ..results.summary import grade
from .style import SMALL, legend_below, new_figure, plain_ticks, resolution_axis, say

_MEASURES = {"network": "-", "algorithm": "--", "quality": ":"}  # in grey, as colours stand for communities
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
    plot_overview : All the views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> figure = nxm.plot_scan(scales)
    """
    figure = figure or new_figure((7.5, 5.2))
    curves, envelope, whole_figure = scales.robustness, steps(scales), cast(Figure, figure.figure)
    if envelope is None:
        say(figure.subplots(), "No edges, so nothing was scanned")
        return whole_figure
    counts, measures = figure.subplots(2, sharex=True, height_ratios=[3, 2])
    counts.stairs(envelope.counts, envelope.edges, baseline=None, color="black", linewidth=1.3)
    counts.set(yscale="log", ylim=(0.8, 1.6 * max(envelope.counts)), ylabel="communities")
    for name, line in _MEASURES.items():
        measures.plot(curves.resolution, getattr(curves, name), line, color="0.25", label=name, linewidth=1.1)
    resolution_axis(measures, *envelope.range)
    measures.set(ylim=(-0.01, None), ylabel="variation of\ninformation")
    legend_below(measures, measures.lines, 3, points=30)
    with np.errstate(divide="ignore"):
        top = counts.secondary_xaxis("top", functions=(_inverse, _inverse), xlabel="Markov time t = 1/γ")
    plain_ticks(counts.yaxis, 2 * max(envelope.counts))
    plain_ticks(top.xaxis, envelope.range[1] / envelope.range[0])
    _mark(scales, counts, measures)
    return whole_figure


def _inverse(values: np.ndarray) -> np.ndarray:
    return time_from_resolution(np.maximum(values, 1e-300))


def _mark(scales: Scales, counts: Axes, measures: Axes) -> None:
    for index, scale in enumerate(scales):
        colour, is_best = GRADE_COLOURS[grade(scale.robust)], scale is scales.best
        if scale.interval:
            for ax in (counts, measures):
                ax.axvspan(*np.clip(scale.interval, *counts.get_xlim()), color=colour, alpha=0.18, linewidth=0)
        point = scale.resolution, scale.n_counted
        counts.plot(*point, "*" if is_best else "o", color=colour, markersize=13 if is_best else 6)
        label = f"{scale.n_counted:,}{'' if scale.interval else ' mixed'}"
        offset, side = ((4, -13), "left") if index % 2 else ((-4, 6), "right")  # neighbours may lie close
        counts.annotate(label, point, offset, textcoords="offset points", ha=side, color=colour, fontsize=SMALL + 1)
    keys: list[Artist] = [
        Patch(color=colour, alpha=0.4, label=f"{name} scale")
        for name, colour in GRADE_COLOURS.items()
        if name in (grade(scale.robust) for scale in scales)
    ]
    keys += [Line2D([], [], linestyle="none", marker="*", markersize=11, color="0.25", label="best")] * bool(scales)
    why = _WHY_EMPTY.get(scales.outcome)
    counts.legend(handles=keys, title=why, loc="upper left", frameon=False, fontsize=SMALL, title_fontsize=SMALL + 1)
