import pickle
from itertools import pairwise

import corpus
import igraph as ig
import networkx as nx
import numpy as np
import pytest
from oracles import as_set

import nx_multiscale as nxm


def test_a_scale_is_a_partition_largest_first(novel):
    graph, scales = novel
    for scale in scales:
        assert nx.community.is_partition(graph, scale)
        assert sorted(map(len, scale), reverse=True) == list(map(len, scale))
        assert all(node in scale[label] for node, label in zip(graph, scale.membership, strict=True))
        assert scale.evidence > 0
        assert scale.time == 1 / scale.resolution


def test_nothing_found_beats_a_partition_within_its_interval(novel):
    graph, scales = novel
    partitions = [scales.communities(optimum.membership) for optimum in scales.envelope]
    for (below, above), optimum in zip(pairwise(partitions), scales.envelope, strict=False):
        scores = [
            nx.community.modularity(graph, p, resolution=optimum.interval[1]) for p in (below, above, *partitions)
        ]
        assert scores[0] == pytest.approx(scores[1]) == pytest.approx(max(scores))
    assert scales.at(scales.best.resolution) == list(scales.best)


@pytest.mark.parametrize("quality", ["stability", "self-loops"])
def test_curved_qualities_cross_within_one_percent(quality):
    graph = nx.karate_club_graph()
    envelope = nxm.multiscale_partitions(graph, quality=quality, resolution=(0.2, 4), seed=0).envelope
    assert len(envelope) > 3
    for pair in pairwise(envelope):
        before, after = (
            np.diff(
                [
                    nxm.partition_score(graph, one.membership, quality=quality, resolution=pair[0].interval[1] * step)
                    for one in pair
                ]
            )
            for step in (0.99, 1.01)
        )
        assert before < 0 < after


def test_the_options_reproduce_the_result():
    graph = nx.les_miserables_graph()
    scales = nxm.multiscale_partitions(graph)
    assert list(nxm.multiscale_partitions(graph, **vars(scales.options))) == list(scales)
    assert list(pickle.loads(pickle.dumps(scales))) == list(scales)


def test_a_node_between_two_communities_is_borderline():
    graph = nx.caveman_graph(2, 8)
    graph.add_edges_from([("between", 0), ("between", 8)])
    (scale,) = nxm.multiscale_partitions(graph, seed=0)
    assert scale.confidence[:-1].tolist() == [1] * 16
    assert scale.confidence[-1] < 1
    assert [len(community) for community in scale.cover(0.01)] == [9, 9]
    assert all(0.8 < value < 1 for value in scale.community_confidence)


def test_nested_scales_flow_whole(benchmark_scales):
    flows = benchmark_scales.flows()
    assert len(flows) == 64 + 16 + 4
    assert flows.graph["nestedness"] == pytest.approx([1, 1], abs=0.01)
    assert flows.size("weight") == 2 * 640


def test_crossing_scales_are_not_assumed_nested():
    scales = nxm.multiscale_partitions(corpus.crossed(0).graph, seed=0)
    assert scales.nestedness(0, 1) == pytest.approx(0.5, abs=0.03)
    fine, coarse = scales.hierarchy()
    assert all(any(community <= parent for parent in coarse) for community in fine)


def test_the_table_of_communities_agrees_with_networkx(novel):
    graph, scales = novel
    for community, row in zip(scales.best, scales.best.table().itertuples(), strict=True):
        assert row.size == len(community)
        assert row.inner_weight == pytest.approx(graph.subgraph(community).size("weight"))
        assert row.outer_weight == pytest.approx(nx.cut_size(graph, community, weight="weight"))
        assert row.conductance == pytest.approx(nx.conductance(graph, community, weight="weight"))
        assert row.clustering == pytest.approx(nx.average_clustering(graph, community))


def test_ties_list_the_bridges(novel):
    graph, scales = novel
    ties = scales.ties()
    assert len(ties) == graph.number_of_edges()
    for u, v, weight, finest, overlap in ties.fillna(-1).itertuples(index=False):
        others = (set(graph[u]) | set(graph[v])) - {u, v}
        assert weight == pytest.approx(graph[u][v]["weight"])
        assert overlap == pytest.approx(len(set(graph[u]) & set(graph[v])) / len(others))
        assert finest == next((i for i, scale in enumerate(scales) if any({u, v} <= c for c in scale)), -1)


def test_memberships_reach_pandas_and_graphs(benchmark_graph, benchmark_scales):
    table, graph, vertices = benchmark_scales.to_pandas(), benchmark_graph.copy(), ig.Graph(640)
    benchmark_scales.annotate(graph)
    benchmark_scales.annotate(vertices)
    assert table.nunique().to_dict() == {"scale_0": 64, "scale_1": 16, "scale_2": 4}
    assert table["scale_1"].tolist() == [label for _, label in graph.nodes(data="scale_1")] == vertices.vs["scale_1"]
    assert as_set(benchmark_scales[2].to_igraph()) == as_set(benchmark_scales[2])
    with pytest.raises(ValueError, match="other nodes"):
        benchmark_scales.annotate(nx.path_graph(3))


def test_tuples_stay_whole_in_pandas():
    graph = nx.relabel_nodes(nx.barbell_graph(5, 0), lambda node: (node, "x"))
    assert nxm.multiscale_partitions(graph, seed=0).to_pandas().index.tolist() == list(graph)


def test_the_result_shows_itself_as_a_table(benchmark_scales):
    lines = str(benchmark_scales).splitlines()
    assert [line.replace("*", "").split()[1] for line in lines[2:5]] == ["64", "16", "4"]
    assert benchmark_scales._repr_html_().count("<tr>") == 4


def test_the_clustering_of_a_directed_graph_ignores_weights():
    graph = nx.DiGraph(nx.barbell_graph(6, 0))
    graph.remove_edges_from([(0, 1), (2, 4), (7, 9)])
    nx.set_edge_attributes(graph, {(u, v): 1 + (u + 2 * v) % 3 for u, v in graph.edges}, "weight")
    best = nxm.multiscale_partitions(graph, seed=0).best
    assert best.table()["clustering"].tolist() == pytest.approx([nx.average_clustering(graph, one) for one in best])


def test_conductance_counts_no_negative_edge():
    graph = nx.barbell_graph(5, 0)
    graph.add_edges_from([(node, node + 5) for node in range(4)], weight=-1)
    table = nxm.multiscale_partitions(graph, quality="signed", seed=0).best.table()
    assert table["conductance"].tolist() == pytest.approx([1 / 21] * 2)


@pytest.mark.parametrize("copy", [lambda scales: scales, lambda scales: pickle.loads(pickle.dumps(scales))])
def test_nothing_that_a_result_hands_out_changes_it(copy):
    scales = copy(nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0))
    best = scales.best
    for community in best[0], *best[:], *best:
        community.clear()
    scales.nodes.clear()
    assert (best, len(scales.nodes)) == ([set(range(5)), set(range(5, 10))], 10)
    arrays = best.membership, best.confidence, best.community_confidence, best.affinity.data, scales.robustness.time
    for array in arrays:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
