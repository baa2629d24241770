"""igraph's C Louvain."""

import random
from functools import partial
from typing import Any

import igraph as ig
import numpy as np

from ..graphs.igraph_bridge import drawing_from
from ..graphs.labels import Labels
from ..graphs.network import Network
from ..quality.objective import Form, Objective
from ..quality.resolution import proportional_loops
from . import leiden
from ._protocol import Optimizer


class IndexOrder(random.Random):
    """Always draws its largest value, which makes igraph's shuffle leave the nodes in place.

    igraph has no option for the order of the nodes. This is not documented, so a test pins it.
    """

    def getrandbits(self, k: int) -> int:
        return 2**k - 1


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    if start is not None:  # igraph's Louvain cannot start from a partition
        return leiden.optimize(objective, seed, start)
    links, (null,) = objective.links, objective.nulls
    resolution = objective.resolution * null.coefficient * links.total
    generator = IndexOrder() if seed is None else random.Random(seed)
    return np.array(multilevel(links.derived(leiden.looped_graph), links, resolution, generator, levels=False))


def multilevel(graph: ig.Graph, links: Network, resolution: float, generator: random.Random, *, levels: bool) -> Any:
    """igraph's result for modularity: a membership list, or with `levels` a list of those and one of their scores.

    `graph` holds the links and then a spare loop on each node, which may be left out up to resolution 1.
    """
    # Above resolution 1 igraph gives up wherever Q < −1, so optimise Q'_r, which has the same optima.
    weights = np.concatenate([links.weights, proportional_loops(links.strength, max(resolution, 1))])
    with drawing_from(generator):
        return ig.GraphBase.community_multilevel(graph, weights[: graph.ecount()].data, levels, min(resolution, 1))


OPTIMIZER = Optimizer(optimize, Form.CONFIGURATION, partial(leiden.join, merge=optimize))
