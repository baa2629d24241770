"""A flow diagram from each scale to the next."""

from collections.abc import Iterable
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from ..layout.flows import BAR_WIDTH, PALE, Column, flows, flows_at
from ..layout.shown import is_best
from ..results.scale import Scale
from ..results.scales import Scales
from .style import AS_TYPED, SMALL, axes_or_new, legend_below, say, size_in_points

_FUZZY: dict[str, Any] = {"hatch": "/////", "edgecolor": "white", "linewidth": 0}
_LETTER = 0.56 * SMALL  # points wide


def plot_flows(scales: Scales, ax: Axes | None = None, *, resolutions: Iterable[float] | None = None) -> Axes:
    """Draw each scale's communities as bars, joined by the nodes that they share with the next finer scale's.

    A bar has its community's number, name and size, and is hatched if the community is fuzzy. Communities too thin
    to see are pooled beside their siblings. With one scale or none, other partitions of the scan are drawn too.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default on a new figure.
    resolutions : list of float, optional
        Draw the best partitions at these resolutions in place of the scales, as clustree does.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Raises
    ------
    ValueError
        If the scan did not cover one of the `resolutions`.

    See Also
    --------
    Scales.flows : The same as a networkx graph.
    plot_overview : All the views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_flows(scales)
    """
    columns, ribbons, shades = flows(scales) if resolutions is None else flows_at(scales, resolutions)
    ax = axes_or_new(ax, (max(2.0 * len(columns), 7.5), 6))
    if not columns:
        return say(ax, "No partition divides the graph")
    ax.add_collection(PolyCollection(list(ribbons), facecolors=shades, alpha=0.3, linewidths=0))
    for x, column in enumerate(columns):
        _draw(ax, x, column, len(columns))
    ax.set_xticks(range(len(columns)), ["\n".join(column.heading) for column in columns], fontsize=SMALL + 1)
    for tick, column in zip(ax.get_xticklabels(), columns, strict=True):
        is_scale = isinstance(column.partition, Scale)
        tick.set(fontweight="bold" if is_best(column.partition) else "normal", color="black" if is_scale else "dimgrey")
    ax.set(xlim=(-0.35, len(columns) - 0.25), ylim=(1, 0), yticks=[])
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    if scales:
        numbers = "s<scale>.<community>" if len(scales) > 1 else "number"
        grades = (
            Patch(color="grey", label="robust community"),
            Patch(facecolor="grey", label="fuzzy community", **_FUZZY),
        )
        others = [Patch(facecolor="grey", alpha=PALE / 2, label="pale: not graded")] * any(
            one.opacity < 1 for one in columns
        )
        legend_below(ax, [*grades, *others, Patch(color="none", label=f"{numbers}: name (nodes)")], 4, points=40)
    return ax


def _draw(ax: Axes, x: int, column: Column, n_columns: int) -> None:
    left, right = x - BAR_WIDTH / 2, x + BAR_WIDTH / 2
    for is_fuzzy in False, True:
        bars = [bar for bar in column.bars if bar.is_fuzzy == is_fuzzy]
        boxes = [
            [(left, a), (right, a), (right, b), (left, b)] for a, b in ((bar.top, bar.top + bar.height) for bar in bars)
        ]
        style: dict[str, Any] = _FUZZY if is_fuzzy else {"linewidth": 0}
        ax.add_collection(PolyCollection(boxes, facecolors=[bar.colour for bar in bars], alpha=column.opacity, **style))
    width, height = size_in_points(ax)
    n_letters = max(int(width / n_columns / _LETTER), 18)
    for bar in column.labelled(1.15 * SMALL / height):
        middle = right, bar.top + bar.height / 2
        ax.annotate(
            bar.worded(n_letters), middle, (2, 0), textcoords="offset points", va="center", fontsize=SMALL, **AS_TYPED
        )
