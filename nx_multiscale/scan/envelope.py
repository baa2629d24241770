"""The upper envelope of the partitions' quality curves (Weir, Emmons, Gibson, Taylor and Mucha 2017)."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from ..graphs.labels import Floats
from ..quality.base import Curve, Line

_POINTS_PER_DECADE = 250  # so that a crossing of curves is placed within 1%
_ROUNDING = 1e-11

Stretch = tuple[int, float, float]  # the index of the curve that is on top from one resolution to another


def of_lines(lines: Sequence[Line], low: float, high: float) -> list[Stretch]:
    """The exact envelope between two resolutions. Of equal lines, the earliest wins."""
    hull: list[tuple[int, float]] = []  # each line with the resolution at which it takes over
    for index in sorted(range(len(lines)), key=lambda i: (-lines[i].slope, -lines[i].height, i)):
        line, start = lines[index], 0.0
        while hull:
            top, top_start = lines[hull[-1][0]], hull[-1][1]
            lead, flatter = top.height - line.height, top.slope - line.slope
            if flatter > _ROUNDING * abs(top.slope):
                start = lead / flatter if lead > _ROUNDING * abs(top.height) else 0.0
            else:  # parallel
                start = 0.0 if lead < -_ROUNDING * abs(top.height) else math.inf
            if start > top_start * (1 + _ROUNDING):
                break
            hull.pop()
            start = 0.0
        if start < math.inf:
            hull.append((index, start))
    ends = [start for _, start in hull[1:]] + [math.inf]
    stretches = [(i, max(start, low), min(end, high)) for (i, start), end in zip(hull, ends, strict=True)]
    return [(index, start, end) for index, start, end in stretches if start < end]


def of_curves(curves: Sequence[Curve], low: float, high: float, allowed: Callable[[Floats], Floats]) -> list[Stretch]:
    """The envelope on a fine grid of the allowed resolutions."""
    n_points = 2 + math.ceil(_POINTS_PER_DECADE * math.log10(high / low))
    grid = np.unique(allowed(np.geomspace(low, high, n_points)))
    winners, best = np.zeros(len(grid), dtype=int), np.full(len(grid), -np.inf)
    for index, curve in enumerate(curves):
        values = curve(grid)
        better = values * (1 - _ROUNDING * np.sign(values)) > best
        winners[better], best[better] = index, values[better]
    changes = [0, *(np.flatnonzero(np.diff(winners)) + 1), len(grid)]
    bounds = np.r_[grid[0], np.sqrt(grid[:-1] * grid[1:]), grid[-1]]
    return [(int(winners[a]), float(bounds[a]), float(bounds[b])) for a, b in pairwise(changes)]
