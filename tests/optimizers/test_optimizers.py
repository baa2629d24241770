import subprocess
import sys

import networkx as nx
import numpy as np
import pytest
from oracles import (
    BARBELL,
    TRIANGLES,
    best_value,
    connected_graph,
    membership,
    quality_matrix,
    within,
)

import nx_multiscale as nxm
from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.optimizers import OPTIMIZERS
from nx_multiscale.quality.objective import Objective


def found_value(graph, quality, resolution, **options):
    found = nxm.stability_communities(graph, resolution=resolution, quality=quality, **options)
    return within(quality_matrix(graph, quality, resolution), membership(graph, found))


@pytest.mark.parametrize("resolution", [0.5, 1, 2.5])
@pytest.mark.parametrize("seed", range(6))
def test_annealing_finds_the_optimum_that_enumeration_finds(seed, resolution):
    graph = connected_graph(7 + seed % 3, seed, directed=seed == 5)
    best = best_value(quality_matrix(graph, "modularity", resolution))
    assert found_value(graph, "modularity", resolution, optimizer="annealing", seed=seed) == pytest.approx(best)


@pytest.mark.parametrize("optimizer", ["auto", "leidenalg", "numba", "annealing", "spectral"])
@pytest.mark.parametrize("quality", ["modularity", "uniform", "self-loops", "stability", "signed", "bipartite"])
@pytest.mark.parametrize("directed", [False, True])
def test_every_optimiser_solves_every_quality_on_clear_groups(optimizer, quality, directed):
    graph = nx.disjoint_union(nx.cycle_graph(4), nx.cycle_graph(4))
    graph.add_edge(0, 4, weight=-0.4 if quality == "signed" else 0.4)
    found = nxm.stability_communities(
        graph.to_directed() if directed else graph, 1.5, quality=quality, optimizer=optimizer, seed=0
    )
    matrix = quality_matrix(graph, quality, 1 / 1.5)
    assert within(matrix, membership(graph, found)) == pytest.approx(best_value(matrix))


@pytest.mark.parametrize(("optimizer", "least"), [("annealing", 0.41978), ("spectral", 0.418), ("numba", 0.415)])
@pytest.mark.parametrize("seed", range(3))
def test_karate_club(optimizer, least, seed):
    assert found_value(nx.Graph(nx.karate_club_graph().edges), "modularity", 1, optimizer=optimizer, seed=seed) >= least


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_ties_always_end(optimizer):
    ring = nx.cycle_graph(12)
    nx.set_edge_attributes(ring, 0.1, "weight")
    for seed in range(3 if optimizer == "annealing" else 25):
        assert found_value(ring, "modularity", 1, optimizer=optimizer, seed=seed) >= 1 / 3 - 1e-9  # six pairs
        assert found_value(nx.cycle_graph(6), "modularity", 1, optimizer=optimizer, seed=seed) == pytest.approx(1 / 6)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_a_start_is_never_made_worse(optimizer):
    objective = Objective.modularity(ingest(connected_graph(40, 0)).network, 1.3)
    for start in (np.arange(40) % 3, OPTIMIZERS["leiden"](objective, 0)):
        assert objective.value(OPTIMIZERS[optimizer](objective, 1, start)) >= objective.value(start) - 1e-9


def test_the_compiled_optimiser_matches_igraph_and_keeps_communities_connected():
    graph = nx.powerlaw_cluster_graph(3000, 3, 0.5, seed=0)
    ours, theirs = (
        [nxm.stability_communities(graph, optimizer=name, seed=s) for s in range(4)] for name in ("numba", "louvain")
    )
    mean_ours, mean_theirs = (np.mean([nx.community.modularity(graph, p) for p in found]) for found in (ours, theirs))
    assert mean_ours > mean_theirs - 0.01
    assert all(nx.is_connected(graph.subgraph(community)) for community in ours[0])


def test_louvain_does_not_give_up_at_high_resolution():
    graph = nx.disjoint_union(nx.star_graph(19), nx.path_graph(2))
    assert nxm.stability_communities(graph, resolution=5, optimizer="louvain", seed=0)[0] == {20, 21}


@pytest.mark.parametrize("seed", range(10))
def test_louvain_without_a_seed_visits_the_nodes_in_order(seed):
    graph = connected_graph(30, seed)
    gains = quality_matrix(graph, "modularity", 1)
    np.fill_diagonal(gains, 0)
    first_level, before = np.arange(30), None
    while not np.array_equal(first_level, before):
        before = first_level.copy()
        for node in graph:
            options = first_level[[node, *graph[node]]]
            first_level[node] = options[np.bincount(first_level, gains[node])[options].argmax()]
    found = OPTIMIZERS["louvain"](Objective.modularity(ingest(graph).network), None)
    assert len(set(zip(first_level, found, strict=True))) == len(set(first_level))  # later levels only merge


def test_a_misfit_names_the_optimisers_that_fit():
    with pytest.raises(ValueError, match=r"louvain. cannot .*'leiden', 'numba'"):
        nxm.stability_communities(BARBELL.to_directed(), optimizer="louvain")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda g: nxm.stability_communities(g, optimizer="annealing"), "at most 500 .*'louvain'"),
        (lambda g: nxm.multiscale_partitions(g, optimizer="spectral"), "at most 50,000 .*'louvain'"),
        (lambda g: nxm.flow_graph(g, 1), "3,000 nodes.*stability"),
        (nxm.walktrap_communities, "40,000 nodes.*stability"),
    ],
)
def test_a_graph_too_large_is_refused_with_the_alternative(call, message):
    with pytest.raises(ValueError, match=message):
        call(nx.cycle_graph(60_000))


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_isolated_nodes_stay_alone(optimizer):
    graph = nx.compose(BARBELL, nx.empty_graph(9))
    assert nxm.stability_communities(graph, optimizer=optimizer, seed=0) == [*TRIANGLES, {6}, {7}, {8}]


@pytest.mark.parametrize("optimizer", ["spectral", "numba"])
def test_scans_end_where_the_null_dwarfs_the_links(optimizer):
    foes = nx.Graph([(0, 1, {"weight": -1}), (1, 2, {"weight": -1})])
    for graph, quality in ((nx.path_graph(5, nx.DiGraph), "self-loops"), (foes, "signed")):
        assert len(nxm.multiscale_partitions(graph, quality=quality, optimizer=optimizer, seed=0)) == 0


def test_numba_works_where_no_folder_can_hold_its_cache(monkeypatch):
    from numba.core import caching

    from nx_multiscale.optimizers._kernels import _kernel

    monkeypatch.setattr(caching.CacheImpl, "_locator_classes", [])  # none of them finds a place
    assert _kernel(lambda number: 2 * number)(21) == 42


def test_numba_is_loaded_only_where_igraph_cannot_do_the_job():
    script = (
        "import sys, networkx as nx, nx_multiscale as nxm\n"
        "G = nx.ring_of_cliques(4, 6)\n"
        "print(nxm.multiscale_partitions(G).options.optimizer, 'numba' in sys.modules)\n"
        "G[0][1]['weight'] = -1\n"
        "print(nxm.multiscale_partitions(G, quality='signed').options.optimizer, 'numba' in sys.modules)\n"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == ["louvain", "False", "numba", "True"]
