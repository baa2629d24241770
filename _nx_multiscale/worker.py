"""The first thing that a worker process runs."""

import os
import signal
import sys
import threading
import time

from joblib.externals.loky import process_executor

from .startup import import_igraph_without_plots


def prepare() -> None:
    # A terminal sends Ctrl-C to the workers too; the caller alone handles it, and stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    # loky would take the graph that a worker holds for a leak, and restart the worker with a warning. Neither it nor
    # joblib has an option or an environment variable for this limit.
    process_executor._MAX_MEMORY_LEAK_SIZE = sys.maxsize
    import_igraph_without_plots()


def _end_with(parent: int) -> None:
    """A caller that is killed cannot stop its workers."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
