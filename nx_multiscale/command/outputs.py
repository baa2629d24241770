"""The files that the command writes."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import networkx as nx

import nx_multiscale as nxm

from ..plumbing.atomic import check_writable, replacing
from .exports import write_csv
from .graph_export import GRAPH_SUFFIXES, write_graph


def check_outputs(options: Namespace) -> None:
    """Find now, and not after a long scan, what would stop a file from being written."""
    taken = {_identity(options.file): "the input"} if options.file else {}
    for flag in _WRITERS:
        if (given := getattr(options, flag)) is None:
            continue
        if (identity := _identity(given)) in taken:
            raise ValueError(f"--{flag} {given} would overwrite {taken[identity]}; choose another name.")
        check_writable(given)
        taken[identity] = f"--{flag}"
    if options.graph and _suffix(options.graph) not in GRAPH_SUFFIXES:
        raise ValueError(f"--graph {options.graph} must end in .graphml or .gexf.")
    if options.figure:
        _ = nxm.plot_overview  # without Matplotlib, this says how to install it

        if _suffix(options.figure) not in (".png", ".pdf", ".svg", ".jpg", ".jpeg"):
            raise ValueError(f"--figure {options.figure} must end in .png, .pdf, .svg or .jpg.")


def write_outputs(options: Namespace, graph: nx.Graph | nxm.GraphFile, scales: nxm.Scales) -> list[OSError]:
    """Write each file that can be written, and return the errors of the others."""
    errors = []
    for flag, write in _WRITERS.items():
        try:
            if path := getattr(options, flag):
                write(path, graph, scales)
        except OSError as error:
            errors.append(error)
    return errors


def _identity(given: str) -> object:
    """Equal for all names of one file: through ~, links, or another letter case where that makes no difference."""
    path = Path(os.path.expanduser(given))
    return (path.stat().st_dev, path.stat().st_ino) if path.is_file() else path.resolve()


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _csv(path: str, _: object, scales: nxm.Scales) -> None:
    with replacing(path) as stream:
        write_csv(stream, scales)


def _graph(path: str, graph: nx.Graph | nxm.GraphFile, scales: nxm.Scales) -> None:
    with replacing(path) as stream:
        write_graph(stream, _suffix(path), graph, scales)


def _figure(path: str, _: object, scales: nxm.Scales) -> None:
    from matplotlib.figure import Figure

    with replacing(path) as stream:
        figure = nxm.plot_overview(scales, Figure(figsize=(12, 10), layout="constrained"))
        figure.savefig(stream, format=_suffix(path)[1:], dpi=130)


_WRITERS: dict[str, Callable[[str, nx.Graph | nxm.GraphFile, nxm.Scales], None]] = {
    "save": lambda path, _, scales: scales.save(path),
    "csv": _csv,
    "graph": _graph,
    "figure": _figure,
}
