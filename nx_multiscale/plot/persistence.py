"""Which communities last over which resolutions."""

from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from ..layout.resolutions import LIKENESSES, lives, range_of, steps
from ..layout.shown import is_best, title
from ..results.scales import Scales
from .style import AS_TYPED, SMALL, axes_or_new, legend_below, resolution_axis, say


def plot_persistence(scales: Scales, ax: Axes | None = None) -> Axes:
    """Draw, for the largest communities of each scale, the resolutions at which the best partition holds them too.

    A bar is solid where a community there has a Jaccard index of 0.9 with it, and pale from 0.75.

    Parameters
    ----------
    scales : Scales
        The result of a scan. Of a continuum, the parts of its most persistent cut are drawn.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default on a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    See Also
    --------
    plot_overview : All the views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_persistence(scales)
    """
    rows, envelope = lives(scales), steps(scales)
    ax = axes_or_new(ax, (7.5, 2 + 0.15 * len(rows)))
    if not rows or envelope is None:
        return say(ax, "No communities to follow")
    thickness = min(0.76, 0.3 + len(rows) / 40)
    for row, life in enumerate(rows):
        spans = [(low, high - low) for low, high, _ in life.stretches]
        shades = [(*life.colour, opacity) for *_, opacity in life.stretches]
        ax.broken_barh(spans, (row - thickness / 2, thickness), facecolors=shades, linewidth=0)
    ax.set_yticks(range(len(rows)), [life.label for life in rows], fontsize=SMALL - 1, **AS_TYPED)
    ax.tick_params(axis="y", length=0)
    resolution_axis(ax, *(shown := range_of(rows, envelope)))
    ax.set_ylim(len(rows) - 0.5, -0.5)
    for _, group in groupby(range(len(rows)), lambda row: id(rows[row].partition)):
        own = list(group)
        partition, top, bottom = rows[own[0]].partition, own[0] - 0.5, own[-1] + 0.5
        ax.axhline(top, color="lightgrey", linewidth=0.8)
        if partition.interval:  # a mixed scale was found at no one resolution
            ax.vlines(np.clip(partition.resolution, *shown), top, bottom, "black", linewidth=0.8)
        ax.annotate(
            title(partition).replace(" (", "\n("),
            (1, (top + bottom) / 2),
            (3, 0),
            xycoords=ax.get_yaxis_transform(),
            textcoords="offset points",
            va="center",
            fontsize=SMALL,
            fontweight="bold" if is_best(partition) else "normal",
        )
    handles = [
        Patch(facecolor="grey", alpha=alpha, label=f"≥ {least:.0%} alike") for least, alpha in LIKENESSES.items()
    ]
    (line,) = ax.plot([], [], "k|", markersize=9, label="found here")
    legend_below(ax, [*handles, line], 3, points=30)
    return ax
