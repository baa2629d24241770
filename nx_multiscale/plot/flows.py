"""A flow diagram from each scale to the next."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba

from ..graphs.labels import Floats, Ints, Labels, canonical, first_nodes, overlaps, plurality
from ..results.scales import Scales
from .style import FAINT, axes_or_new, colours, name_of, ranks, say

_THINNEST = 1 / 250  # of the nodes; smaller communities share one bar
_GAPS = 0.12
_BAR = 0.04


def plot_flows(scales: Scales, ax: Axes | None = None) -> Axes:
    """Draw each scale's communities as bars, joined by the nodes that they share with the next scale's.

    Colours follow the coarsest scale. Communities too thin to see are pooled, paler, beside their siblings.

    Parameters
    ----------
    scales : Scales
        The result of a scan.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default on a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    See Also
    --------
    Scales.flows : The same as a networkx graph.
    plot_overview : All four views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_flows(scales)
    """
    ax = axes_or_new(ax, (7.5, 5.2))
    if not scales:
        return say(ax, "No scales")
    coarsest = scales[-1].membership
    columns = [_bars(scales, index, places) for index, places in enumerate(ranks(scales))]
    tops = []
    for x, (bars, is_pool) in enumerate(columns):
        heights = np.bincount(bars) / len(bars) * (1 - _GAPS)
        tops.append(np.cumsum(heights) - heights + _GAPS * (np.arange(len(heights)) + 0.5) / len(heights))
        shades = colours(plurality(bars, coarsest))
        shades[is_pool] = (shades[is_pool] + 2 * np.array(to_rgba(FAINT))) / 3
        corners = np.broadcast_arrays(
            [[x - _BAR, x + _BAR, x + _BAR, x - _BAR]], tops[x][:, None] + np.outer(heights, [0, 0, 1, 1])
        )
        ax.add_collection(PolyCollection(list(np.stack(corners, axis=-1)), facecolors=shades, linewidths=0))
    for x in range(len(scales) - 1):
        fine, coarse = columns[x][0], columns[x + 1][0]
        rows, targets, sizes = overlaps(fine, coarse)
        widths = sizes / len(fine) * (1 - _GAPS)
        starts, ends = _stacked(rows, targets, widths, tops[x]), _stacked(targets, rows, widths, tops[x + 1])
        shades = colours(plurality(coarse, coarsest)[targets])
        ax.add_collection(PolyCollection(_ribbons(x, starts, ends, widths), facecolors=shades, alpha=0.4, linewidths=0))
    ax.set_xticks(range(len(scales)), list(map(name_of, scales)))
    ax.set(xlim=(-0.15, len(scales) - 0.85), ylim=(1, 0), yticks=[], xlabel="communities at each scale")
    ax.spines[:].set_visible(False)
    return ax


def _bars(scales: Scales, index: int, places: Ints) -> tuple[Labels, np.ndarray]:
    """Each node's bar, counted from the top, and which bars pool a run of thin communities."""
    labels = scales[index].membership
    order = np.argsort(places)
    is_thin = (np.bincount(labels) < _THINNEST * len(labels))[order]
    family = np.zeros(len(order), dtype=int)
    if index + 1 < len(scales):
        parents = scales[index + 1].membership
        is_visible = np.bincount(parents) >= _THINNEST * len(labels)
        family = np.where(is_visible, np.arange(len(is_visible)), -1)[plurality(labels, parents)][order]
    opens = np.r_[True, ~(is_thin[1:] & is_thin[:-1] & (family[1:] == family[:-1]))]
    bar_of_place = canonical(np.cumsum(opens))
    return bar_of_place[places[labels]], is_thin[first_nodes(bar_of_place)]


def _stacked(bars: Ints, partners: Ints, widths: Floats, tops: Floats) -> Floats:
    """Where each ribbon meets its bar, in the order of the bars at its other end."""
    order, before = np.lexsort((partners, bars)), np.empty(len(bars))
    before[order] = np.cumsum(widths[order]) - widths[order]
    totals = np.bincount(bars, widths)
    return tops[bars] + before - (np.cumsum(totals) - totals)[bars]


def _ribbons(x: int, starts: Floats, ends: Floats, widths: Floats) -> list[Floats]:
    along = np.linspace(0, 1, 16)
    upper = starts[:, None] + np.outer(ends - starts, along**2 * (3 - 2 * along))
    xs = x + _BAR + along * (1 - 2 * _BAR)
    outline = np.broadcast_arrays(np.r_[xs, xs[::-1]], np.hstack([upper, (upper + widths[:, None])[:, ::-1]]))
    return list(np.stack(outline, axis=-1))
