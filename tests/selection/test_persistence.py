import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nx_multiscale as nxm
from nx_multiscale.graphs.labels import canonical
from nx_multiscale.selection.persistence import survivals


@given(st.lists(st.lists(st.integers(0, 2), min_size=14, max_size=14), min_size=1, max_size=4), st.integers(0, 13))
def test_survivals_follow_the_jaccard_index(drawn, moved):
    drawn.append([*drawn[0][:moved], 3, *drawn[0][moved + 1 :]])  # a near copy, as slight changes are what counts
    partitions = [canonical(np.array(labels)) for labels in drawn]
    sets = [set(np.flatnonzero(labels == c)) for labels in partitions for c in range(labels.max() + 1)]
    expected = [[max(4 * len(a & b) / len(a | b) - 3, 0) for b in sets] for a in sets]
    assert survivals(partitions).toarray() == pytest.approx(np.array(expected))


def test_the_cliques_of_a_barbell_last_from_their_merger_to_their_fall():
    """Two cliques of 8 have a volume of 57 each, and join below 2/57."""
    scales = nxm.multiscale_partitions(nx.barbell_graph(8, 0), seed=0)
    # The node with the bridge leaves at 114/56, and the other seven fall apart at 114/49. They are 7/8 of the clique.
    life = np.log((114 / 56) / (2 / 57)) + (4 * 7 / 8 - 3) * np.log(56 / 49)
    assert scales.best.community_persistence == pytest.approx([np.exp(life)] * 2)
    assert scales.best.persistence == pytest.approx(np.exp(life))


def test_a_component_lives_from_where_one_edge_would_join_it():
    (scale,) = nxm.multiscale_partitions(nx.caveman_graph(2, 8), seed=0)
    assert scale.persistence == pytest.approx((112 / 49) / (2 / 56))


def test_a_community_that_two_scales_share_has_one_life():
    graph = nx.stochastic_block_model([60] * 3, [[0.4, 0.1, 0.01], [0.1, 0.4, 0.01], [0.01, 0.01, 0.4]], seed=0)
    fine, coarse = nxm.multiscale_partitions(graph, seed=0)
    lives = [scale.community_persistence[scale.membership[-1]] for scale in (fine, coarse)]
    assert lives[0] == pytest.approx(lives[1])
    assert lives[0] > 2 * max(fine.community_persistence[fine.membership[0]], 1)


def test_under_full_stability_the_last_cut_does_not_live_for_ever():
    (scale,) = nxm.multiscale_partitions(nx.barbell_graph(8, 0), quality="stability", seed=0)
    assert scale.interval[0] < 2 / 57 / 10
    assert scale.persistence == pytest.approx(scale.interval[1] / (2 / 57), rel=0.2)
