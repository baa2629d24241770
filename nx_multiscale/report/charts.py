"""The layouts as Plotly figures. A mark that opens communities has ``[partition, *communities]`` as its custom data."""

import html
from collections import defaultdict
from typing import Any

import numpy as np

from ..graphs.labels import Floats
from ..graphs.types import Positions
from ..layout.captions import captions
from ..layout.colours import as_hex, colours
from ..layout.flows import BAR_WIDTH, flows
from ..layout.positions import drawing
from ..layout.resolutions import lives, range_of, steps
from ..layout.shown import (
    ENEMY,
    GRADE_COLOURS,
    graded_title,
    is_best,
    label,
    second_kind,
    shortened,
)
from ..plumbing.messages import counted
from ..results.partition import Partition
from ..results.scales import Scales
from ..results.summary import grade

Chart = dict[str, Any]  # Plotly's classes would take a third of the report's time to check it, so the tests do that

_SIDE, _FONT = 620, 11  # pixels
_MOST_POINTS = 6000  # beyond these a browser grows slow
_MOST_LINES = 10_000
_LABEL = {"bgcolor": "white", "bordercolor": "grey"}
_NAME = {"bgcolor": "rgba(255,255,255,0.45)", "borderpad": 0}
_HIDDEN = {"visible": False, "fixedrange": True}


