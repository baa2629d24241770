"""The one protocol of all optimisers: ``(objective, seed, start) → labels``."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..graphs.labels import Labels, canonical, count, meet
from ..quality.objective import Form, Objective


@dataclass(frozen=True)
class Optimizer:
    """A function that maximises an objective, and what it can do.

    The function takes the objective, a seed (None asks for one fixed node order), and a partition to improve or None.
    """

    optimize: Callable[[Objective, int | None, Labels | None], Labels]
    form: Form  # the most general objective that it handles
    max_nodes: int | None = None
    seconds_per_link: float = 1e-6  # roughly; it decides only whether to start workers
    releases_gil: bool = False
    needs_restarts: bool = True  # whether one run often misses the optimum of a small graph
    requires: tuple[str, str] | None = None  # an optional package, and the extra that installs it

    def __call__(self, objective: Objective, seed: int | None, start: Labels | None = None) -> Labels:
        """The best partition found, in canonical labels. No community spans components."""
        links = objective.links
        if not links.n_links:
            return np.arange(links.n_nodes, dtype=np.int32)
        labels = self.optimize(objective, seed, start)
        if count(links.components) > 1:  # some null models reward, and others allow, a union that no path joins
            labels = meet(labels, links.components)
        return canonical(labels)
