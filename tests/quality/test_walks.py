import networkx as nx
import numpy as np
import pytest

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.quality import walks


@pytest.mark.parametrize("dense_nodes", [0, 300])
@pytest.mark.parametrize("graph", [nx.ring_of_cliques(4, 6), nx.path_graph(24)], ids=["mixing", "periodic"])
def test_a_discrete_walk_follows_the_powers_of_its_matrix(graph, dense_nodes, monkeypatch):
    monkeypatch.setattr(walks, "_DENSE_NODES", dense_nodes)
    matrix, signals = nx.to_numpy_array(graph), np.eye(3)[np.arange(24) % 7 % 3]
    step, stationary = matrix / matrix.sum(axis=1)[:, None], matrix.sum(axis=1) / matrix.sum()
    centred, times = signals - stationary @ signals, np.array([0, 1, 2, 7, 100, 101, 2999.0])
    later = [np.linalg.matrix_power(step, int(time)) @ centred for time in times]
    walk = walks.Walk.on(ingest(graph).network, "discrete", 0.15)
    expected = [stationary @ (centred * one).sum(axis=1) for one in later]
    assert walk.autocovariance(signals, 3000)(times) == pytest.approx(expected, abs=1e-12)
    assert walk.evolved(signals, 101) == pytest.approx(later[5], abs=1e-12)
