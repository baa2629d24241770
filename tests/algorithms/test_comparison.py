from itertools import islice

import igraph as ig
import networkx as nx
import pytest

import nx_multiscale as nxm


def test_other_partitions_are_placed_against_the_scan(benchmark_graph, benchmark_scales):
    planted = {level: dict(benchmark_graph.nodes(data=level)) for level in ("fine", "middle", "coarse")}
    table = nxm.compare_partitions(benchmark_scales, planted)
    assert table["nearest_scale"].tolist() == [0, 1, 2]
    assert table["distance"].max() < 0.01
    assert table["shortfall"].abs().max() < 0.01
    assert all(
        s.interval[0] <= at <= s.interval[1] for s, at in zip(benchmark_scales, table["resolution"], strict=True)
    )
    cuts = nxm.compare_partitions(benchmark_scales, ig.Graph(list(benchmark_graph.edges)).community_walktrap())
    assert cuts.loc[[4, 16], "nearest_scale"].tolist() == [2, 1]


def test_generators_of_partitions_can_be_compared(novel):
    graph, scales = novel
    assert nxm.compare_partitions(scales, islice(nx.community.girvan_newman(graph), 3))["n_communities"].tolist() == [
        2,
        3,
        4,
    ]
    with pytest.raises(TypeError, match="in a list"):
        nxm.compare_partitions(scales, scales.best)
