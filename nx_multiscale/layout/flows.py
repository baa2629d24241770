"""The flow diagram: a column of bars for each partition, coarsest first, and ribbons for the nodes that they share.

Column i stands at x = i, and y runs from 0 at the top to 1.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats, Ints, Labels, groups, overlaps, plurality
from ..plumbing.messages import counted
from ..results.partition import Partition, best_at
from ..results.scale import Scale
from ..results.scales import Scales
from ..results.summary import grade, number
from .colours import GREY, colours
from .shown import featured, label, once, ranks, shortened, title

BAR_WIDTH = 0.07
PALE = 0.55

_THINNEST = 1 / 250  # of the nodes; smaller communities share a bar
_GAPS = 0.12  # of the height
_MOST_RIBBONS = 1500  # between two columns; the rest are far thinner than a pixel
_AROUND = 1 / 2.5, 2.5, 6  # times as many communities as a lone scale has
_WITHOUT_A_SCALE = 2, 4, 8


class Bar(NamedTuple):
    communities: list[int]  # several if they are too thin to see
    n_nodes: int
    top: float
    height: float
    colour: Floats
    label: str
    is_fuzzy: bool

    def worded(self, n_letters: int) -> str:
        """Its label and size in so many letters."""
        room = n_letters - len(size := f" ({self.n_nodes:,})")
        if len(self.label) <= room:
            return self.label + size
        return re.sub(r"(: node)? ?\d*$", "", self.label[: room - 1]) + "…" + size  # half a number is another number


class Column(NamedTuple):
    partition: Partition
    heading: list[str]
    bars: list[Bar]
    opacity: float  # less for a partition that is only there for comparison

    def labelled(self, line_height: float) -> list[Bar]:
        """The bars whose labels have room, the largest communities first."""
        kept: list[Bar] = []
        for bar in sorted(self.bars, key=lambda bar: (len(bar.communities) > 1, -bar.height)):
            middle = bar.top + bar.height / 2
            if bar.height > line_height / 4 and all(
                abs(middle - one.top - one.height / 2) > line_height for one in kept
            ):
                kept.append(bar)
        return kept


class Flows(NamedTuple):
    columns: list[Column]
    ribbons: Floats  # outlines, as ribbon by point by x and y
    ribbon_colours: Floats


@once
def flows(scales: Scales) -> Flows:
    """Of the scales. A lone one, or none, is shown among other partitions of the scan, to see what splits."""
    return _laid_out(scales, _partitions(scales))


@once
def _partitions(scales: Scales) -> list[Partition]:
    if len(scales) > 1:
        return list(scales)
    main = scales.best or scales.requested or scales.cut
    counts = [main.n_counted * factor for factor in _AROUND] if main else _WITHOUT_A_SCALE
    divided = [one for one in scales.envelope if 1 < one.n_counted < np.count_nonzero(scales.source.core.nodes)]
    nearest = (min(divided, key=lambda one: abs(math.log(one.n_counted / wanted)), default=None) for wanted in counts)
    by_count = {one.n_counted: one for one in (*nearest, scales.requested, main) if one}
    return [by_count[n_counted] for n_counted in sorted(by_count, reverse=True)]


def _is_listed(partition: Partition, scales: Scales) -> bool:
    return isinstance(partition, Scale) or partition is featured(scales)


def colours_among(partition: Partition, scales: Scales) -> Floats:
    """A partition that is only there for comparison has the colours of the one that stands for the result."""
    main = featured(scales)
    if _is_listed(partition, scales):
        return colours(partition)
    if main.n_counted < 2 and (others := _partitions(scales)):
        main = others[len(others) // 2]
    return colours(main)[plurality(partition.membership, main.membership)]


def flows_at(scales: Scales, resolutions: Iterable[float]) -> Flows:
    """Of the best partitions at these resolutions."""
    found = defaultdict(list)
    for resolution in sorted(resolutions, reverse=True):
        found[best_at(scales.envelope, resolution)].append(resolution)
    own = [next((scale for scale in scales if scale == partition), partition) for partition in found]
    return _laid_out(scales, own, list(found.values()))


def _laid_out(scales: Scales, finest_first: list[Partition], resolutions: list[list[float]] | None = None) -> Flows:
    memberships = [partition.membership for partition in finest_first]
    columns, bars_of_nodes = list[Column](), list[Labels]()
    for index, places in reversed(list(enumerate(ranks(memberships)))):
        partition = finest_first[index]
        bar_of = _pooled(partition.membership, places, bars_of_nodes[-1] if bars_of_nodes else None)
        heading = _heading(partition, resolutions[index] if resolutions else [partition.resolution])
        columns.append(
            Column(partition, heading, _bars(partition, bar_of, scales), 1 if _is_listed(partition, scales) else PALE)
        )
        bars_of_nodes.append(bar_of[partition.membership])
    ribbons = [_ribbons(x, columns[x], columns[x + 1], *pair) for x, pair in enumerate(pairwise(bars_of_nodes))]
    outlines, shades = (
        map(np.concatenate, zip(*ribbons, strict=True)) if ribbons else (np.zeros((0, 0, 2)), np.zeros((0, 3)))
    )
    return Flows(columns, outlines, shades)


def _heading(partition: Partition, resolutions: list[float]) -> list[str]:
    span = " to ".join(dict.fromkeys(map(number, (min(resolutions), max(resolutions)))))
    where = "mixed γ" if isinstance(partition, Scale) and not partition.interval else f"γ = {span}"
    graded = f", {grade(partition.robust)}" if isinstance(partition, Scale) else ""
    return [title(partition), counted(partition.n_counted, "community"), where + graded]


def _pooled(labels: Labels, places: Ints, parent_bars: Labels | None) -> Ints:
    """Each community's bar, counted from the top. Thin ones that follow each other under one parent share theirs."""
    order = np.argsort(places)
    is_thin = (np.bincount(labels) < _THINNEST * len(labels))[order]
    family = np.zeros(len(order)) if parent_bars is None else plurality(labels, parent_bars)[order]
    opens = np.r_[False, ~(is_thin[1:] & is_thin[:-1] & (family[1:] == family[:-1]))]
    return np.cumsum(opens)[places]


