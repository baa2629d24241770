"""Match the nodes of two graphs."""

from collections.abc import Hashable, Sequence

import numpy as np

from .labels import Ints
from .network import Network


def places_by_name(names: Sequence[Hashable], known: Sequence[Hashable]) -> Ints | None:
    """Where each name lies among the known ones; None unless the two lists name the same nodes."""
    if list(names) == list(known):  # even if some names repeat
        return np.arange(len(names))
    if len(names) != len(known) or not all(isinstance(name, Hashable) for name in (*names, *known)):
        return None
    place = dict(zip(known, range(len(known)), strict=True))
    if len(place) < len(known) or place.keys() != set(names):
        return None
    return np.fromiter(map(place.__getitem__, names), np.intp, len(names))


def as_text(names: Sequence[Hashable]) -> list[Hashable]:
    return [str(name) if isinstance(name, int | np.integer) else name for name in names]


def n_shared_links(network: Network, places: Ints, other: Network) -> int:
    """How many links of a network the other has too, in either direction, if its nodes lie at these places there."""

    def keys(sources: Ints, targets: Ints) -> Ints:
        return np.minimum(sources, targets) * other.n_nodes + np.maximum(sources, targets)

    own = keys(places[network.sources], places[network.targets])
    return int(np.isin(own, keys(other.sources, other.targets)).sum())
