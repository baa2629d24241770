"""What the plots share: new figures, and text that stays text."""

from collections.abc import Sequence
from typing import Any

import matplotlib
import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter
from matplotlib.transforms import offset_copy

SMALL = 8  # points, for labels
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}


class _ShownOnce(Figure):
    """A notebook shows a cell's value, and then every figure that pyplot still holds."""

    def _repr_mimebundle_(self, **_: object) -> None:
        if "inline" in matplotlib.get_backend():
            plt.close(self)


def new_figure(size: tuple[float, float]) -> Figure:
    return plt.figure(figsize=size, layout="constrained", FigureClass=_ShownOnce)


def axes_or_new(ax: Axes | None, size: tuple[float, float]) -> Axes:
    return ax or new_figure(size).subplots()


def size_in_points(ax: Axes) -> tuple[float, float]:
    """Before the figure is laid out, which on the whole makes it larger."""
    return ax.bbox.width * 72 / ax.figure.dpi, ax.bbox.height * 72 / ax.figure.dpi


def say(ax: Axes, message: str) -> Axes:
    ax.text(0.5, 0.5, message, ha="center", va="center", color="dimgrey", transform=ax.transAxes)
    ax.set_axis_off()
    return ax


def legend_below(ax: Axes, handles: Sequence[Artist], n_columns: int, points: float = 0, title: str = "") -> None:
    """`points` leaves room for the labels of the axis."""
    below = offset_copy(ax.transAxes, ax.figure.figure, y=-points, units="points")
    legend = ax.legend(
        handles=handles,
        title=title or None,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        ncols=n_columns,
        frameon=False,
        fontsize=SMALL,
        title_fontsize=SMALL + 1,
        columnspacing=1.2,
        handlelength=1.5,
    )
    plt.setp(legend.get_texts(), **AS_TYPED)


def resolution_axis(ax: Axes, low: float, high: float) -> None:
    ax.set(xscale="log", xlim=(low, high), xlabel="resolution γ")
    plain_ticks(ax.xaxis, high / low)


def plain_ticks(axis: Axis, span: float) -> None:
    """On a logarithmic axis that spans this factor: few enough to read, and written without powers."""
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if span < 60 else (1,), numticks=12 if span < 60 else 6))
    axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axis.set_minor_formatter(NullFormatter())
