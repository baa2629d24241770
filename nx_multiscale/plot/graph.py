"""The graph, coloured by one scale."""

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from ..graphs.types import Positions
from ..layout.captions import LABELLED, NAMED_NODES, captions
from ..layout.colours import GREY, colours
from ..layout.positions import SPRING_NODES, Drawing, drawing
from ..layout.shown import ENEMY, featured, graded_title, label, second_kind
from ..plumbing.messages import counted
from ..results.partition import Partition
from ..results.scale import Scale
from ..results.scales import Scales
from .style import AS_TYPED, SMALL, axes_or_new, legend_below, say, size_in_points

_NAME_SIZE = SMALL - 1
_HALO = [withStroke(linewidth=2, foreground="white", alpha=0.8)]


def plot_graph(scale: Partition | Scales, ax: Axes | None = None, *, pos: Positions | None = None) -> Axes:
    """Draw the graph coloured by a scale, or by a result's best one, with its largest communities named.

    Borderline nodes are paler, negative edges are red, and in a two-mode graph one kind of node is square.
    Without `pos`, communities with strong ties lie near each other; above 1,500 nodes each is a disc of its nodes,
    unless the graph is flat like a road network.

    Parameters
    ----------
    scale : Partition or Scales
        A scale, or any other partition of a result. Of a whole result, the best scale is drawn. If it has none, the
        requested partition, a continuum's cut or the connected components are.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default on a new figure. With `pos`, it may hold a map or an outline already.
    pos : mapping, array, DataFrame or pair of attributes, optional
        The nodes' coordinates, of which the first two are used: a dict or DataFrame by node, an array or igraph
        layout in node order, or the names of two attributes, such as ``("longitude", "latitude")``.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    Raises
    ------
    ValueError
        If `pos` does not fit the nodes.

    Warns
    -----
    UserWarning
        If `pos` leaves some nodes without a position. They are not drawn.

    See Also
    --------
    node_positions, node_colors : The same for a figure of your own.
    plot_overview : All the views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.ring_of_cliques(4, 6)
    >>> ax = nxm.plot_graph(nxm.multiscale_partitions(G, seed=0).best, pos=nx.circular_layout(G))
    """
    partition = featured(scale)
    drawn = drawing(partition, pos)
    ax = axes_or_new(ax, (7, 7.6))
    if not len(drawn.places):
        return say(ax, "No nodes")
    if pos is None or not ax.has_data():
        ax.set_aspect("equal", "datalim")
        ax.set_axis_off()
    largest = partition.counted[:LABELLED].tolist()
    keys = [_key(label(partition, one), colours(partition)[one]) for one in largest]
    if (n_more := partition.n_counted - len(largest)) > 0:
        keys.append(_key(f"and {n_more:,} more", "none"))
    keys += [*_draw_nodes(ax, partition, drawn), *_draw_links(ax, drawn)]
    _write_captions(ax, partition, drawn)
    legend_below(ax, keys, 3, points=20 * ax.axison, title=graded_title(partition))
    return ax


def _key(text: str, colour: Any, marker: str = "o", alpha: float | None = None) -> Artist:
    return Line2D([], [], linestyle="none", marker=marker, color=colour, alpha=alpha, markeredgewidth=0, label=text)


def _draw_links(ax: Axes, drawn: Drawing) -> list[Artist]:
    keys: list[Artist] = []
    opacity = min(0.5, 8 / math.sqrt(len(drawn.allies) + len(drawn.enemies) + 1)) / (1 + drawn.links_join_discs)
    for segments, colour, line, sign in (
        (drawn.allies, "grey", "-", "positive"),
        (drawn.enemies, ENEMY, "--", "negative"),
    ):
        style: dict[str, Any] = {"color": colour, "linestyle": line, "linewidth": 0.6}
        ax.add_collection(
            LineCollection(list(segments), alpha=opacity, rasterized=len(segments) > 2000, zorder=1, **style)
        )
        if len(segments) and (len(drawn.enemies) or drawn.links_join_discs):
            kind = "strong tie" if drawn.links_join_discs else "edge"
            keys.append(Line2D([], [], label=f"{sign} {kind}" if len(drawn.enemies) else kind, **style))
    return keys


def _draw_nodes(ax: Axes, partition: Partition, drawn: Drawing) -> list[Artist]:
    n_nodes, keys = len(drawn.places), []
    shades = np.column_stack([colours(partition)[partition.membership], np.ones(n_nodes)])
    if isinstance(partition, Scale) and (partition.confidence < 1).any():
        shades[:, 3] = 0.45 + 0.55 * partition.confidence
        keys.append(_key("paler: borderline", "dimgrey", alpha=0.4))
    if n_small := partition.source.core.n_small:
        keys.append(_key(counted(n_small, "small component"), GREY))
    area = min(
        160 if n_nodes <= NAMED_NODES else 70,
        (0.2 if n_nodes <= SPRING_NODES else 0.35) * min(size_in_points(ax)) ** 2 / n_nodes,
    )
    is_square = second_kind(partition.source)
    for marker, nodes in ("o", ~is_square), ("s", is_square):
        if nodes.any():
            x, y = drawn.places[nodes].T
            ax.scatter(
                x, y, area, shades[nodes], marker=marker, linewidths=0, rasterized=n_nodes > SPRING_NODES, zorder=2
            )
    if is_square.any():
        keys += [_key("first kind of node", "dimgrey"), _key("second kind", "dimgrey", "s")]
    return keys


def _write_captions(ax: Axes, partition: Partition, drawn: Drawing) -> None:
    for x, y, text, community, is_label in captions(
        partition, drawn.places, 1.2 * min(size_in_points(ax)) / _NAME_SIZE
    ):
        box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": colours(partition)[community]}
        style: dict[str, Any] = (
            {"fontweight": "bold", "bbox": box, "zorder": 4} if is_label else {"path_effects": _HALO}
        )
        ax.text(x, y, text, fontsize=_NAME_SIZE, ha="center", va="center", **style, **AS_TYPED)
