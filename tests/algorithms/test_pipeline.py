import threading

import networkx as nx
import pytest

import nx_multiscale as nxm

# Twelve cliques in a ring, with a pair and a lone node beside them.
RING = nx.disjoint_union_all([nx.ring_of_cliques(12, 6), nx.path_graph(2), nx.empty_graph(1)])


@pytest.mark.parametrize("wanted", [1, 6, 12])
def test_a_requested_count_leaves_out_the_small_components(wanted):
    requested = nxm.multiscale_partitions(RING, n_communities=wanted, seed=0).requested
    assert [len(community) for community in requested] == [72 // wanted] * wanted + [2, 1]
    assert (requested.n_counted, requested.n_communities) == (wanted, wanted + 2)
    assert requested == nxm.multiscale_communities(RING, n_communities=wanted, seed=0)


def test_neither_extra_changes_the_scales_or_the_other(novel):
    graph, plain = novel
    wanted = min(set(range(2, 77)) - {len(partition) for partition in plain.envelope})  # so the scan has to go on
    both, counted, tested = (
        nxm.multiscale_partitions(graph, seed=0, **options)
        for options in ({"n_communities": wanted, "significance": 5}, {"n_communities": wanted}, {"significance": 5})
    )
    assert (counted, counted.envelope, counted.robustness) == (plain, plain.envelope, plain.robustness)
    assert both.requested == counted.requested
    assert [one.p_value for one in both.rejected] == [one.p_value for one in tested.rejected]
    assert plain.requested is None


def test_without_edges_the_only_count_is_that_of_the_nodes():
    assert nxm.multiscale_partitions(nx.empty_graph(3), n_communities=3).requested == [{0}, {1}, {2}]
    with pytest.raises(ValueError, match="only count is n_communities=3"):
        nxm.multiscale_partitions(nx.empty_graph(3), n_communities=2)


def test_the_callers_objects_do_not_travel_to_the_workers():
    graph = nx.relabel_nodes(nx.barbell_graph(6, 0), lambda _: threading.Lock())  # which cannot be pickled
    scales = nxm.multiscale_partitions(
        graph, quality=nxm.NullModel(dict(graph.degree)), significance=3, n_jobs=2, seed=0
    )
    assert scales.best.p_value == 1 / 4
