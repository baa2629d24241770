"""The graph, coloured by one scale."""

from __future__ import annotations

import math
import random

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..graphs.igraph_bridge import drawing_from, to_igraph
from ..graphs.labels import Floats, Labels, largest_first
from ..graphs.network import Network
from ..results.partition import Partition
from ..results.scale import Scale
from ..results.scales import Scales
from .style import NAMED_NODES, axes_or_new, colours

_SPRING_NODES = 1500
_DRAWN_LINKS = 15_000


def plot_graph(scale: Partition | Scales, ax: Axes | None = None) -> Axes:
    """Draw the graph coloured by a scale, or by a result's best one. Borderline nodes are paler.

    A large graph shows each community as a disc of its nodes, and the heaviest links between communities.

    Parameters
    ----------
    scale : Partition or Scales
        A scale, or any other partition of a result. Of a whole result, the best scale is drawn, or the connected
        components if it has none.
    ax : matplotlib.axes.Axes, optional
        Where to draw; by default on a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes that were drawn on.

    See Also
    --------
    plot_overview : All four views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_graph(scales.best)
    """
    ax = axes_or_new(ax, (6.4, 6.4))
    source, shown = scale.source, scale.best if isinstance(scale, Scales) else scale
    network = source.network.without_loops().undirected()
    labels = largest_first(network.components) if shown is None else shown.membership
    if network.n_nodes <= _SPRING_NODES:
        places = ends = _by_springs(network, labels)
        links = network
    else:
        places, ends = _as_discs(labels)
        links = network.collapsed(labels).without_loops()
    drawn = np.argsort(-np.abs(links.weights), kind="stable")[: _DRAWN_LINKS if links is network else 300]
    segments = np.stack([ends[links.sources[drawn]], ends[links.targets[drawn]]], axis=1)
    opacity = min(0.5, 12 / math.sqrt(len(drawn) + 1)) / (1 if links is network else 2)
    ax.add_collection(
        LineCollection(list(segments), colors="grey", linewidths=0.5, alpha=opacity, zorder=1, rasterized=True)
    )
    shades = colours(labels)
    if isinstance(shown, Scale):
        shades[:, 3] = 0.35 + 0.65 * shown.confidence
    area = min(90, 25_000 / max(network.n_nodes, 1) ** (1 if links is network else 0.97))
    ax.scatter(places[:, 0], places[:, 1], s=area, c=shades, linewidths=0, zorder=2, rasterized=links is not network)
    for node, (x, y) in zip(source.nodes, places, strict=True) if network.n_nodes <= NAMED_NODES else ():
        ax.text(x, y, str(node), fontsize=7, ha="center", va="center", parse_math=False, usetex=False)
    ax.set_aspect("equal")
    ax.set_axis_off()
    return ax


def _by_springs(network: Network, labels: Labels) -> Floats:
    """Fruchterman and Reingold's layout, with stiffer springs inside communities."""
    if not network.n_nodes:
        return np.zeros((0, 2))
    stiffness = np.where(network.inside(labels), 1.0, 0.08) * min(1, 4 * network.n_nodes / (network.n_links or 1))
    with drawing_from(random.Random(0)):
        layout = to_igraph(network).layout_fruchterman_reingold(stiffness.tolist(), niter=200, grid=False)
    return np.array(layout.coords)


def _as_discs(labels: Labels) -> tuple[Floats, Floats]:
    """The places of the nodes and of the communities: discs in rings, from the largest outward."""
    sizes = np.bincount(labels)
    radii, centres = 1.12 * np.sqrt(sizes) + 0.3, np.zeros((len(sizes), 2))
    inner, ring, angle = radii[0], 0.0, math.inf
    for community, radius in enumerate(radii[1:].tolist(), start=1):
        if angle + 2 * math.asin(radius / (ring or radius)) > 2 * math.pi:
            ring, inner, angle = inner + radius, inner + 2 * radius, 0.0
        angle += (half := math.asin(radius / ring))
        centres[community] = ring * math.cos(angle), ring * math.sin(angle)
        angle += half
    rank = np.argsort(np.argsort(labels, kind="stable")) - (np.cumsum(sizes) - sizes)[labels]
    turn = rank * math.pi * (3 - math.sqrt(5))  # a sunflower fills a disc evenly
    return centres[labels] + np.sqrt(rank)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)]), centres
