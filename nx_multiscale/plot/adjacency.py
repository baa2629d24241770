"""The adjacency matrix, ordered by the scales."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import LogNorm
from matplotlib.patches import Patch, Rectangle

from ..graphs.labels import Labels, nested_in
from ..results.scales import Scales
from .style import NAMED_NODES, axes_or_new, colours, name_of, ranks

_PIXELS = 400


def plot_adjacency(scales: Scales, ax: Axes | None = None) -> Axes:
    """Draw the adjacency matrix with each community's nodes together, and outline each scale's blocks.

    Where scales are not nested, the outlines are those of `Scales.hierarchy`.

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
    plot_overview : All four views in one figure.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> scales = nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)
    >>> ax = nxm.plot_adjacency(scales)
    """
    ax = axes_or_new(ax, (6.4, 6.4))
    network, nodes = scales.source.network, scales.source.nodes
    n_nodes = max(network.n_nodes, 1)
    order = np.argsort(ranks(scales)[0][scales[0].membership] if scales else network.components, kind="stable")
    side = min(n_nodes, _PIXELS)
    pixel = np.argsort(order) * side // n_nodes
    cells = pixel[network.sources] * side + pixel[network.targets]
    image = np.bincount(cells, np.abs(network.weights), side**2).reshape(side, side)
    image = image if network.directed else image + image.T
    faint, dark = np.quantile(image[image > 0], [0.05, 0.98]) if image.any() else (1, 1)
    ax.imshow(
        image,
        "Greys",
        norm=LogNorm(faint / 4, dark),
        extent=(0, n_nodes, n_nodes, 0),
        interpolation="nearest",
    )
    labels: Labels = np.arange(network.n_nodes)
    shades = colours(np.arange(len(scales)))
    for index, (scale, shade) in enumerate(zip(scales, shades, strict=True)):
        labels = nested_in(labels, scale.membership)
        bounds = np.flatnonzero(np.diff(labels[order], prepend=-1, append=-1)).tolist()
        blocks = [Rectangle((a, a), b - a, b - a) for a, b in pairwise(bounds) if (b - a) * 150 > n_nodes]
        ax.add_collection(PatchCollection(blocks, facecolor="none", edgecolor=shade, linewidth=1.1, zorder=9 - index))
    if scales:
        handles = [
            Patch(fill=False, edgecolor=shade, label=name_of(s)) for s, shade in zip(scales, shades, strict=True)
        ]
        ax.legend(
            handles=handles,
            title="communities",
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=6,
            frameon=False,
            columnspacing=0.8,
            handlelength=1,
        )
    names = [str(nodes[node]) for node in order] if n_nodes <= NAMED_NODES else []
    ax.set_yticks(np.arange(len(names)) + 0.5, names, fontsize=7, parse_math=False, usetex=False)
    ax.set_xticks([])
    return ax
