"""The table that a result shows of itself, as text and as HTML."""

from __future__ import annotations

import html
import math
from typing import TYPE_CHECKING

import numpy as np

from ..plumbing.messages import counted

if TYPE_CHECKING:
    from .scale import Scale
    from .scales import Scales


def number(value: float) -> str:
    """Three significant digits, without an exponent in the usual range."""
    return f"{value:,.0f}" if 999 < abs(value) < 1e9 else f"{value:.3g}"


def grade(is_robust: bool) -> str:
    return "robust" if is_robust else "fuzzy"


def span(interval: tuple[float, float]) -> str:
    return f"{number(interval[0])} to {number(interval[1])}"


def as_text(scales: Scales) -> str:
    cells = rows(scales)
    table = [list(cells[0]), *(list(row.values()) for row in cells)] if cells else []
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = ["  ".join(map(str.rjust, row, widths, strict=True)).rstrip() for row in table]
    return "\n".join([_title(scales), *lines, *notes(scales)])


def as_html(scales: Scales) -> str:
    def tagged(tag: str, *texts: str) -> str:
        return "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts)

    cells = rows(scales)
    body = "".join(f"<tr>{tagged('td', *row.values())}</tr>" for row in cells)
    table = f"<table><thead><tr>{tagged('th', *cells[0])}</tr></thead><tbody>{body}</tbody></table>" if cells else ""
    return f"<div>{tagged('p', _title(scales))}{table}{tagged('p', *notes(scales))}</div>"


def why_empty(scales: Scales) -> str:
    if not scales.source.network.n_links:
        return "the graph has no edges"
    where = "at any resolution" if scales.options.resolution is None else "in the given range"
    reason = f"no partition {where} explains the edges better than chance"
    if scales.cut:
        reason = (
            "it is a continuum, like a lattice or one cloud of points. "
            f"Cuts beat chance, but none {where} stands out from the others"
        )
    if scales.n_small_components:
        reason += f" ({counted(scales.n_small_components, 'small component')} left whole)"
    return reason


def graph_size(scales: Scales) -> str:
    network = scales.source.network
    return f"{counted(network.n_nodes, 'node')} and {counted(network.n_links, 'edge')}"


def _title(scales: Scales) -> str:
    graph = graph_size(scales)
    if not scales:
        return f"No scales in {graph}: {why_empty(scales)}."
    return f"{counted(len(scales), 'scale')} in {graph}"


def rows(scales: Scales) -> list[dict[str, str]]:
    return [_row(scales, index, scale) for index, scale in enumerate(scales)]


def _row(scales: Scales, index: int, scale: Scale) -> dict[str, str]:
    row = {
        "scale": f"{'* ' if scale is scales.best and len(scales) > 1 else ''}{index}",
        "communities": f"{scale.n_counted:,}",
        "largest": f"{np.count_nonzero(scale.membership == 0):,}",
        "resolution": "mixed" if scale.interval is None else span(scale.interval),
        "time": number(scale.time),
    }
    if scale.r is not None:
        row["r"] = number(scale.r)
    if not _is_from_format_1(scales):
        row |= {"persistence": number(scale.persistence), "standing": f"{scale.standing:.3g}"}
    row |= {"agreement": f"{scale.agreement:.2f}", "evidence": number(scale.evidence)}
    if scale.p_value is not None:
        row["p-value"] = f"{scale.p_value:.2g}"
    return row | {
        "grade": grade(scale.robust),
        "robust part": "{:,} ({:.0%})".format(*robust_part(scale)),
    }


def robust_part(scale: Scale) -> tuple[int, float]:
    """How many communities are robust, and the share of the nodes in them, both without the small components."""
    labels = scale.membership[scale.source.core.nodes]
    is_robust = scale.community_robust[labels]
    return len(np.unique(labels[is_robust])), float(is_robust.mean())


def _is_from_format_1(scales: Scales) -> bool:
    return any(math.isnan(scale.standing) for scale in scales)


def notes(scales: Scales) -> list[str]:
    notes = list(scales.source.notes)
    if _is_from_format_1(scales):
        notes.append("Chosen and graded by release 0.1.0, which did not measure persistence.")
    else:
        if len(scales) > 1:
            notes.append("* best: the highest standing")
        if scales:
            notes.append("robust part: the communities that other runs find again, and their share of the nodes")
        if any(not scale.robust for scale in scales):
            notes.append("fuzzy: other runs draw some borders differently, so rely on its robust part")
    if any(scale.interval is None for scale in scales):
        notes.append("mixed: no single resolution shows this partition")
    if scales and scales.n_small_components:
        notes.append(f"Not counted: {counted(scales.n_small_components, 'small component')}, each one community")
    if scales.cut:
        notes.append(f"Its most persistent cut has {scales.cut.n_counted:,} parts.")
    return notes
