"""From a file to a table, and to the files that were asked for."""

import io
import os
import sys
import warnings
from argparse import Namespace
from functools import cache
from typing import Any, TextIO

import nx_multiscale as nxm

from .exports import as_json
from .inputs import read_input
from .outputs import Finished, check_outputs, write_outputs
from .printout import result_lines
from .problems import described

_SCANNING = "n_communities", "quality", "resolution", "optimizer", "significance", "seed", "n_jobs", "progress"


def run(options: Namespace) -> int:
    """Do the job, and return the exit status. A user's mistake gets one line."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the console cannot show
    say_once = cache(lambda text: print(f"nx-multiscale: {text}", file=sys.stderr))
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: say_once(str(message))
            errors: list[Any] = _run(options)
    except (ValueError, ImportError, OSError) as error:
        errors = [error]
    for problem in errors:
        print(f"nx-multiscale: {described(problem)}", file=sys.stderr)
    return 1 if errors else 0


def _run(options: Namespace) -> list[OSError]:
    """The result is shown before any file is written, so that a failed write does not lose it."""
    check_outputs(options)
    given = read_input(options)
    _show("\n".join(given.account), sys.stderr if options.json else sys.stdout)

    scales = nxm.multiscale_partitions(given.graph, **{name: getattr(options, name) for name in _SCANNING})
    scales = given.describe(scales)
    lines = [as_json(scales, given.n_edges, given.directed)] if options.json else result_lines(scales, options)
    _show("\n".join(lines), sys.stdout)
    return write_outputs(options, Finished(given, scales))


def _show(text: str, stream: TextIO) -> None:
    try:
        print(text, file=stream, flush=True)
    except BrokenPipeError:  # as in `nx-multiscale FILE --csv a.csv | head`; the files are still wanted
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
