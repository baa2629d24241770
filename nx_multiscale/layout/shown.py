"""What every picture shows of a partition, and what it calls it."""

from collections.abc import Callable
from functools import wraps

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Ints, Labels, count, plurality
from ..graphs.source import Source
from ..plumbing.messages import counted
from ..results.answer import stand_in
from ..results.partition import Partition
from ..results.scale import Scale
from ..results.scales import Scales
from ..results.summary import grade

GRADE_COLOURS = {"robust": "#1b7f5c", "fuzzy": "#b8740a"}
ALLY, ENEMY = "#2166ac", "#c2362b"

_LABEL_WIDTH = 26


def once[Owner: Partition | Scales, Value](compute: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Keep the answer with the result, so that a figure, a report and an export share the work."""
    key = f"{compute.__module__}.{compute.__name__}"

    @wraps(compute)
    def kept(owner: Owner) -> Value:
        if key not in vars(owner):
            vars(owner)[key] = compute(owner)
        return vars(owner)[key]

    return kept


def featured(shown: Partition | Scales) -> Partition:
    """Of a whole result, its best scale; failing that the requested partition, a continuum's cut or the components."""
    return shown if isinstance(shown, Partition) else _standing_for(shown)


@once
def _standing_for(scales: Scales) -> Partition:
    return scales.best or scales.requested or stand_in(scales)


def title(partition: Partition) -> str:
    if not isinstance(partition, Scale) or not partition.family:
        return "as requested" if partition.n_counted == partition.options.n_communities else "not a scale"
    return f"scale {partition.family.own}{' (best)' if is_best(partition) else ''}"


def counted_title(partition: Partition) -> str:
    return f"{title(partition)}: {counted(partition.n_counted, 'community')}"


def graded_title(partition: Partition) -> str:
    return counted_title(partition) + (f", {grade(partition.robust)}" if isinstance(partition, Scale) else "")


def is_best(partition: Partition) -> bool:
    family = partition.family if isinstance(partition, Scale) else None
    return family is not None and family.own == family.best


def label(partition: Partition, community: int) -> str:
    return f"{tag(partition, community)}: {shortened(partition._naming.short_name(community))}"


def tag(partition: Partition, community: int) -> str:
    """Its number in the tables, after that of its scale if there are several."""
    family = partition.family if isinstance(partition, Scale) else None
    return f"s{family.own}.{community}" if family and len(family.memberships) > 1 else str(community)


def shortened(text: str) -> str:
    """On one line, and with no character that SVG forbids."""
    text = " ".join("".join(letter if letter.isprintable() else " " for letter in text[: 4 * _LABEL_WIDTH]).split())
    return text if len(text) <= _LABEL_WIDTH else f"{text[: _LABEL_WIDTH - 1].rstrip()}…"


def second_kind(source: Source) -> NDArray[np.bool_]:
    """Which nodes are of the second kind, if the attribute `bipartite` says so and every edge joins two kinds."""
    network, kinds = source.network, source.attributes.get("bipartite")
    if kinds and len(kinds.values) == 2 and not network.inside(kinds.codes == 1).any():
        return kinds.codes == 1
    return np.zeros(network.n_nodes, bool)


def ranks(finest_first: list[Labels]) -> list[Ints]:
    """For each partition, its communities' places in an order that keeps those of one coarser community together."""
    places: list[Ints] = []
    for index in reversed(range(len(finest_first))):
        labels = finest_first[index]
        keys = places[0][plurality(labels, finest_first[index + 1])] if places else np.arange(count(labels))
        places.insert(0, np.argsort(np.argsort(keys, kind="stable")))
    return places
