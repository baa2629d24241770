"""Our own Louvain with Leiden's refinement, for any objective. Its code is in `_compiled.py`."""

from ..graphs.labels import Labels
from ..quality.objective import Form, Objective
from ._protocol import Optimizer


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    from . import _compiled  # Numba is slow to import

    return _compiled.optimize(objective, seed, start)


def join(objective: Objective, seed: int, cells: Labels, splitting: bool) -> Labels:
    from . import _compiled

    return _compiled.join(objective, seed, cells, splitting)


OPTIMIZER = Optimizer(optimize, Form.GENERAL, join, seconds_per_link=1e-7, releases_gil=True, connects=True)
