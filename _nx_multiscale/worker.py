"""The first thing that a worker process runs."""

import signal
import sys

from joblib.externals.loky import process_executor


def prepare() -> None:
    # A terminal sends Ctrl-C to the workers too; the caller alone handles it, and stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # loky would take the graph that a worker holds for a leak, and restart the worker with a warning. Neither it nor
    # joblib has an option or an environment variable for this limit.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    # igraph imports Matplotlib if it can, which doubles the start-up of a process that never draws.
    if "matplotlib" not in sys.modules:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
        import igraph  # noqa: F401

        del sys.modules["matplotlib"]
