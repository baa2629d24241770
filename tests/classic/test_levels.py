from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

from nx_multiscale.classic import leiden_levels, louvain_levels
from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.quality.objective import Objective

GRAPH = nx.powerlaw_cluster_graph(300, 3, 0.5, seed=0)
LEVELS = {
    "louvain": louvain_levels.levels,
    "leiden": lambda links, resolution, seed: leiden_levels.levels(Objective.modularity(links, resolution), seed, 0.01),
}


@pytest.mark.parametrize("resolution", [0.5, 1, 4])
@pytest.mark.parametrize("method", LEVELS)
def test_levels_are_nested_and_rise_in_modularity(method, resolution):
    levels = [np.arange(300), *LEVELS[method](ingest(GRAPH).network, resolution, 0)]
    sets = [nx.utils.groups(dict(enumerate(level))).values() for level in levels]
    assert len(levels) > 2
    assert all(len(set(zip(fine, coarse, strict=True))) == len(set(fine)) for fine, coarse in pairwise(levels))
    assert np.diff([nx.community.modularity(GRAPH, level, resolution=resolution) for level in sets]).min() > 0
