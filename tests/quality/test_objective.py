import networkx as nx
import numpy as np
import pytest

from nx_multiscale.algorithms.options import prepare


@pytest.mark.parametrize("quality", ["modularity", "uniform", "signed", "self-loops"])
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_collapsed_objective_scores_as_the_whole_does(quality, kind):
    rng = np.random.default_rng(0)
    graph = nx.from_numpy_array(rng.uniform(-0.5 * (quality == "signed"), 1, (12, 12)), create_using=kind)
    objective = prepare(graph, quality, "weight")[1].objective(1.7, rng)
    cells, merged = np.arange(12) % 6, np.array([0, 1, 0, 2, 1, 0])
    assert objective.collapsed(cells).value(merged) == pytest.approx(objective.value(merged[cells]))
