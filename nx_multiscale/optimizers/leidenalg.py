"""leidenalg's Leiden, for any objective: a sum of Potts models, one for each null term, of which one has the links."""

import igraph as ig
import leidenalg
import numpy as np

from ..graphs.igraph_bridge import to_igraph
from ..graphs.labels import Floats, Labels
from ..quality.objective import Form, Objective
from ._protocol import Optimizer


def optimize(objective: Objective, seed: int | None, start: Labels | None) -> Labels:
    links = objective.links.undirected()
    unit = float(np.abs(links.weights).mean()) if links.n_links else 1.0  # leidenalg's tolerance is absolute
    membership = None if start is None else start.tolist()

    def potts(graph: ig.Graph, weights: Floats | None, sizes: Floats, factor: float) -> leidenalg.CPMVertexPartition:
        return leidenalg.CPMVertexPartition(
            graph,
            membership,
            None if weights is None else (weights / unit).tolist(),
            node_sizes=sizes.tolist(),
            resolution_parameter=factor / unit,
            correct_self_loops=True,
        )

    vectors, factors = objective.squares()
    models = [potts(links.derived(to_igraph), links.weights, vectors[:, 0], factors[0])]
    unlinked = ig.Graph(links.n_nodes)
    models += [potts(unlinked, None, vectors[:, term], factors[term]) for term in range(1, len(factors))]
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed((seed or 0) % 2**31)
    optimiser.optimise_partition_multiplex(models)
    return np.array(models[0].membership)


OPTIMIZER = Optimizer(optimize, Form.GENERAL, seconds_per_link=2e-5)
