import corpus
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from nx_multiscale.algorithms.options import prepare
from nx_multiscale.scan import search_for
from nx_multiscale.scan.schedule import Scan


def explored(graph, promising=lambda found: True):
    with search_for(prepare(graph, "modularity", "weight")[1], "louvain").workers(1, 1, False) as workers:
        scan = Scan(workers, 0, None, 8)
        scan.explore(lambda found: not scan.pool.is_trivial(found) and promising(found))
    return scan.pool


@pytest.mark.parametrize("name", ["louvain", "leiden", "numba", "leidenalg"])
def test_regrouping_joins_cells_into_the_planted_groups(name):
    quality = prepare(nx.ring_of_cliques(4, 12), "modularity", "weight")[1]
    assert search_for(quality, name).regroup(1.0, 0, np.arange(48) // 4).tolist() == (np.arange(48) // 12).tolist()


def test_a_coarse_level_that_cuts_across_a_finer_one_reaches_the_envelope():
    case = corpus.crossed(0)
    envelope = explored(case.graph).envelope()
    assert max(adjusted_rand_score(case.levels[1], segment.found.labels) for segment in envelope) > 0.95


def test_a_narrow_span_gets_runs_of_its_own():
    (groups,) = corpus.blocks(40, 10)
    pool = explored(1 + 0.05 * (groups[:, None] == groups) - 1.05 * np.eye(40))
    low, high = pool.span
    assert high / low < 1.1
    assert sum(low <= run.resolution <= high for run in pool.runs) >= 14


def test_what_does_not_promise_costs_fewer_runs():
    graph = nx.gnm_random_graph(200, 800, seed=0)
    assert len(explored(graph, lambda found: False).partitions) < len(explored(graph).partitions) / 2
