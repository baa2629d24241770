"""A benchmark graph with known levels."""

import networkx as nx
import numpy as np

from .options import Seed, integer_seed, positive

_N_NODES = 640
_LEVELS = {"fine": 10, "middle": 40, "coarse": 160}  # with the size of their groups


def sales_pardo_graph(*, rho: float = 1.0, mean_degree: float = 16, seed: Seed = None) -> nx.Graph:
    """The hierarchical benchmark of Sales-Pardo, Guimerà, Moreira and Amaral [1]_.

    Its 640 nodes form 64 groups of 10, inside 16 of 40, inside 4 of 160. The node attributes ``fine``,
    ``middle`` and ``coarse`` hold a node's three groups.

    Parameters
    ----------
    rho : float, default 1
        At each level, the ratio of a node's links that leave its group to those that first stay in it.
        The higher, the fainter the levels.
    mean_degree : float, default 16
        The expected degree.
    seed : int, random.Random, RandomState, Generator or None
        One seed gives one graph.

    Returns
    -------
    networkx.Graph
        With the nodes 0 to 639, and no weights.

    Raises
    ------
    ValueError
        If a group has too few pairs for the links that it should get.

    See Also
    --------
    multiscale_partitions : Finds the three levels.

    References
    ----------
    .. [1] M. Sales-Pardo, R. Guimerà, A. A. Moreira and L. A. N. Amaral, "Extracting the hierarchical organization
       of complex systems", PNAS 104, 15224 (2007).

    Examples
    --------
    >>> import nx_multiscale as nxm
    >>> nxm.sales_pardo_graph(seed=0).nodes[200]
    {'fine': 20, 'middle': 5, 'coarse': 1}
    """
    leaving = positive("rho", rho) / (1 + rho)
    # By the number of levels that a pair shares: a node's links to such partners, and how many it has.
    degrees = positive("mean_degree", mean_degree) * np.diff([0, leaving**3, leaving**2, leaving, 1])
    chances = degrees / -np.diff([_N_NODES, *reversed(_LEVELS.values()), 1])
    if chances.max() > 1:
        raise ValueError("A group has too few pairs for that many links. Lower mean_degree or raise rho.")
    first, second = np.triu_indices(_N_NODES, 1)
    shared = sum(first // size == second // size for size in _LEVELS.values())
    linked = np.random.default_rng(integer_seed(seed)).random(len(first)) < chances[shared]
    graph = nx.Graph(name="Sales-Pardo benchmark")
    graph.add_nodes_from((v, {name: v // size for name, size in _LEVELS.items()}) for v in range(_N_NODES))
    graph.add_edges_from(zip(first[linked].tolist(), second[linked].tolist(), strict=True))
    return graph
