"""The one protocol of all optimisers: ``(objective, seed, start) → labels``."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..graphs.labels import Labels, canonical, count, meet
from ..graphs.network import Network
from ..quality.objective import Form, Objective


@dataclass(frozen=True)
class Optimizer:
    """A function that maximises an objective, and what it can do.

    The function takes the objective, a seed (None asks for one fixed node order), and a partition to improve or None.
    """

    optimize: Callable[[Objective, int | None, Labels | None], Labels]
    form: Form  # the most general objective that it handles
    join: Callable[[Objective, int, Labels, bool], Labels] | None = None  # a quicker way to do what `joined` does
    max_nodes: int | None = None
    seconds_per_link: float = 1e-6  # roughly; it decides only whether to start workers
    releases_gil: bool = False
    connects: bool = False  # whether each community that it finds is connected
    needs_restarts: bool = True  # whether one run often misses the optimum of a small graph

    def __call__(self, objective: Objective, seed: int | None, start: Labels | None = None) -> Labels:
        """The best partition found, in canonical labels. No community spans components."""
        return _tidy(objective.links, lambda: self.optimize(objective, seed, start), self.connects)

    def joined(self, objective: Objective, seed: int, cells: Labels, splitting: bool) -> Labels:
        """Optimise the graph that has a node for each of the cells, and then move single nodes.

        With `splitting`, an optimiser that would skip it for speed also tries to take groups out of the cells.
        """
        if join := self.join:
            return _tidy(objective.links, lambda: join(objective, seed, cells, splitting), self.connects)
        return self(objective, seed, self(objective.collapsed(cells), seed)[cells])


def _tidy(links: Network, find: Callable[[], Labels], is_connected: bool) -> Labels:
    if not links.n_links:
        return np.arange(links.n_nodes, dtype=np.int32)
    labels = find()
    # Some null models reward, and others allow, a union that no path joins.
    if not is_connected and count(links.components) > 1:
        labels = meet(labels, links.components)
    return canonical(labels)
