"""Our own Louvain with Leiden's refinement, for any objective. Its code is in `_compiled.py`."""

from __future__ import annotations

from ..graphs.labels import Labels
from ..quality.objective import Form, Objective
from ._protocol import Optimizer


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    from . import _compiled  # Numba is optional, and slow to import

    return _compiled.optimize(objective, seed, start)


OPTIMIZER = Optimizer(optimize, Form.GENERAL, seconds_per_link=2e-7, releases_gil=True, requires=("numba", "fast"))
