"""The files that the command writes."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

import networkx as nx

import nx_multiscale as nxm

from ..plumbing.atomic import replacing
from .exports import REQUESTED, write_csv

_GRAPH_WRITERS = {".graphml": nx.write_graphml, ".gexf": nx.write_gexf}


def check_outputs(options: Namespace) -> None:
    """Find now, and not after a long scan, what would stop a file from being written."""
    taken = {Path(options.file).resolve(): "the input"} if options.file else {}
    for flag in ("csv", "graph", "figure", "save"):
        if (given := getattr(options, flag)) is None:
            continue
        path = Path(given).resolve()
        if path in taken:
            raise ValueError(f"--{flag} {given} would overwrite {taken[path]}; choose another name.")
        if path.is_dir() or not path.parent.is_dir():
            raise ValueError(f"--{flag} {given} must name a file in a folder that exists.")
        taken[path] = f"--{flag}"
    if options.graph and _suffix(options.graph) not in _GRAPH_WRITERS:
        raise ValueError(f"--graph {options.graph} must end in .graphml or .gexf.")
    if options.figure:
        _ = nxm.plot_overview  # without Matplotlib, this says how to install it

        if _suffix(options.figure) not in (".png", ".pdf", ".svg", ".jpg", ".jpeg"):
            raise ValueError(f"--figure {options.figure} must end in .png, .pdf, .svg or .jpg.")


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def write_outputs(options: Namespace, graph: nx.Graph | nxm.GraphFile, scales: nxm.Scales) -> None:
    if options.save:
        scales.save(options.save)
    if options.csv:
        with replacing(options.csv) as stream:
            write_csv(stream, scales)
    if options.graph:
        annotated = graph if isinstance(graph, nx.Graph) else graph.to_networkx()
        scales.annotate(annotated)
        if scales.requested:
            scales.requested.annotate(annotated, REQUESTED)
        with replacing(options.graph) as stream:
            _GRAPH_WRITERS[_suffix(options.graph)](annotated, stream)
    if options.figure:
        from matplotlib.figure import Figure

        with replacing(options.figure) as stream:
            figure = nxm.plot_overview(scales, Figure(figsize=(12, 10), layout="constrained"))
            figure.savefig(stream, format=_suffix(options.figure)[1:], dpi=130)