def flow_chart(scales: Scales) -> Chart | None:
    columns, ribbons, shades = flows(scales)
    if not columns:
        return None
    by_colour = defaultdict(list)
    for place, colour in enumerate(as_hex(shades)):
        by_colour[colour].append(place)
    traces = [
        _lines(ribbons[own].round(4), fill="toself", fillcolor=colour, opacity=0.3, mode="none")
        for colour, own in by_colour.items()
    ]
    notes = []
    for x, column in enumerate(columns):
        bars = column.bars
        traces.append(
            {
                "type": "bar",
                "x": [x] * len(bars),
                "base": [bar.top for bar in bars],
                "y": [bar.height for bar in bars],
                "width": BAR_WIDTH * 1.3,
                "opacity": column.opacity,
                "marker": {
                    "color": as_hex(np.array([bar.colour for bar in bars])),
                    "line": {"width": 0},
                    "pattern": {"shape": ["/" * bar.is_fuzzy for bar in bars], "size": 6, "solidity": 0.7},
                },
                "customdata": [[x, *bar.communities] for bar in bars],
                "hovertext": [f"{_text(bar.label)}<br>{counted(bar.n_nodes, 'node')}" for bar in bars],
                "hoverinfo": "text",
            }
        )
        for bar in column.labelled(14 / _SIDE):
            text = _text(bar.worded(max(130 // len(columns), 18)))
            notes.append(
                _note(x + BAR_WIDTH * 0.65, bar.top + bar.height / 2, text, [x, *bar.communities], xanchor="left")
            )
    headings = ["<br>".join(column.heading) for column in columns]
    headings = [
        f"<b>{text}</b>" if is_best(one.partition) else text for text, one in zip(headings, columns, strict=True)
    ]
    xaxis = {"range": [-0.35, len(columns) - 0.05], "tickvals": list(range(len(columns))), "ticktext": headings}
    xaxis |= {"side": "top", "fixedrange": True, "showgrid": False, "zeroline": False, "tickangle": 0}
    return _figure(
        traces, _SIDE + 60, annotations=notes, barmode="overlay", xaxis=xaxis, yaxis=_HIDDEN | {"range": [1.01, -0.02]}
    )


def network_chart(partition: Partition, place: int, pos: Positions | None) -> Chart | None:
    drawn, source, labels = drawing(partition, pos), partition.source, partition.membership
    if not len(placed := np.flatnonzero(~np.isnan(drawn.places[:, 0]))):
        return None
    nodes = np.sort(np.random.default_rng(0).permutation(placed)[:_MOST_POINTS])
    homes = {community: _text(label(partition, community)) for community in np.unique(labels[nodes]).tolist()}
    opacity = 0.5 if len(drawn.allies) < 1000 else 0.2
    traces = [
        _lines(links[:_MOST_LINES], mode="lines", opacity=opacity, line={"color": colour, "width": 0.7, "dash": dash})
        for links, colour, dash in ((drawn.allies, "grey", "solid"), (drawn.enemies, ENEMY, "dash"))
    ]
    traces.append(
        {
            "type": "scatter",
            "mode": "markers",
            "x": drawn.places[nodes, 0].tolist(),
            "y": drawn.places[nodes, 1].tolist(),
            "marker": {
                "color": as_hex(colours(partition)[labels[nodes]]),
                "size": float(np.clip(300 / np.sqrt(len(nodes)), 5, 13)),
                "symbol": second_kind(source)[nodes].astype(int).tolist(),
            },
            "customdata": [[place, community] for community in labels[nodes].tolist()],
            "hovertext": [f"{_text(shortened(source.captions[node]))}<br>in {homes[labels[node]]}" for node in nodes],
            "hoverinfo": "text",
        }
    )
    notes = [
        _note(x, y, _text(text), [place, community], **_LABEL if is_label else _NAME)
        for x, y, text, community, is_label in captions(partition, drawn.places, _SIDE / _FONT)
    ]
    if len(nodes) < len(placed):
        sample = f"A random {len(nodes):,} of the {len(placed):,} nodes"
        notes.append({"text": sample, "x": 0, "y": 0, "xref": "paper", "yref": "paper", "showarrow": False})
    return _figure(
        traces, _SIDE, annotations=notes, xaxis={"visible": False}, yaxis={"visible": False, "scaleanchor": "x"}
    )


def scan_chart(scales: Scales) -> Chart | None:
    if (envelope := steps(scales)) is None:
        return None
    line = {"shape": "hv", "color": "black", "width": 1.5}
    counts = [*envelope.counts, envelope.counts[-1]]
    traces = [{"type": "scatter", "mode": "lines", "x": envelope.edges.tolist(), "y": counts, "line": line}]
    traces[0]["hovertemplate"] = "%{y:,} communities from γ = %{x:.3g}<extra></extra>"
    bands = []
    for scale in scales:
        colour, is_top = GRADE_COLOURS[grade(scale.robust)], is_best(scale)
        marker = {"color": colour, "size": 16 if is_top else 9, "symbol": "star" if is_top else "circle"}
        point = {"x": [scale.resolution], "y": [scale.n_counted], "hovertext": graded_title(scale), "hoverinfo": "text"}
        traces.append({"type": "scatter", "mode": "markers", "marker": marker, **point})
        if scale.interval:
            low, high = np.clip(scale.interval, *envelope.range).tolist()
            bands.append(
                {"type": "rect", "x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1, "fillcolor": colour}
            )
    bands = [band | {"opacity": 0.18, "line": {"width": 0}, "layer": "below"} for band in bands]
    return _figure(traces, 320, shapes=bands, xaxis=_resolutions(envelope.range), yaxis=_log_axis("communities"))


def persistence_chart(scales: Scales, places: dict[int, int]) -> Chart | None:
    rows, envelope = lives(scales), steps(scales)
    if not rows or envelope is None:
        return None
    marks = [(row, life, *stretch) for row, life in enumerate(rows) for stretch in life.stretches]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, *_ in marks],
        "base": [low for _, _, low, _, _ in marks],
        "x": [high - low for _, _, low, high, _ in marks],
        "width": 0.75,
        "marker": {
            "color": as_hex(np.reshape([life.colour for _, life, *_ in marks], (-1, 3))),
            "opacity": [opacity for *_, opacity in marks],
            "line": {"width": 0},
        },
        "customdata": [[places[id(life.partition)], life.community] for _, life, *_ in marks],
        "hovertext": [f"{_text(life.label)}<br>γ from {low:.3g} to {high:.3g}" for _, life, low, high, _ in marks],
        "hoverinfo": "text",
    }
    yaxis = {"tickvals": list(range(len(rows))), "ticktext": [_text(life.label) for life in rows]}
    yaxis |= {"range": [len(rows) - 0.5, -0.5], "fixedrange": True, "zeroline": False, "showgrid": False}
    return _figure(
        [bars], 70 + 19 * len(rows), barmode="overlay", xaxis=_resolutions(range_of(rows, envelope)), yaxis=yaxis
    )


def _figure(traces: list[dict[str, Any]], height: int, **layout: Any) -> Chart:
    for axis in "xaxis", "yaxis":
        layout[axis] = layout[axis] | {"automargin": True}
    font = {"family": "system-ui, sans-serif", "size": 12, "color": "#222"}
    layout |= {"height": height, "font": font, "margin": dict.fromkeys("lrtb", 8), "showlegend": False}
    return {"data": traces, "layout": layout | {"hovermode": "closest"}}


def _lines(paths: Floats, **style: Any) -> dict[str, Any]:
    """Many lines or outlines as one trace, with a gap after each."""
    x, y = ([value for path in paths[:, :, axis].tolist() for value in (*path, None)] for axis in (0, 1))
    return {"type": "scatter", "x": x, "y": y, "hoverinfo": "skip", **style}


def _note(x: float, y: float, text: str, opens: list[int], **style: Any) -> dict[str, Any]:
    """An annotation has no custom data, so its name holds that."""
    return {
        "x": x,
        "y": y,
        "text": text,
        "name": str(opens),
        "showarrow": False,
        "captureevents": True,
        "font": {"size": _FONT},
        **style,
    }


def _log_axis(text: str) -> dict[str, Any]:
    return {"type": "log", "title": {"text": text}, "fixedrange": True, "dtick": 1, "exponentformat": "none"}


def _resolutions(shown: tuple[float, float]) -> dict[str, Any]:
    ticks = {"dtick": "D2", "minorloglabels": "complete"} if shown[1] < 60 * shown[0] else {}
    return _log_axis("resolution γ") | {"range": np.log10(shown).tolist(), **ticks}


def _text(name: str) -> str:
    """Plotly reads some HTML in its labels, but of the entities not that for a quotation mark."""
    return html.escape(name, quote=False)
