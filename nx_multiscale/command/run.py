"""From a file to a table, and to the files that were asked for."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

import networkx as nx

import nx_multiscale as nxm

from .exports import as_json, in_node_order
from .outputs import check_outputs, write_outputs
from .problems import described

_READING = "directed", "weight", "columns", "header", "comments", "separator", "decimal", "encoding", "format"
_SCANNING = "n_communities", "quality", "resolution", "optimizer", "significance", "seed", "n_jobs", "progress"

_LISTED_COMMUNITIES = 50
_LISTED_NODES = 6


def run(options: Namespace) -> int:
    """Do the job, and return the exit status. A user's mistake gets one line."""
    try:
        _run(options)
    except BrokenPipeError:  # as in `nx-multiscale FILE --json | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, ImportError, OSError) as error:
        print(f"nx-multiscale: {described(error)}", file=sys.stderr)
        return 1
    return 0


def _run(options: Namespace) -> None:
    check_outputs(options)
    graph: nx.Graph | nxm.GraphFile
    if options.example:
        graph = nx.relabel_nodes(nxm.sales_pardo_graph(seed=0), str)
        n_edges, directed = graph.size(), False
        read = f"Sales-Pardo benchmark: {len(graph)} nodes, {n_edges:,} edges; planted: 64, 16 and 4 groups"
    else:
        graph = nxm.read_file(options.file, **{name: getattr(options, name) for name in _READING})
        n_edges, directed, read = graph.n_edges, graph.directed, f"{options.file}: {graph.summary()}"
    print(read, file=sys.stderr if options.json else sys.stdout, flush=True)

    scales = nxm.multiscale_partitions(graph, **{name: getattr(options, name) for name in _SCANNING})
    write_outputs(options, graph, scales)
    if options.json:
        print(as_json(scales, n_edges, directed))
        return
    print(scales)
    if options.seed is None:
        print(f"To repeat this run, pass --seed {scales.options.seed}")
    if scales.requested:
        _print_members(scales, scales.requested)


def _print_members(scales: nxm.Scales, partition: nxm.Partition) -> None:
    print(f"The best partition into {partition.n_counted} communities:")
    for number, names in enumerate(in_node_order(scales.nodes, partition)[:_LISTED_COMMUNITIES]):
        more = ", ..." if len(names) > _LISTED_NODES else ""
        print(f"{number:>5}  {len(names):,} nodes: {', '.join(map(str, names[:_LISTED_NODES]))}{more}")
    if len(partition) > _LISTED_COMMUNITIES:
        print(f"and {len(partition) - _LISTED_COMMUNITIES:,} more; --csv writes them all")
