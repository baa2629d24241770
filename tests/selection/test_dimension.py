import math

import networkx as nx
import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.selection.dimension import dimension


def of(graph):
    return dimension(ingest(graph).network)


def test_a_torus_grows_by_diamonds():
    """Within r steps lie 2r² + 2r + 1 nodes, and 14 steps reach a quarter of 1,600."""
    near, far = (-1600 * math.log(1 - (2 * r * r + 2 * r + 1) / 1600) for r in (1, 14))
    assert of(nx.grid_2d_graph(40, 40, periodic=True)) == pytest.approx(math.log(far / near) / math.log(14))


def test_rings_have_one_dimension_however_many_there_are():
    assert of(nx.cycle_graph(500)) == of(nx.disjoint_union_all([nx.cycle_graph(100)] * 5)) == 1


def test_a_complete_graph_has_no_limit():
    assert of(nx.complete_graph(30)) == math.inf


def test_a_matrix_of_similarities_has_the_dimension_of_its_points():
    distances = pdist(np.random.default_rng(0).random((500, 2)))
    assert of(squareform(np.exp(-((distances / 0.08) ** 2)))) == pytest.approx(2, abs=0.4)
