"""The results of Lambiotte (2010)."""

import networkx as nx
import numpy as np
import pytest
from oracles import BARBELL, counts

import nx_multiscale as nxm


@pytest.mark.parametrize("quality", ["modularity", "stability"])
def test_eight_nodes_merge_into_pairs_then_groups(quality):
    nodes = np.arange(8)
    weights = np.select([nodes[:, None] // size == nodes // size for size in (1, 2, 4)], [0, 10, 2], 0.2)
    found = [
        len(nxm.stability_communities(weights, time, quality=quality, seed=0)) for time in np.geomspace(0.05, 50, 25)
    ]
    # Full stability tends to the Fiedler split, and so never joins the last two.
    assert list(dict.fromkeys(found)) == [8, 4, 2, 1][: 4 if quality == "modularity" else 3]


def test_the_intervals_of_the_barbell_are_exact():
    envelope = nxm.multiscale_partitions(BARBELL, seed=0).envelope
    assert [optimum.n_communities for optimum in envelope] == [1, 2, 4, 6]
    assert [optimum.interval[1] for optimum in envelope] == pytest.approx([2 / 7, 7 / 3, 7 / 2, np.inf], rel=1e-12)


@pytest.mark.parametrize(
    "options",
    [{}, {"quality": "stability"}, {"quality": "uniform"}, {"quality": "self-loops"}, {"optimizer": "numba"}],
)
def test_the_benchmark_gives_exactly_its_three_levels(options, benchmark_graph):
    scales = nxm.multiscale_partitions(benchmark_graph, seed=1, **options)
    assert counts(scales) == [64, 16, 4]
    for scale, level in zip(scales, ("fine", "middle", "coarse"), strict=True):
        assert scale.robust
        assert nxm.variation_of_information(scale, dict(benchmark_graph.nodes(data=level))) < 0.01


def test_the_three_measures_vanish_at_the_benchmarks_levels_only(benchmark_graph):
    curves = nxm.partition_robustness(benchmark_graph, np.geomspace(0.03, 5, 70), realizations=4, orderings=4, seed=0)
    worst = np.max([curves.network, curves.algorithm, curves.quality], axis=0)
    powers_of_four = np.log(curves.n_communities[worst < 0.004]) / np.log(4)
    assert set(powers_of_four.round(1)) == {3, 2, 1}
    for low, high in ((4, 16), (16, 64)):
        assert worst[(low < curves.n_communities) & (curves.n_communities < high)].max() > 0.04


def test_plain_modularity_sees_only_the_middle_level(benchmark_graph):
    found = [len(nxm.stability_communities(benchmark_graph, seed=seed)) for seed in range(30)]
    assert np.mean(found) == pytest.approx(15.9, abs=0.6)


def test_football_has_a_plateau_of_twelve_away_from_time_one(data):
    graph = data.graph("football")
    best = nx.community.multiscale_partitions(graph, seed=0).best
    assert len(best) == len(nx.community.multiscale_communities(graph, seed=1)) == 12
    assert best.robust
    assert best.interval[0] > 1
    assert 12 in counts(nxm.multiscale_partitions(graph, quality="stability", seed=0))
    curves = nxm.partition_robustness(graph, np.geomspace(0.3, 1.2, 25), realizations=30, orderings=30, seed=0)
    worst = np.max([curves.network, curves.algorithm, curves.quality], axis=0)
    assert curves.n_communities[worst.argmin()] == 12
    assert worst.min() < 0.01 < worst[np.abs(curves.time - 1).argmin()]


def test_the_quality_measure_averages_over_the_following_times():
    # The barbell's optima at these times are its singletons, its triangles twice, and the whole.
    curves = nxm.partition_robustness(BARBELL, [1, 0.1, 2, 10], window=2, noise=0, seed=0)
    to_singletons, to_whole = np.log(3) / np.log(6), np.log(2) / np.log(6)
    assert curves.quality == pytest.approx([to_whole / 2, to_singletons, to_whole, to_whole])
    assert curves.n_communities.tolist() == [2, 6, 2, 1]


def test_each_measure_varies_only_its_own_thing():
    ring = nx.cycle_graph(30)
    still, shaken, moved = (
        nxm.partition_robustness(ring, [1], seed=0, **options)
        for options in ({"noise": 0}, {}, {"perturbation": "links"})
    )
    assert still.network[0] == 0
    assert min(still.algorithm[0], shaken.network[0], moved.network[0]) > 0.05
