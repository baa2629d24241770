"""Put the page together."""

from __future__ import annotations

import os

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from ..graphs.types import Positions
from ..layout.flows import flows
from ..layout.shown import featured, title
from ..plumbing.atomic import check_writable, replacing
from ..results import summary
from ..results.scales import Scales
from ..results.traits import closest, groupings, likeness
from . import charts, methods, verdict
from .data import explorer_data

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}


def write_report(scales: Scales, path: str | os.PathLike[str], heading: str | None, pos: Positions | None) -> None:
    check_writable(path)
    main = featured(scales)
    partitions = [column.partition for column in flows(scales).columns]
    partitions += [
        one for one in (main, scales.requested) if one is not None and not any(one is own for own in partitions)
    ]
    places = {id(partition): place for place, partition in enumerate(partitions)}
    figures = {
        "flows": charts.flow_chart(scales),
        "network": charts.network_chart(main, places[id(main)], pos),
        "scan": charts.scan_chart(scales),
        "persistence": charts.persistence_chart(scales, places),
    }
    paragraph, references = methods.described(scales)
    page = _TEMPLATES.get_template("page.html").render(
        title=heading or "Communities at every scale",
        verdict=verdict.sentences(scales),
        advice=scales.advice(),
        rows=summary.rows(scales),
        best=scales.best_index,
        notes=summary.notes(scales),
        attributes=_attribute_rows(scales),
        shown=title(main),
        figures={name: figure.to_plotly_json() for name, figure in figures.items() if figure},
        data=explorer_data(scales, partitions) | {"main": places[id(main)]},
        methods=paragraph,
        call=methods.call(scales),
        references=references,
        plotly=get_plotlyjs(),
    )
    with replacing(path) as stream:
        stream.write(page.encode("utf-8", "backslashreplace"))


def _attribute_rows(scales: Scales) -> list[dict[str, str]]:
    rows = []
    for grouping in groupings(scales.source) if scales else ():
        own = [likeness(grouping, scale.membership) for scale in scales]
        nearest = "none" if (index := closest(own)) is None else title(scales[index])
        by_scale = {f"scale {index}": f"{max(value, 0):.2f}" for index, value in enumerate(own)}
        rows.append({"attribute": grouping.attribute, "closest": nearest} | by_scale)
    return rows
