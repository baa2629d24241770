"""What the command prints of a result."""

from argparse import Namespace
from collections.abc import Iterator

import numpy as np
import pandas as pd

import nx_multiscale as nxm

from ..plumbing.messages import counted
from .problems import with_flags

_OF_THE_BEST = 10  # communities
_OF_THE_REQUESTED = 50
_ATTRIBUTES = 20


def result_lines(scales: nxm.Scales, options: Namespace) -> Iterator[str]:
    yield str(scales)
    if best := scales.best:
        yield f"\nThe communities of the best scale, {scales.best_index}:"
        yield from _communities(best, _OF_THE_BEST)
        yield from _attributes(scales)
    if partition := scales.requested:
        yield f"\nThe best partition into {partition.n_counted} communities:"
        yield from _communities(partition, _OF_THE_REQUESTED)
    if advice := scales.advice():
        yield "\nWhat to try next:"
        yield from (f"- {with_flags(one)}" for one in advice)
    if options.seed is None:
        yield f"\nTo repeat this run, pass --seed {scales.options.seed}"


def _communities(partition: nxm.Partition, most: int) -> Iterator[str]:
    sizes, names, listed = np.bincount(partition.membership).tolist(), partition.names, partition.counted[:most]
    for number in listed.tolist():
        size = counted(sizes[number], "node").rjust(len(counted(sizes[0], "node")))
        grades = partition.community_robust if isinstance(partition, nxm.Scale) else None
        grade = "" if grades is None else "robust  " if grades[number] else "fuzzy   "
        yield f"{number:>5}  {size}  {grade}{_printable(names[number])}"
    if partition.n_counted > most:
        yield f"and {partition.n_counted - most:,} smaller; --community-csv writes them all"


def _attributes(scales: nxm.Scales) -> Iterator[str]:
    table = scales.compare_attributes()
    closest, likeness = table.pop("closest_scale"), table.max(axis=1).sort_values(ascending=False, kind="stable")
    if len(table):
        yield "\nThe scale that follows each attribute most closely (adjusted mutual information, 1 at most):"
    for name, value in likeness[:_ATTRIBUTES].items():
        index = closest[name]  # type: ignore[call-overload]
        where = "none" if pd.isna(index) else f"scale {index}, with {scales[index].n_counted:,} communities"
        yield f"  {_printable(str(name))}: {where} ({max(value, 0):.2f})"
    if len(table) > _ATTRIBUTES:
        yield f"and {len(table) - _ATTRIBUTES:,} more; --report has them all"


def _printable(text: str) -> str:
    """A terminal would obey a name's control characters."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
