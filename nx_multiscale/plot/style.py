"""What the plots share: colours, axes and an order of communities."""

from __future__ import annotations

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from ..graphs.labels import Floats, Ints, count, plurality
from ..results.scale import Scale
from ..results.scales import Scales

ROBUST, FUZZY, FAINT = "#1b7f5c", "#d08a1d", "#c4c4c4"
NAMED_NODES = 40  # up to so many, a plot writes out their names

# tab20 with its strong shades first, and without its greys.
_PALETTE = colormaps["tab20"]([shade + 2 * hue for shade in (0, 1) for hue in range(10) if hue != 7])


def colours(communities: Ints) -> Floats:
    return _PALETTE[communities % len(_PALETTE)]


def axes_or_new(ax: Axes | None, size: tuple[float, float]) -> Axes:
    return ax or plt.subplots(figsize=size, layout="constrained")[1]


def say(ax: Axes, message: str) -> Axes:
    ax.text(0.5, 0.5, message, ha="center", va="center", color="dimgrey", transform=ax.transAxes)
    ax.set_axis_off()
    return ax


def name_of(scale: Scale) -> str:
    return f"{scale.n_counted:,}"


def ranks(scales: Scales) -> list[Ints]:
    """For each scale, its communities' places in an order that keeps those of one coarser community together."""
    places: list[Ints] = []
    for index in reversed(range(len(scales))):
        labels = scales[index].membership
        keys = places[0][plurality(labels, scales[index + 1].membership)] if places else np.arange(count(labels))
        places.insert(0, np.argsort(np.argsort(keys, kind="stable")))
    return places
