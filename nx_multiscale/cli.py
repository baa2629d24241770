"""The command `nx-multiscale`: from a file to a table, and to the files that were asked for."""

from __future__ import annotations

import json
import os
import re
import sys
from argparse import Namespace
from pathlib import Path

import networkx as nx

from .algorithms.generators import sales_pardo_graph
from .algorithms.multiscale import multiscale_communities, multiscale_partitions
from .algorithms.options import integer_seed
from .graphs.ingest import ingest
from .graphs.labels import Labels, count, largest_first
from .graphs.source import Source
from .reading import GraphFile, GraphFileError, read_file
from .results import exports
from .results.atomic import replacing
from .results.scales import Scales

_READING = "directed", "weight", "columns", "header", "comments", "separator", "decimal", "encoding", "format"
_FLAGS = {"n_communities": "--communities", "n_jobs": "--jobs"} | {
    name: f"--{name}" for name in ("quality", "optimizer", "significance", "resolution")
}
_KEYWORD = re.compile(rf"""\b({"|".join(_FLAGS)})(?:=["']?([\w-]+)["']?|(?= must))""")


def run(options: Namespace) -> int:
    """Do the job, and return the exit status. A user's mistake gets one line."""
    try:
        _run(options)
    except BrokenPipeError:  # as in `nx-multiscale FILE --json | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except GraphFileError as error:
        problem = error.message(flags=True)
    except (ValueError, ImportError, OSError) as error:
        problem = _KEYWORD.sub(lambda found: f"{_FLAGS[found[1]]} {found[2] or ''}".strip(), str(error))
        if isinstance(error, OSError) and error.filename:
            problem = f"{error.filename}: {error.strerror}"
    else:
        return 0
    print(f"nx-multiscale: {problem}", file=sys.stderr)
    return 1


def read_graph_for(options: Namespace) -> tuple[nx.Graph | GraphFile, Source, int, str]:
    """The graph that the options name, as read and as a `Source`, with its edge count and a line about it."""
    if options.example:
        graph = nx.relabel_nodes(sales_pardo_graph(seed=0), str)
        read = f"Sales-Pardo benchmark: {len(graph)} nodes, {graph.size():,} edges; planted: 64, 16 and 4 groups"
        return graph, ingest(graph), graph.size(), read
    file = read_file(options.file, **{name: getattr(options, name) for name in _READING})
    return file, file.source(signed=True), file.n_edges, f"{options.file}: {file.summary()}"


def _run(options: Namespace) -> None:
    _check_outputs(options)
    graph, source, n_edges, read = read_graph_for(options)
    print(read, file=sys.stderr if options.json else sys.stdout, flush=True)

    shared = {name: getattr(options, name) for name in ("quality", "optimizer", "resolution", "progress")}
    shared["n_jobs"] = options.jobs
    shared["seed"] = integer_seed(options.seed)
    # The count goes first, so that one which cannot be reached fails before the rest is worked out.
    partition = None
    if options.communities is not None:
        partition = multiscale_communities(source, n_communities=options.communities, **shared)
    scales = multiscale_partitions(source, significance=options.significance, **shared)
    columns = scales.memberships
    if partition is not None:
        columns["community"] = largest_first(source.labels(partition))

    _write_files(options, graph, scales, columns)
    wanted = exports.named_groups(source.nodes, columns["community"]) if "community" in columns else None
    if options.json:
        result = {"nodes": len(source.nodes), "edges": n_edges} | exports.as_json(scales)
        print(json.dumps(result | ({} if wanted is None else {"communities": wanted})))
        return
    print(scales)
    if options.seed is None:
        print(f"To repeat this run, pass --seed {scales.options.seed}")
    if wanted is not None:
        print(f"The best partition into {count(columns['community']) - scales.n_small_components} communities:")
        for number, names in enumerate(wanted[:50]):
            more = ", ..." if len(names) > 6 else ""
            print(f"{number:>5}  {len(names):,} nodes: {', '.join(map(str, names[:6]))}{more}")
        if len(wanted) > 50:
            print(f"and {len(wanted) - 50:,} more; --csv writes them all")


def _check_outputs(options: Namespace) -> None:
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
    if options.graph and _suffix(options.graph) not in exports.GRAPH_WRITERS:
        raise ValueError(f"--graph {options.graph} must end in .graphml or .gexf.")
    if options.figure:
        from . import plot  # noqa: F401 (it says how to install Matplotlib)

        if _suffix(options.figure) not in (".png", ".pdf", ".svg", ".jpg", ".jpeg"):
            raise ValueError(f"--figure {options.figure} must end in .png, .pdf, .svg or .jpg.")


def _suffix(path: str) -> str:
    return Path(path).suffix.lower()


def _write_files(options: Namespace, graph: nx.Graph | GraphFile, scales: Scales, columns: dict[str, Labels]) -> None:
    if options.save:
        scales.save(options.save)
    if options.csv:
        with replacing(options.csv) as stream:
            exports.write_csv(stream, scales.source.nodes, columns)
    if options.graph:
        with replacing(options.graph) as stream:
            whole = graph.to_networkx() if isinstance(graph, GraphFile) else graph
            exports.write_graph(stream, _suffix(options.graph), whole, columns)
    if options.figure:
        from matplotlib.figure import Figure

        from .plot import plot_overview

        with replacing(options.figure) as stream:
            figure = plot_overview(scales, Figure(figsize=(12, 10), layout="constrained"))
            figure.savefig(stream, format=_suffix(options.figure)[1:], dpi=130)
