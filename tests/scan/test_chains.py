"""The scan that shares work. Most tests put it to small graphs, by calling every graph large."""

import corpus
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import nx_multiscale as nxm
from nx_multiscale.algorithms.options import prepare
from nx_multiscale.optimizers import OPTIMIZERS
from nx_multiscale.scan import effort, search_for
from nx_multiscale.scan.chains import ChainScan
from nx_multiscale.scan.schedule import Scan
from nx_multiscale.scan.search import Search
from nx_multiscale.selection.standing import News


@pytest.fixture
def _all_large(monkeypatch):
    monkeypatch.setattr(effort, "LARGE", 0)


pytestmark = pytest.mark.usefixtures("_all_large")
TWO_LEVELS = corpus.planted(corpus.blocks(400, 20, 100), [14, 4, 0.5], 0)


def explored(graph, optimizer="louvain"):
    with search_for(prepare(graph, "modularity", "weight")[1], optimizer).workers(1, 1, False) as workers:
        scan = ChainScan(workers, 0, None, 8)
        scan.explore(lambda found: not scan.pool.is_trivial(found))
    return scan


@pytest.mark.parametrize(
    "options",
    [
        *({"optimizer": name} for name in ("louvain", "leiden", "leidenalg", "numba", "spectral")),
        *({"quality": name} for name in ("uniform", "self-loops", "stability")),
        {"resolution": (0.2, 30)},
        {"scales_per_decade": 2},
    ],
    ids=str,
)
def test_every_optimiser_and_quality_finds_the_planted_levels(options):
    assert corpus.score(TWO_LEVELS, nxm.multiscale_partitions(TWO_LEVELS.graph, seed=0, **options)) == (2, 0)


def test_directed_and_signed_graphs():
    signed = TWO_LEVELS.graph.copy()
    signed.add_weighted_edges_from((node, (node + 150) % 400, -1) for node in range(0, 400, 4))
    for graph, quality in (TWO_LEVELS.graph.to_directed(), "modularity"), (signed, "signed"):
        assert corpus.score(TWO_LEVELS, nxm.multiscale_partitions(graph, quality=quality, seed=0)) == (2, 0)


@pytest.mark.parametrize("optimizer", ["louvain", "numba"])
def test_noise_and_continua_have_no_scale(optimizer):
    graphs = nx.gnm_random_graph(600, 3000, seed=0), nx.grid_2d_graph(40, 40)
    outcomes = [nxm.multiscale_partitions(graph, optimizer=optimizer, seed=0).outcome for graph in graphs]
    assert outcomes == ["chance", "continuum"]


