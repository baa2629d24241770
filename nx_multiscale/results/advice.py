"""What to try when a scan finds no scale."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from ..plumbing.messages import Keyword, Message

if TYPE_CHECKING:
    from .scales import Scales

_SPARSE = 3.0  # a mean degree that tells little
_UNEVEN = 10  # the largest weight, over the median


def advice(scales: Scales) -> Iterator[Message]:
    network, options = scales.source.network, scales.options
    if not network.without_loops().n_links:
        yield Message("Check that the graph was read or built as you meant it: no edge joins two nodes.")
        return
    if options.resolution:
        yield Message("Scan all resolutions: leave out ", Keyword("resolution"), ".")
    if "bipartite" in scales.source.attributes and options.quality == "modularity":
        yield Message("There are two kinds of node; allow for that with ", Keyword("quality", "bipartite"), ".")
    if network.weights.min() > 0 and network.weights.max() > _UNEVEN * np.median(network.weights):
        yield Message("A few heavy edges can hide communities; ignore the weights with ", Keyword("weight", None), ".")
    if network.directed:
        yield Message("If the edges' direction does not matter, scan the graph as undirected.")
    if (degree := 2 * network.n_links / network.n_nodes) < _SPARSE:
        yield Message(f"With {degree:.1f} edges at a node on average, little can beat chance; add any weaker ties.")
    if scales.requested:
        return
    if scales.cut:
        wanted = Keyword("n_communities", scales.cut.n_counted)
        yield Message("To divide it all the same, with borders that are largely arbitrary, pass ", wanted, ".")
    else:
        wanted = Keyword("n_communities", _a_count(scales))
        yield Message("For a partition all the same, which may be arbitrary, pass ", wanted, " or another count.")


def _a_count(scales: Scales) -> int:
    """The least that divides the graph, among those that the scan has seen."""
    return min((one.n_counted for one in scales.envelope if one.n_counted > 1), default=2)