def _bars(partition: Partition, bar_of: Ints, scales: Scales) -> list[Bar]:
    """Only the communities that tables list have their numbers."""
    is_own, shades = _is_listed(partition, scales) or partition is scales.requested, colours_among(partition, scales)
    sizes = np.bincount(bar_of[partition.membership])
    heights = sizes / sizes.sum() * (1 - _GAPS)
    tops = np.cumsum(heights) - heights + _GAPS * (np.arange(len(heights)) + 0.5) / len(heights)
    bars = []
    for own, size, top, height in zip(groups(bar_of), sizes.tolist(), tops.tolist(), heights.tolist(), strict=True):
        if len(own) > 1:
            colour, text, is_fuzzy = (shades[own].mean(axis=0) + GREY) / 2, f"{len(own):,} small ones", False
        else:
            first = int(own[0])
            text = label(partition, first) if is_own else shortened(partition._naming.short_name(first))
            colour, is_fuzzy = shades[first], isinstance(partition, Scale) and not partition.community_robust[first]
        bars.append(Bar(own.tolist(), size, top, height, colour, text, is_fuzzy))
    return bars


def _ribbons(x: int, left: Column, right: Column, left_bars: Labels, right_bars: Labels) -> tuple[Floats, Floats]:
    sources, targets, sizes = overlaps(left_bars, right_bars)
    widths = sizes / len(left_bars) * (1 - _GAPS)
    kept = np.argsort(-sizes, kind="stable")[:_MOST_RIBBONS]
    starts, ends = _stacked(sources, targets, widths, left)[kept], _stacked(targets, sources, widths, right)[kept]
    along = np.linspace(0, 1, 13)
    upper = starts[:, None] + np.outer(ends - starts, along**2 * (3 - 2 * along))
    xs = x + BAR_WIDTH / 2 + along * (1 - BAR_WIDTH)
    outline = np.broadcast_arrays(np.r_[xs, xs[::-1]], np.hstack([upper, (upper + widths[kept, None])[:, ::-1]]))
    return np.stack(outline, axis=-1), np.array([bar.colour for bar in right.bars])[targets[kept]]


def _stacked(bars: Ints, partners: Ints, widths: Floats, column: Column) -> Floats:
    """Where each ribbon meets its bar, in the order of the bars at its other end."""
    order, before = np.lexsort((partners, bars)), np.empty(len(bars))
    before[order] = np.cumsum(widths[order]) - widths[order]
    totals, tops = np.bincount(bars, widths), np.array([bar.top for bar in column.bars])
    return tops[bars] + before - (np.cumsum(totals) - totals)[bars]
