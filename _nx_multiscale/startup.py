"""A quicker start for the processes that are ours: the command and the workers."""

import sys


def import_igraph_without_plots() -> None:
    """igraph imports Matplotlib if it can, which takes half a second, and we never draw with igraph."""
    if "matplotlib" not in sys.modules:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
        try:
            import igraph  # noqa: F401
        finally:
            del sys.modules["matplotlib"]
