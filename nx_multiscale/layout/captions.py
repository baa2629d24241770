"""Which labels and names a drawing of the graph has room for."""

import math
from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats
from ..results.partition import Partition
from .shown import label, shortened, tag

LABELLED = 12  # communities
NAMED_NODES = 40  # up to so many, all are named

_LEADERS_NAMED_UP_TO = 400  # nodes
_LEADERS = 6  # of each community
_LETTER, _LINE = 0.62, 1.5  # times the size of the font


class Caption(NamedTuple):
    x: float
    y: float
    text: str
    community: int
    is_label: bool  # of the community, and else the name of a node


def captions(partition: Partition, places: Floats, side: float) -> list[Caption]:
    """The largest communities, and in a small graph the nodes, leaders first. `side` is in sizes of the font."""
    names, members = partition.source.captions, partition._naming.members
    zoom = side / (np.nanmax(np.nanmax(places, axis=0) - np.nanmin(places, axis=0)) or 1)
    is_tiny = len(places) <= NAMED_NODES
    has_names = len(places) <= _LEADERS_NAMED_UP_TO and any(map(str.isalpha, "".join(names)))
    kept: list[Caption] = []

    def has_room(new: Caption) -> bool:
        return not any(
            zoom * abs(new.x - old.x) < _LETTER * (len(new.text) + len(old.text) + 2) / 2
            and zoom * abs(new.y - old.y) < _LINE
            for old in kept
        )

    for community in partition.counted[: 0 if is_tiny or partition.n_counted < 2 else LABELLED].tolist():
        own = places[members[community]]
        x, y = _midst(own)
        if len(places) <= _LEADERS_NAMED_UP_TO and not math.isnan(x):  # where it would hide much of the community
            y = min(np.nanmax(own[:, 1]), y + 4 * _LINE / zoom) + 1.1 * _LINE / zoom
        whole = Caption(x, y, label(partition, community), community, True)
        kept.append(whole if has_names and has_room(whole) else whole._replace(text=tag(partition, community)))
    leaders = (own[: None if is_tiny else _LEADERS].tolist() for own in members if is_tiny or has_names)
    for _, node in sorted((rank, node) for own in leaders for rank, node in enumerate(own)):
        x, y = places[node].tolist()
        name = Caption(x, y, shortened(names[node]), int(partition.membership[node]), False)
        if is_tiny or has_room(name):
            kept.append(name)
    return [caption for caption in kept if not math.isnan(caption.x)]


def _midst(places: Floats) -> list[float]:
    """The place of a member near their median, so that a scattered community is not marked in a void."""
    if not len(places := places[~np.isnan(places[:, 0])]):
        return [math.nan, math.nan]
    return places[((places - np.median(places, axis=0)) ** 2).sum(axis=1).argmin()].tolist()
