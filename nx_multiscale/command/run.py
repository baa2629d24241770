"""From a file to a table, and to the files that were asked for."""

from __future__ import annotations

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import Any, TextIO

import networkx as nx

import nx_multiscale as nxm

from .exports import as_json, in_node_order
from .outputs import check_outputs, write_outputs
from .problems import described

_READING = (
    "directed",
    "weight",
    "columns",
    "two_mode",
    "part",
    "header",
    "comments",
    "separator",
    "decimal",
    "encoding",
    "format",
    "skip_missing",
)
_SCANNING = "n_communities", "quality", "resolution", "optimizer", "significance", "seed", "n_jobs", "progress"

_LISTED_COMMUNITIES = 50
_LISTED_NODES = 6


def run(options: Namespace) -> int:
    """Do the job, and return the exit status. A user's mistake gets one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the console cannot show
    try:
        errors: list[Any] = _run(options)
    except (ValueError, ImportError, OSError) as error:
        errors = [error]
    for problem in errors:
        print(f"nx-multiscale: {described(problem)}", file=sys.stderr)
    return 1 if errors else 0


def _run(options: Namespace) -> list[OSError]:
    """The result is shown before any file is written, so that a failed write does not lose it."""
    check_outputs(options)
    graph: nx.Graph | nxm.GraphFile
    if options.example:
        graph = nx.relabel_nodes(nxm.sales_pardo_graph(seed=0), str)
        n_edges, directed = graph.size(), False
        read = f"Sales-Pardo benchmark: {len(graph)} nodes, {n_edges:,} edges; planted: 64, 16 and 4 groups"
    else:
        graph = nxm.read_file(options.file, **{name: getattr(options, name) for name in _READING})
        n_edges, directed, read = graph.n_edges, graph.directed, f"{options.file}: {graph.summary()}"
    _show(read, sys.stderr if options.json else sys.stdout)

    scales = nxm.multiscale_partitions(graph, **{name: getattr(options, name) for name in _SCANNING})
    lines = [as_json(scales, n_edges, directed)] if options.json else _result_lines(scales, options.seed is None)
    _show("\n".join(lines), sys.stdout)
    return write_outputs(options, graph, scales)


def _show(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:  # as in `nx-multiscale FILE --csv a.csv | head`; the files are still wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _result_lines(scales: nxm.Scales, with_seed: bool) -> Iterator[str]:
    yield str(scales)
    if with_seed:
        yield f"To repeat this run, pass --seed {scales.options.seed}"
    if partition := scales.requested:
        yield f"The best partition into {partition.n_counted} communities:"
        for number, names in enumerate(in_node_order(scales.nodes, partition)[:_LISTED_COMMUNITIES]):
            more = ", ..." if len(names) > _LISTED_NODES else ""
            yield f"{number:>5}  {len(names):,} nodes: {', '.join(map(str, names[:_LISTED_NODES]))}{more}"
        if len(partition) > _LISTED_COMMUNITIES:
            yield f"and {len(partition) - _LISTED_COMMUNITIES:,} more; --csv writes them all"