@pytest.mark.parametrize("size", [12, 24])
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_joining_merges_cells_and_puts_stray_nodes_right(name, size):
    cells = np.arange(96) // size
    cells[5] = cells[-1]
    quality = prepare(nx.ring_of_cliques(4, 24), "modularity", "weight")[1]
    found = search_for(quality, name).join(1.0, 0, 0.0, cells)
    # Bisection only divides, so it leaves the stray node alone.
    assert adjusted_rand_score(found, np.arange(96) // 24) > (0.95 if name == "spectral" else 0.999)


@pytest.mark.parametrize("name", ["louvain", "numba"])
def test_splitting_takes_a_group_out_of_a_cell(name):
    quality = prepare(nx.ring_of_cliques(4, 12), "modularity", "weight")[1]
    found = search_for(quality, name).join(1.0, 0, 0.0, np.arange(48) // 24, splitting=True)
    assert found.tolist() == (np.arange(48) // 12).tolist()


def test_a_run_builds_only_on_finer_runs_of_its_own_chain(monkeypatch):
    cells_by_resolution, join = {}, Search.join

    def spy(search, resolution, seed, noise, cells, splitting):
        cells_by_resolution.setdefault(resolution, cells)
        return join(search, resolution, seed, noise, cells, splitting)

    monkeypatch.setattr(Search, "join", spy)
    runs = [run for run in explored(nx.grid_2d_graph(20, 20)).pool.runs if run.chain >= 0]
    n_shared = 0
    for run in runs:
        cells = cells_by_resolution[run.resolution]
        finer = [one.found.labels for one in runs if one.chain == run.chain and one.resolution > 2 * run.resolution]
        # Two nodes that all of those keep together are in one cell, and a cell lies inside a community of one of them.
        if cells.max() < 399:
            n_shared += 1
            assert len(set(zip(*finer, cells, strict=True))) == len(set(zip(*finer, strict=True)))
            assert any(len(set(zip(labels, cells, strict=True))) == cells.max() + 1 for labels in finer)
    assert n_shared > len(runs) / 2


@pytest.mark.parametrize("optimizer", ["louvain", "numba"])
def test_a_reported_scale_has_a_run_of_its_own_and_is_as_good_as_a_fresh_run(optimizer):
    graph = nx.powerlaw_cluster_graph(1500, 3, 0.9, seed=0)
    graph = nx.compose(graph, nx.relaxed_caveman_graph(100, 15, 0.3, seed=0))
    scales = nxm.multiscale_partitions(graph, optimizer=optimizer, seed=0)
    assert scales
    for scale in filter(lambda scale: scale.interval, scales):
        fresh = nxm.stability_communities(graph, resolution=scale.resolution, seed=0)
        ours, theirs = (nx.community.modularity(graph, one, resolution=scale.resolution) for one in (scale, fresh))
        assert ours > theirs - 0.002
        assert np.abs(np.log10(scales.robustness.resolution / scale.resolution)).min() < 1 / 16


def test_the_compiled_optimiser_keeps_communities_connected_in_a_chain():
    graph = nx.powerlaw_cluster_graph(1000, 3, 0.6, seed=0)
    envelope = nxm.multiscale_partitions(graph, optimizer="numba", seed=0).envelope
    assert all(nx.is_connected(graph.subgraph(nodes)) for partition in envelope for nodes in partition)


def test_runs_from_scratch_find_the_groups_that_chains_took_for_a_continuum(monkeypatch):
    monkeypatch.setattr(News, "stands_out", lambda *_: len(scans) > 1)
    scans, explore = [], Scan.explore
    monkeypatch.setattr(Scan, "explore", lambda scan, promising: (scans.append(type(scan)), explore(scan, promising)))
    case = corpus.planted(corpus.blocks(900, 150), [9, 5], 0)
    assert corpus.matches(case.levels[0], nxm.multiscale_partitions(case.graph, seed=0).best)
    assert scans == [ChainScan, Scan]
    scans.clear()
    assert nxm.multiscale_partitions(nx.grid_2d_graph(20, 20), seed=0).outcome == "continuum"
    assert scans == [ChainScan]


def test_small_groups_beside_a_giant_stay_apart():
    case = corpus.planted([np.repeat(np.arange(11), [1000, *[30] * 10])], [18, 0.3], 0)
    assert corpus.score(case, nxm.multiscale_partitions(case.graph, seed=0)) == (1, 0)


def test_nodes_that_only_their_foes_push_together_are_no_cell():
    graph = nx.disjoint_union(nx.complete_graph(4), nx.empty_graph(4))
    graph.add_weighted_edges_from([(4, 5, -1), (6, 7, -1)])
    cells = prepare(graph, "signed", "weight")[1].as_cells(np.array([0, 0, 0, 0, 1, 2, 1, 2]))
    assert cells.tolist() == [0, 0, 0, 0, 1, 2, 3, 4]


def test_checks_come_from_new_chains_and_are_made_once():
    scan = explored(TWO_LEVELS.graph)
    before = list(scan.pool.runs)
    assert scan.check([1.0, 7.0])
    assert not scan.check([1.0, 7.05])
    checks = scan.pool.runs[len(before) :]
    assert sorted((run.resolution, run.noisy) for run in checks) == [(1, False), (1, True), (7, False), (7, True)]
    assert not {run.chain for run in checks} & {run.chain for run in before}


@pytest.mark.parametrize("optimizer", ["louvain", "numba"])
def test_one_seed_gives_one_answer_for_any_number_of_workers(optimizer):
    graph = nx.powerlaw_cluster_graph(600, 3, 0.6, seed=0)
    alone, shared = (nxm.multiscale_partitions(graph, optimizer=optimizer, seed=0, n_jobs=n) for n in (1, 2))
    assert [p.membership.tolist() for p in alone.envelope] == [p.membership.tolist() for p in shared.envelope]
    assert [p.agreement for p in (*alone, *alone.rejected)] == [p.agreement for p in (*shared, *shared.rejected)]


def test_a_count_between_the_runs_is_found():
    assert len(nxm.multiscale_communities(nx.ring_of_cliques(24, 6), n_communities=7, seed=0)) == 7


def test_a_graph_that_is_large_indeed(monkeypatch):
    monkeypatch.undo()
    levels = corpus.blocks(360, 20, 120)
    shared = sum(labels[:, None] == labels for labels in levels)
    weights = np.triu(np.random.default_rng(0).gamma(2, np.array([1, 3, 9])[shared]), 1)
    assert np.count_nonzero(weights) > effort.LARGE
    assert corpus.score(corpus.Case(None, levels), nxm.multiscale_partitions(weights + weights.T, seed=0)) == (2, 0)
