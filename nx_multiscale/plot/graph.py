"""The graph, coloured by one scale."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from ..graphs.labels import Floats
from ..graphs.types import Positions
from ..layout.colours import GREY, colours
from ..layout.positions import SPRING_NODES, Drawing, drawing
from ..layout.shown import ENEMY, counted_communities, featured, label, second_kind, shortened, tag
from ..plumbing.messages import counted
from ..results.partition import Partition
from ..results.scale import Scale
from ..results.scales import Scales
from .style import AS_TYPED, NAMED_NODES, SMALL, axes_or_new, caption, legend_below, say, size_in_points

_IN_LEGEND = 12  # communities
_LEADERS_NAMED_UP_TO = 400  # nodes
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
    largest = counted_communities(partition)[:_IN_LEGEND].tolist()
    keys = [_key(label(partition, one), colours(partition)[one]) for one in largest]
    if (n_more := partition.n_counted - len(largest)) > 0:
        keys.append(_key(f"and {n_more:,} more", "none"))
    keys += [*_draw_nodes(ax, partition, drawn), *_draw_links(ax, drawn)]
    _write_names(ax, partition, drawn, largest)
    legend_below(ax, keys, 3, points=20 * ax.axison, title=caption(partition))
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
    area = min(110, (0.2 if n_nodes <= SPRING_NODES else 0.35) * min(size_in_points(ax)) ** 2 / n_nodes)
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


def _write_names(ax: Axes, partition: Partition, drawn: Drawing, largest: list[int]) -> None:
    """The communities' numbers, and in a small graph the names of the nodes, leaders first, where there is room."""
    places, captions = drawn.places, partition.source.captions
    scale = min(size_in_points(ax)) * 1.2 / (np.nanmax(np.nanmax(places, axis=0) - np.nanmin(places, axis=0)) or 1)
    taken: list[tuple[float, float, float]] = []

    def has_room(place: Floats, text: str, always: bool) -> bool:
        (x, y), width = place * scale, 0.6 * _NAME_SIZE * len(text) + 4
        is_free = all(abs(x - a) > (width + other) / 2 or abs(y - b) > 1.4 * _NAME_SIZE for a, b, other in taken)
        if fits := bool((always or is_free) and not math.isnan(x)):
            taken.append((x, y, width))
        return fits

    style: dict[str, Any] = {"ha": "center", "va": "center", "clip_on": False, **AS_TYPED}
    is_tiny = len(places) <= NAMED_NODES
    has_names = len(places) <= _LEADERS_NAMED_UP_TO and any(map(str.isalpha, "".join(captions)))
    written = set()
    for community, middle in zip(largest, drawn.middles(partition, largest), strict=True):
        text = (label if has_names else tag)(partition, community)
        if not is_tiny and len(largest) > 1 and has_room(middle, f"{text}...", True):
            box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": colours(partition)[community]}
            ax.text(middle[0], middle[1], text, fontsize=_NAME_SIZE, fontweight="bold", bbox=box, zorder=4, **style)
            written.add(text.partition(": ")[2])
    members = [own[: None if is_tiny else 6].tolist() for own in partition._naming.members if is_tiny or has_names]
    for _, node in sorted((rank, node) for own in members for rank, node in enumerate(own)):
        if (text := shortened(captions[node])) not in written and has_room(places[node], text, is_tiny):
            ax.text(places[node, 0], places[node, 1], text, fontsize=_NAME_SIZE, path_effects=_HALO, **style)
