import networkx as nx
import numpy as np

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.selection.outliers import Outliers

HALVES = np.arange(24) // 12


def barbell(heavy_edge):
    graph = nx.barbell_graph(12, 0)
    graph.add_edge(*heavy_edge, weight=1000)
    return ingest(graph).network


def test_only_the_freak_weight_is_capped():
    network = barbell((0, 23))
    assert set(Outliers(network).capped.weights) == {network.weights.min()}


def test_stranded_ends_go_where_their_other_links_lead():
    stranded = np.where(np.isin(np.arange(24), [0, 23]), 2, HALVES)
    assert Outliers(barbell((0, 23))).released(stranded).tolist() == HALVES.tolist()


def test_ends_that_have_company_stay():
    assert Outliers(barbell((0, 1))).released(HALVES) is HALVES


def test_heavy_weights_that_are_a_pattern_are_kept():
    pairs = np.arange(24) // 2
    network = ingest(1.0 + 999 * (pairs[:, None] == pairs) - 1000 * np.eye(24)).network
    assert Outliers(network).capped.weights.tolist() == network.weights.tolist()
