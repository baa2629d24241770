import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph

import nx_multiscale as nxm

POINTS = 6 * np.eye(6)[np.arange(90) % 3] + np.random.default_rng(0).normal(size=(90, 6))
DISTANCES = cdist(POINTS, POINTS)
NEAREST = kneighbors_graph(POINTS, 10, mode="distance")


@pytest.mark.parametrize("function", [nxm.multiscale_communities, nxm.stability_communities])
@pytest.mark.parametrize(
    "graph", [DISTANCES, DISTANCES**2, pd.DataFrame(DISTANCES), cdist(POINTS, POINTS, "cosine").clip(0), NEAREST]
)
def test_distances_are_refused_with_the_remedy(function, graph):
    with pytest.raises(ValueError, match=r"distances.*metric='precomputed'"):
        function(graph, seed=0)


@pytest.mark.parametrize(
    "graph",
    [
        (1 - np.eye(90)) * np.exp(-DISTANCES / 20),  # which obeys the triangle inequality
        (1 - np.eye(90)) * (DISTANCES.max() - DISTANCES),
        NEAREST.power(0.5).multiply(1 / (DISTANCES + 1)),
        kneighbors_graph(POINTS, 10),
    ],
)
def test_similarities_are_not(graph):
    assert sorted(map(sorted, nxm.stability_communities(graph, seed=0))) == [list(range(n, 90, 3)) for n in range(3)]
