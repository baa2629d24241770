import networkx as nx
import pytest

import nx_multiscale as nxm


def test_every_partition_of_a_scan_is_used_as_a_scale_is(novel):
    graph, scales = novel
    assert scales.rejected
    for partition in (*scales.envelope, *scales.rejected):
        assert nx.community.is_partition(graph, partition)
        assert len(partition) == len(set(partition.membership))
        assert all(node in partition[label] for node, label in zip(graph, partition.membership, strict=True))
        assert partition.interval[0] <= partition.resolution <= partition.interval[1]
        expected = nx.community.modularity(graph, partition, resolution=partition.resolution)
        assert partition.to_igraph().modularity == pytest.approx(expected)
        assert nxm.variation_of_information(partition, partition.membership) == 0


def test_the_cut_of_a_continuum_can_be_written_onto_the_graph():
    grid = nx.grid_2d_graph(12, 12)
    cut = nxm.multiscale_partitions(grid, seed=0).cut
    cut.annotate(grid, "part")
    assert all(node in cut[part] for node, part in grid.nodes(data="part"))


def test_a_membership_cannot_be_changed(novel):
    with pytest.raises(ValueError, match="read-only"):
        novel[1].envelope[0].membership[0] = 1
