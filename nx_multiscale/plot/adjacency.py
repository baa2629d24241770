"""The adjacency matrix, ordered by the scales."""

from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import LinearSegmentedColormap, LogNorm, Normalize, SymLogNorm
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from ..graphs.labels import Floats, Ints, Labels, count, largest_first, meet, nested_in
from ..graphs.source import Source
from ..layout.captions import NAMED_NODES
from ..layout.colours import colours
from ..layout.shown import ALLY, ENEMY, featured, label, ranks, second_kind, shortened, title
from ..results.partition import Partition
from ..results.scales import Scales
from .style import AS_TYPED, SMALL, axes_or_new, legend_below, say, size_in_points

_PIXELS = 250
_STRIP = 0.025  # of the side
_SIGNED = LinearSegmentedColormap.from_list("signed", [ENEMY, "white", ALLY])


class _Side(NamedTuple):
    """The rows or the columns."""

    nodes: Ints  # in the order drawn

    def cells(self, n_nodes: int) -> Ints:
        """Each node's pixel, or −1 if it is not on this side."""
        cells = np.full(n_nodes, -1)
        cells[self.nodes] = np.arange(len(self.nodes)) // self.per_pixel
        return cells

    @property
    def per_pixel(self) -> int:
        return -(-len(self.nodes) // _PIXELS)

    @property
    def n_pixels(self) -> int:
        return -(-len(self.nodes) // self.per_pixel)

    def spans(self, labels: Labels) -> tuple[Ints, Ints]:
        """Where each community starts, and how many nodes it has here."""
        starts = np.zeros(count(labels), int)
        starts[labels[self.nodes][::-1]] = np.arange(len(self.nodes))[::-1]
        return starts, np.bincount(labels[self.nodes], minlength=count(labels))


def plot_adjacency(scales: Scales, ax: Axes | None = None) -> Axes:
    """Draw the adjacency matrix with each community's nodes together, and outline each scale's blocks.

    Negative weights are red and positive ones blue; without negative ones all are grey. Strips along the edges have
    the colours of the best scale. The other scales are outlined as nearly as they nest with it. A two-mode graph has
    one kind of node in the rows and the other in the columns.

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
    plot_overview : All the views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_adjacency(scales)
    """
    ax = axes_or_new(ax, (7.6, 6.6))
    source, main = scales.source, featured(scales)
    if not source.network.n_links:
        return say(ax, "No edges")
    finer, coarser = _nested_with(main, scales)
    levels = [*finer, main.membership, *coarser]
    order = np.argsort(ranks(levels)[0][levels[0]], kind="stable")
    is_column = second_kind(source)[order]
    rows, columns = (_Side(order[~is_column]), _Side(order[is_column])) if is_column.any() else (_Side(order),) * 2
    _draw_weights(ax, source, rows, columns)
    keys = [
        *_outline(ax, coarser, rows, columns, label="coarser", edgecolor="black", linewidth=0.7, linestyle=":"),
        *_outline(ax, [main.membership], rows, columns, label=title(main), edgecolor="black", linewidth=1),
        *_outline(ax, finer, rows, columns, label="finer", edgecolor="dimgrey", linewidth=0.4),
    ]
    _draw_margins(ax, main, rows, columns)
    legend_below(ax, keys, 3)
    return ax


def _nested_with(main: Partition, scales: Scales) -> tuple[list[Labels], list[Labels]]:
    """The finer scales cut at the main one's borders, and the coarser ones made of its communities; finest first."""
    memberships, best = [scale.membership for scale in scales], scales.best_index or 0
    finer = accumulate(reversed(memberships[:best]), meet, initial=main.membership)
    coarser = accumulate(memberships[best + 1 :], nested_in, initial=main.membership)
    return list(finer)[:0:-1], list(map(largest_first, coarser))[1:]


def _draw_weights(ax: Axes, source: Source, rows: _Side, columns: _Side) -> None:
    network, image = source.network, np.zeros((rows.n_pixels, columns.n_pixels))
    row_of, column_of = rows.cells(network.n_nodes), columns.cells(network.n_nodes)
    ends = network.sources, network.targets
    for start, end in [ends] if network.directed and rows is columns else [ends, ends[::-1]]:
        is_here = (row_of[start] >= 0) & (column_of[end] >= 0)
        cells = row_of[start[is_here]] * columns.n_pixels + column_of[end[is_here]]
        image += np.bincount(cells, network.weights[is_here] * source.unit, image.size).reshape(image.shape)
    is_signed = bool((network.weights < 0).any())
    extent = 0, columns.n_pixels * columns.per_pixel, rows.n_pixels * rows.per_pixel, 0
    shown = ax.imshow(
        image,
        _SIGNED if is_signed else "Greys",
        _norm(image, is_signed),
        aspect="auto",
        extent=extent,
        interpolation="nearest",
    )
    ax.set_box_aspect(1)
    is_summed = rows.per_pixel * columns.per_pixel > 1
    what = f"weight in a cell of {rows.per_pixel:,} × {columns.per_pixel:,} nodes" if is_summed else "edge weight"
    bar = ax.figure.colorbar(shown, ax=ax, shrink=0.7, pad=0.03, format=StrMethodFormatter("{x:g}"))
    bar.set_label(what, fontsize=SMALL + 1)
    bar.ax.tick_params(labelsize=SMALL)
    bar.ax.yaxis.set_minor_formatter(NullFormatter())


def _norm(image: Floats, is_signed: bool) -> Normalize:
    """Logarithmic where the weights are too uneven for the light ones to show otherwise."""
    sizes = np.abs(image[image != 0]) if image.any() else np.ones(1)
    faint, dark = np.quantile(sizes, 0.05), sizes.max()
    if dark < 8 * faint:
        return Normalize(-dark * is_signed, dark)
    return SymLogNorm(10 ** np.floor(np.log10(faint)), 0.5, -dark, dark) if is_signed else LogNorm(faint / 4, dark)


def _outline(ax: Axes, partitions: list[Labels], rows: _Side, columns: _Side, **style: Any) -> list[Artist]:
    for labels in partitions:
        ax.add_collection(PatchCollection(_blocks(labels, rows, columns), facecolor="none", **style))
    return [Patch(facecolor="none", **style)] if partitions else []


def _blocks(labels: Labels, rows: _Side, columns: _Side) -> list[Rectangle]:
    (tops, heights), (lefts, widths) = rows.spans(labels), columns.spans(labels)
    is_visible = (heights + widths) * 100 > len(rows.nodes) + len(columns.nodes)
    return [Rectangle((x, y), w, h) for x, y, w, h in np.column_stack([lefts, tops, widths, heights])[is_visible]]


def _draw_margins(ax: Axes, main: Partition, rows: _Side, columns: _Side) -> None:
    """A strip of the communities' colours on two sides, and their labels or the names of the nodes."""
    height, width = len(rows.nodes), len(columns.nodes)
    left, top = -_STRIP * width, -_STRIP * height
    for side, axis, extent in (rows, 1, (left, 0, height, 0)), (columns, 0, (0, width, 0, top)):
        strip = colours(main)[main.membership[side.nodes[:: len(side.nodes) // 4000 + 1]]]
        ax.imshow(np.expand_dims(strip, axis), aspect="auto", extent=extent, interpolation="nearest")
    ax.set(xlim=(left, width), ylim=(height, top), xticks=[])
    if height <= NAMED_NODES:
        ticks = {place + 0.5: shortened(main.source.captions[node]) for place, node in enumerate(rows.nodes)}
    else:
        starts, sizes = rows.spans(main.membership)
        ticks, line = {}, 1.3 * SMALL / min(size_in_points(ax)) * height
        for community in main.counted[:NAMED_NODES].tolist():
            middle = starts[community] + sizes[community] / 2
            if sizes[community] and all(abs(middle - other) > line for other in ticks):
                ticks[middle] = label(main, community)
    ax.set_yticks(list(ticks), list(ticks.values()), fontsize=SMALL - 1, **AS_TYPED)
    if columns is not rows and width <= NAMED_NODES:
        names = [shortened(main.source.captions[node]) for node in columns.nodes]
        ax.set_xticks(np.arange(width) + 0.5, names, fontsize=SMALL - 1, rotation=90, **AS_TYPED)
        ax.xaxis.tick_top()
    ax.tick_params(length=2)
