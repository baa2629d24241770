"""The files that the command writes."""

import os
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import pandas as pd

import nx_multiscale as nxm

from ..plumbing.atomic import check_writable, replacing
from .exports import community_table, node_table, write_csv
from .graph_export import GRAPH_SUFFIXES, write_graph
from .inputs import Input


class Finished(NamedTuple):
    given: Input
    scales: nxm.Scales


def check_outputs(options: Namespace) -> None:
    """Find now, and not after a long scan, what would stop a file from being written."""
    inputs = (options.file, "the input"), (options.nodes, "the table of nodes")
    taken = {_identity(path): what for path, what in inputs if path}
    for flag, given in _wanted(options):
        if (identity := _identity(given)) in taken:
            raise ValueError(f"--{flag} {given} would overwrite {taken[identity]}; choose another name.")
        check_writable(given)
        taken[identity] = f"--{flag}"
    if options.graph and _suffix(options.graph) not in GRAPH_SUFFIXES:
        raise ValueError(f"--graph {options.graph} must end in .graphml or .gexf.")
    if options.report:
        import_module("nx_multiscale.report")  # without its extra, this says how to install it
        if _suffix(options.report) not in (".html", ".htm"):
            raise ValueError(f"--report {options.report} must end in .html.")
    if options.figure:
        _ = nxm.plot_overview  # and this

        if _suffix(options.figure) not in (".png", ".pdf", ".svg", ".jpg", ".jpeg"):
            raise ValueError(f"--figure {options.figure} must end in .png, .pdf, .svg or .jpg.")


def write_outputs(options: Namespace, job: Finished) -> list[OSError]:
    """Write each file that can be written, and return the errors of the others."""
    errors = []
    for flag, path in _wanted(options):
        try:
            _WRITERS[flag](path, job)
        except OSError as error:
            errors.append(error)
    return errors


def _wanted(options: Namespace) -> list[tuple[str, str]]:
    return [(flag, path) for flag in _WRITERS if (path := getattr(options, flag.replace("-", "_"))) is not None]


def _identity(given: str) -> object:
    """Equal for all names of one file: through ~, links, or another letter case where that makes no difference."""
    path = Path(os.path.expanduser(given))
    return (path.stat().st_dev, path.stat().st_ino) if path.is_file() else path.resolve()


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _csv(path: str, table: pd.DataFrame) -> None:
    with replacing(path) as stream:
        write_csv(stream, table)


def _graph(path: str, job: Finished) -> None:
    with replacing(path) as stream:
        write_graph(stream, _suffix(path), job.given, job.scales)


def _figure(path: str, job: Finished) -> None:
    from matplotlib.figure import Figure

    with replacing(path) as stream:
        figure = nxm.plot_overview(job.scales, Figure(figsize=(15, 11), layout="constrained"), pos=job.given.positions)
        figure.savefig(stream, format=_suffix(path)[1:], dpi=130)


_WRITERS: dict[str, Callable[[str, Finished], None]] = {
    "save": lambda path, job: job.scales.save(path),
    "csv": lambda path, job: _csv(path, node_table(job.scales)),
    "community-csv": lambda path, job: _csv(path, community_table(job.scales)),
    "graph": _graph,
    "figure": _figure,
    "report": lambda path, job: job.scales.report(path, title=job.given.title, pos=job.given.positions),
}
