import networkx as nx
from oracles import BARBELL, TRIANGLES, as_set

import nx_multiscale as nxm


def test_walktrap_and_surprise_find_cliques():
    graph = nx.ring_of_cliques(8, 5)
    graph.add_node("alone")
    cliques = as_set([*(range(first, first + 5) for first in range(0, 40, 5)), ["alone"]])
    assert as_set(nx.community.walktrap_communities(graph)) == cliques
    assert as_set(nx.community.surprise_communities(graph, seed=0)) == cliques
    assert len(nxm.walktrap_communities(graph, n_communities=4)) == 4
    assert nxm.walktrap_communities(BARBELL.to_directed()) == TRIANGLES
