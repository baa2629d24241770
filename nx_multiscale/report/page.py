"""Put the page together."""

import os
from numbers import Integral

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from ..graphs.types import Positions
from ..layout.flows import flows
from ..layout.shown import featured, title
from ..plumbing.atomic import check_writable, replacing
from ..results import summary
from ..results.scales import Scales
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
    partitions += [main] * all(one is not main for one in partitions)
    partitions += [one for one in [scales.requested] if one and one not in partitions]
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
        shown=title(main) if scales else "a partition that is no scale",
        is_signed=bool((scales.source.network.weights < 0).any()),
        figures={name: figure for name, figure in figures.items() if figure},
        data=explorer_data(scales, partitions) | {"main": places[id(main)]},
        methods=paragraph,
        call=methods.call(scales),
        references=references,
        plotly=get_plotlyjs(),
    )
    with replacing(path) as stream:
        stream.write(page.encode("utf-8", "backslashreplace"))


def _attribute_rows(scales: Scales) -> list[dict[str, str]]:
    table = scales.compare_attributes() if scales and scales.source.attributes else None
    return [
        {"attribute": name, "closest": title(scales[int(index)]) if isinstance(index, Integral) else "none"}
        | {f"scale {place}": f"{max(value, 0):.2f}" for place, value in enumerate(values)}
        for name, index, *values in (() if table is None else table.itertuples())
    ]
