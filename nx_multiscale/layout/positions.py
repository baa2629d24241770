"""Where the nodes are drawn, and which links with them."""

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

import igraph as ig
import numpy as np

from ..graphs.labels import Floats, canonical
from ..graphs.source import Source
from ..graphs.types import Positions
from ..plumbing.messages import Keyword, Message, counted, warn_caller
from ..results.partition import Partition
from ..results.scales import Scales
from .placing import as_a_map, by_springs, in_discs, with_outsiders
from .shown import featured, once

SPRING_NODES = 1500

_MOST_LINKS = 40_000
_LINKS_BETWEEN_DISCS = 300


def node_positions(partition: Partition | Scales, pos: Positions | None = None) -> dict[Hashable, tuple[float, float]]:
    """Where `plot_graph` draws the nodes, for a figure of your own.

    Communities with strong ties lie near each other. Above 1,500 nodes, each community is a disc, unless the
    graph is flat like a road network.

    Parameters
    ----------
    partition : Partition or Scales
        A scale, or any other partition of a result. A whole result stands for its best scale.
    pos : mapping, array, DataFrame or pair of attributes, optional
        Positions of your own, in any form that `plot_graph` takes.

    Returns
    -------
    dict
        x and y for each node, as networkx's layouts give them. A node that `pos` does not place is left out. An igraph
        graph's names stand for its nodes.

    See Also
    --------
    node_colors : The colours of the plots.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> len(nxm.node_positions(nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)))
    24
    """
    places = drawing(featured(partition), pos).places
    placed = np.flatnonzero(~np.isnan(places[:, 0]))
    return {
        partition.source.keys[node]: (x, y)
        for node, (x, y) in zip(placed.tolist(), places[placed].tolist(), strict=True)
    }


class Drawing(NamedTuple):
    places: Floats  # NaN for a node that has none
    allies: Floats  # links of positive weight, as link by end by x and y
    enemies: Floats
    links_join_discs: bool


def drawing(partition: Partition, pos: Positions | None) -> Drawing:
    return _by_ties(partition) if pos is None else _with_links(partition, _given(pos, partition.source), False)


@once
def _by_ties(partition: Partition) -> Drawing:
    source, labels = partition.source, partition.membership
    ties = source.network.without_loops().undirected()
    ties = ties.keeping(ties.weights > 0)
    is_core = source.core.nodes
    ties, own = ties.subnetwork(is_core), canonical(labels[is_core])
    is_large, flat = ties.n_nodes > SPRING_NODES, as_a_map(ties)
    places = in_discs(ties, own) if flat is None else flat
    places = places if is_large else by_springs(ties, own, places)
    return _with_links(partition, with_outsiders(places, labels, is_core), is_large and flat is None)


def _with_links(partition: Partition, places: Floats, between_discs: bool) -> Drawing:
    """All the links or, where they would hide the nodes, the heaviest between discs or none."""
    links, ends, labels = partition.source.network, places, partition.membership
    if between_discs:
        links = links.collapsed(labels)
        ends = np.column_stack([np.bincount(labels, axis) for axis in places.T]) / np.bincount(labels)[:, None]
    links = links.without_loops()
    most = _LINKS_BETWEEN_DISCS if between_discs else _MOST_LINKS
    are_too_many = not between_discs and links.n_links > most and len(places) > SPRING_NODES
    drawn = np.arange(0) if are_too_many else np.argsort(-np.abs(links.weights), kind="stable")[:most]
    segments = np.stack([ends[links.sources[drawn]], ends[links.targets[drawn]]], axis=1)
    is_placed, is_ally = ~np.isnan(segments).any(axis=(1, 2)), links.weights[drawn] > 0
    return Drawing(places, segments[is_placed & is_ally], segments[is_placed & ~is_ally], between_discs)


def _given(pos: Any, source: Source) -> Floats:
    """The first two coordinates of each node."""
    n_nodes = len(source.nodes)
    if isinstance(pos, tuple | list) and len(pos) == 2 and all(isinstance(name, str) for name in pos):
        pos = np.column_stack([_numbers(name, source) for name in pos])
    elif isinstance(pos, Mapping) or hasattr(pos, "columns"):
        pos = _by_name(pos, source)
    try:
        places = np.array(pos.coords if isinstance(pos, ig.Layout) else pos, dtype=float)
    except TypeError, ValueError:
        places = np.zeros(0)
    if places.ndim != 2 or len(places) != n_nodes or places.shape[1] < 2:
        raise _wrong(
            f"must hold two numbers for each of the {n_nodes:,} nodes: in a dict or DataFrame by node, in an array in "
            "node order, or in two attributes that it names"
        )
    places = places[:, :2]
    places[is_missing := ~np.isfinite(places).all(axis=1)] = np.nan
    if is_missing.all():
        raise _wrong(f"places none of the nodes, such as {list(source.names[:3])}")
    if is_missing.any():
        first = source.names[int(is_missing.argmax())]
        warn_caller(
            f"Not drawn, for lack of a position: {counted(int(is_missing.sum()), 'node')}, such as {first!r}.",
            UserWarning,
        )
    return places


def _numbers(name: str, source: Source) -> Floats:
    known = [name for name, attribute in source.attributes.items() if not attribute.is_text]
    if name not in known:
        raise _wrong(f"names {name!r}, but the attributes that hold numbers are {known}")
    return np.array(source.attributes[name].listed(), dtype=float)


def _by_name(pos: Any, source: Source) -> list[Any]:
    from ..graphs.node_table import Namings, frame_in_node_order  # pandas is slow to import

    if not isinstance(pos, Mapping):
        return list(zip(*frame_in_node_order(pos, Namings(source)).columns.values(), strict=True))
    by_place = dict(zip(Namings(source).places_of(list(pos)).tolist(), pos.values(), strict=True))
    return [np.ravel(by_place.get(place, (np.nan, np.nan)))[:2] for place in range(len(source.nodes))]


def _wrong(problem: str) -> ValueError:
    return ValueError(Message(Keyword("pos"), f" {problem}."))
