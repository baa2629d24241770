"""Modularity of two-mode graphs (Barber 2007)."""

import numpy as np
from numpy.typing import NDArray

from ...graphs.igraph_bridge import to_igraph
from ...graphs.network import Network
from ...plumbing.messages import Keyword, Message
from .modularity import Modularity


class Bipartite(Modularity):
    """The null model joins only nodes of opposite sides.

    That is directed modularity, once every link points from the first side to the second.
    """

    def __init__(self, network: Network, first_side: NDArray[np.bool_] | None = None) -> None:
        if first_side is None:
            first_side = _two_colouring(network)
        forward = first_side[network.sources]
        if (forward == first_side[network.targets]).any():
            raise ValueError("Some edges join two nodes of the same side; name all the nodes of one side.")
        sources = np.where(forward, network.sources, network.targets)
        targets = np.where(forward, network.targets, network.sources)
        super().__init__(Network.from_edges(network.n_nodes, sources, targets, network.weights, True))


def _two_colouring(network: Network) -> NDArray[np.bool_]:
    # Which side is which in each component does not matter, as no community spans components.
    is_bipartite, sides = to_igraph(network).is_bipartite(return_types=True)
    if not is_bipartite:
        problem = (
            " needs a graph whose edges all run between two sides, but this one has a self-loop or a cycle of odd "
            "length. Remove those edges, or use "
        )
        raise ValueError(Message(Keyword("quality", "bipartite"), problem, Keyword("quality", "modularity"), "."))
    return ~np.array(sides, dtype=bool)


QUALITY = Bipartite
