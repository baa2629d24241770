"""The options of `nx-multiscale`. They are parsed before the package is imported, so `--help` is immediate."""

import argparse
import signal
import sys
from collections.abc import Iterable, Sequence
from typing import NoReturn

from . import __version__
from .choices import FILE_FORMATS, OPTIMIZER_MODULES, QUALITY_MODULES
from .startup import import_igraph_without_plots


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _listed(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} or {last}"


def parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="nx-multiscale",
        usage="%(prog)s FILE [options]\n       %(prog)s --example [NAME] [options]",
        description="Find the communities of a network at every scale that matters.",
    )
    graph = parser.add_mutually_exclusive_group(required=True)
    graph.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="an edge list or a matrix (text, Excel, Parquet, MATLAB, NumPy), or GML, GraphML, GEXF, Pajek, JSON "
        "or h5ad; it may be zipped",
    )
    graph.add_argument(
        "--example",
        nargs="?",
        const="benchmark",
        choices=("benchmark", "les-miserables"),
        help="use a built-in network: a benchmark with three levels (the default), or the characters of the novel",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    either = argparse.BooleanOptionalAction

    add = parser.add_argument_group("the scan").add_argument
    add("--quality", default="modularity", metavar="NAME", help=f"{_listed(QUALITY_MODULES)} (default: modularity)")
    add("--optimizer", default="auto", metavar="NAME", help=f"{_listed(['auto', *OPTIMIZER_MODULES])} (default: auto)")
    add("--seed", type=int, metavar="N", help="one seed gives one answer (default: a new one, which is shown)")
    add(
        "--jobs",
        dest="n_jobs",
        type=int,
        metavar="N",
        help="the number of workers (default: all cores, if the scan is long)",
    )
    add(
        "--communities",
        dest="n_communities",
        type=int,
        metavar="K",
        help="also find the best partition with exactly K communities",
    )
    add("--resolution", type=float, nargs=2, metavar=("LOW", "HIGH"), help="the range to scan (default: all)")
    add("--significance", type=int, default=0, metavar="N", help="give p-values against N rewired graphs")
    add("--progress", action=either, help="show a progress bar (default: on long scans in a terminal)")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON in place of the table")
    add("--report", metavar="PATH", help="write a page on which to explore the result (.html)")
    add("--csv", metavar="PATH", help="write a row for each node, with its community at each scale")
    add("--community-csv", metavar="PATH", help="write a row for each community, with its name and measures")
    add("--graph", metavar="PATH", help="write the graph with each node's communities (.graphml or .gexf)")
    add("--figure", metavar="PATH", help="draw the result (.png, .pdf, .svg or .jpg)")
    add("--save", metavar="PATH", help="save the result for nx_multiscale.load")

    add = parser.add_argument_group("the nodes' attributes, which name the communities").add_argument
    add("--nodes", metavar="FILE", help="a table with a row for each node (text, Excel or Parquet)")
    add("--attributes", nargs="*", metavar="NAME", help="use only these attributes, or with no name none")
    add("--positions", nargs=2, metavar=("X", "Y"), help="the two attributes at which to draw the nodes")
    add(
        "--nodes-id",
        metavar="COLUMN",
        help="the column of that table that holds the nodes (default: the one that fits)",
    )
    add("--nodes-header", action=either, help="as --header, for that table")
    for name, value in ("part", "NAME"), ("separator", "TEXT"), ("encoding", "NAME"):
        add(f"--nodes-{name}", metavar=value, help=f"as --{name}, for that table")

    add = parser.add_argument_group("reading, for files that do not speak for themselves").add_argument
    add("--directed", action=either, help="whether edges have a direction")
    add(
        "--weight",
        default="auto",
        metavar="COLUMN",
        help="the weights' column or attribute: a name, a number from 1, or none",
    )
    add("--columns", nargs=2, metavar=("SOURCE", "TARGET"), help="the columns of an edge's two ends")
    add("--two-mode", action=either, help="whether the two ends are different kinds of node, as users and items are")
    add("--part", metavar="NAME", help="which of several zipped files, sheets, variables or networks to read")
    add("--header", action=either, help="whether the first row names the columns")
    add("--comments", action=either, help="whether lines that start with # or %% are comments")
    add("--skip-missing", action=either, help="whether to skip rows in which an end is empty, NA, NULL or -")
    add("--separator", metavar="TEXT", help="what separates the columns")
    add("--decimal", metavar="MARK", help="the decimal mark, . or ,")
    add("--encoding", metavar="NAME", help="the text encoding")
    add("--format", metavar="NAME", help=_listed(FILE_FORMATS))
    return parser


def _terminate(number: int, _: object) -> NoReturn:
    """Stop as for Ctrl-C, which ends the workers and removes any half-written file."""
    raise KeyboardInterrupt(number)


def main(arguments: Sequence[str] | None = None) -> int:
    options = parser().parse_args(arguments)
    previous = signal.signal(signal.SIGTERM, _terminate)
    try:
        if arguments is None:  # else the process is the caller's
            import_igraph_without_plots()
        from nx_multiscale.command.run import run

        return run(options)
    except KeyboardInterrupt as interrupt:
        print("nx-multiscale: interrupted", file=sys.stderr)
        return 128 + (signal.SIGTERM if interrupt.args else signal.SIGINT)
    finally:
        signal.signal(signal.SIGTERM, previous)


if __name__ == "__main__":
    sys.exit(main())
