import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.graphs.similarity import adjusted_rand, best_match
from nx_multiscale.quality.kinds.modularity import Modularity
from nx_multiscale.scan.pool import Pool, Run
from nx_multiscale.selection.agreement import witnesses

NODES = np.arange(25)  # two cliques, and node 12 between them
PARTITIONS = {"halves": 1 * (NODES > 12), "near": 1 * (NODES > 11), "whole": 0 * NODES}


def heard(*runs, chains=None):
    """The witnesses of a barbell's halves, among runs given as (steps from its resolution, what was found)."""
    graph = nx.Graph(nx.to_numpy_array(nx.barbell_graph(12, 1), nodelist=NODES))
    graph.add_edge(11, 12, weight=1.1)
    pool = Pool(Modularity(ingest(graph).network), None, has_chains=bool(chains))
    found = {name: pool.add(labels, pool.quality.curve(labels, 1), 1) for name, labels in PARTITIONS.items()}
    segment = next(segment for segment in pool.envelope() if segment.found is found["halves"])
    at = pool.centre(segment)
    pool.runs += [
        Run(at * pool.step**steps, found[name], False, chain)
        for chain, (steps, name) in zip(chains or range(len(runs)), runs, strict=True)
    ]
    names = {partition: name for name, partition in found.items()}
    return [names[witness] for witness in witnesses(pool, segment, lambda found: not pool.is_trivial(found))]


def test_the_better_side_is_heard():
    assert heard((-1, "halves"), (0, "halves"), (1, "near"), (3, "near")) == ["halves", "halves"]


def test_the_run_that_found_a_partition_is_heard_only_for_want_of_others():
    assert heard((0, "halves"), (0, "near"), (0, "near")) == ["near", "near"]
    assert heard((0, "halves"), (6, "near")) == ["halves"]


def test_a_run_that_failed_is_no_witness():
    assert heard((0, "halves"), (0, "halves"), (0, "whole")) == ["halves", "halves"]


def test_the_chain_that_alone_found_a_partition_is_not_heard():
    assert heard((0, "halves"), (1, "halves"), (0, "near"), chains=[0, 0, 1]) == ["near"]
    assert heard((5, "halves"), (0, "near"), (2, "near"), (2, "near"), chains=[0, 0, 1, 2]) == ["near", "near"]
    assert heard((0, "halves"), (0, "halves"), chains=[0, 1]) == ["halves", "halves"]


def test_in_chains_one_side_is_not_heard_for_lack_of_the_other():
    assert heard((0, "halves"), (0, "halves"), (1, "near"), chains=[2, 3, 0]) == ["halves", "halves"]


def test_other_chains_that_are_far_off_or_found_nothing_do_not_speak_against_it():
    assert heard((0, "halves"), (4, "near"), chains=[0, 1]) == ["halves"]
    assert heard((0, "halves"), (0, "whole"), (0, "whole"), chains=[0, 2, 3]) == ["halves"]


def test_agreement_is_the_adjusted_rand_index():
    first, second = np.random.default_rng(0).integers(4, size=(2, 60))
    second[:30] = first[:30]
    assert adjusted_rand(first, second, np.zeros(60, int)) == pytest.approx(adjusted_rand_score(first, second))


def test_confidence_is_the_jaccard_index_of_the_best_match():
    assert best_match(PARTITIONS["halves"], PARTITIONS["near"]) == pytest.approx([12 / 13, 12 / 13])
