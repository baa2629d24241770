import json
from pathlib import Path

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from scipy import sparse

import nx_multiscale as nxm
from nx_multiscale.quality.spec import SPECS

NAMES = [1, "1", (1, "a", (2.5,)), frozenset([1, 2]), b"\xff", "naïve\n", 10**30, np.int64(7), -0.5, ()]
GRAPH = nx.relabel_nodes(nx.barbell_graph(5, 0), NAMES.__getitem__)
SAVED = Path(__file__).parent / "saved"  # by the code of each format version; never write these files anew


def plain(value):
    return value.toarray() if sparse.issparse(value) else value


@pytest.mark.parametrize(
    "quality", ["modularity", "self-loops", nxm.Stability("directed", 0.2), nxm.NullModel(dict(GRAPH.degree))]
)
def test_a_result_comes_back_whole(quality, tmp_path):
    scales = nxm.multiscale_partitions(GRAPH, quality=quality, significance=2, n_communities=1, seed=0)
    scales.save(tmp_path / "result")
    loaded = nxm.load(tmp_path / "result")
    assert len(loaded) == 1
    assert loaded == scales
    assert (loaded.nodes, str(loaded)) == (NAMES, str(scales))
    assert list(map(repr, loaded.rejected + loaded.envelope)) == list(map(repr, scales.rejected + scales.envelope))
    for before, after in zip(*([*s, *s.envelope, *s.rejected, s.requested] for s in (scales, loaded)), strict=True):
        assert type(after) is type(before)
        np.testing.assert_equal(*({k: plain(v) for k, v in one.measures().items()} for one in (before, after)))
    assert loaded.robustness == scales.robustness
    assert loaded.options == scales.options or isinstance(quality, nxm.NullModel)
    assert loaded.best.table().equals(scales.best.table())
    assert nxm.compare_partitions(loaded, scales).equals(nxm.compare_partitions(scales, scales))


def test_an_empty_result_comes_back(tmp_path):
    nxm.multiscale_partitions(nx.Graph()).save(tmp_path / "result")
    assert "No scales" in str(nxm.load(tmp_path / "result"))


def test_format_version_1_keeps_opening():
    """Saved from nx.barbell_graph(5, 0) with the node names above."""
    scales = nxm.load(SAVED / "version-1.npz")
    assert list(scales.best) == [set(NAMES[:5]), set(NAMES[5:])]
    assert scales.best.interval[0] == pytest.approx(2 / 21)  # where one bridge stops outweighing 21 × 21 / 42
    assert scales.best.table()["inner_weight"].tolist() == [10, 10]
    assert scales.options.seed == 0
    assert len(scales.robustness.network) == len(scales.robustness.time) > 0


@pytest.mark.parametrize("path", sorted(SAVED.glob("version-[12]*.npz")), ids=lambda path: path.stem)
def test_an_older_file_gives_every_value_that_its_header_holds(path, tmp_path):
    with np.load(path) as archive:
        arrays = dict(archive)
    header = json.loads(arrays["header"].tobytes())
    (old := nxm.load(path)).save(tmp_path / "again")
    for scales in (old, nxm.load(tmp_path / "again")):
        for kind in ("scales", "envelope", "rejected"):
            for entry, partition in zip(header[kind], getattr(scales, kind), strict=True):
                for name, value in entry.items():
                    if name == "modularity_resolution":
                        assert partition.to_igraph().modularity == pytest.approx(
                            nxm.partition_score(partition.to_igraph().graph, partition.membership, resolution=value)
                        )
                    elif name == "affinity":
                        assert partition.affinity.data.tolist() == arrays[value[0]].tolist()
                    else:
                        is_array = isinstance(value, str) and name != "reason"
                        np.testing.assert_equal(getattr(partition, name), arrays[value] if is_array else value)
        assert scales.n_small_components == header["n_small_components"]
        assert scales.robustness.network.tolist() == arrays[header["robustness"]["network"]].tolist()
        assert all(one.interval is None or one in scales.envelope for one in scales.rejected)
        assert "nan" not in str(scales)


def test_format_version_1_keeps_its_rule_for_the_best_scale_and_has_no_persistence():
    scales = nxm.load(SAVED / "version-1-two-scales.npz")
    assert [len(scale) for scale in scales] == [16, 4]  # as planted
    assert scales.best is max(scales, key=lambda scale: (scale.robust, scale.evidence))
    assert scales.best.table()["persistence"].isna().all()
    assert nxm.load(SAVED / "version-1-empty.npz").best is None


def test_older_files_keep_their_quality_and_their_cut():
    assert nxm.load(SAVED / "version-1-stability.npz").options.quality == nxm.Stability("directed", 0.2)
    assert nxm.load(SAVED / "version-2-continuum.npz").outcome == "continuum"
    scales = nxm.load(SAVED / "version-2-null-model.npz")  # two cliques and a lone node, against their degrees
    graph = nx.disjoint_union(nx.barbell_graph(5, 0), nx.empty_graph(1))
    expected = nx.community.modularity(graph, scales.best)
    assert nxm.partition_score(graph, scales.best, quality=scales.options.quality) == pytest.approx(expected)


def test_format_version_3_keeps_opening():
    """Two cliques of five under "self-loops", with three rewirings and all ten nodes requested."""
    scales = nxm.load(SAVED / "version-3.npz")
    assert scales.best == [set(NAMES[:5]), set(NAMES[5:])]
    assert scales.best.r == pytest.approx(42 / 10 * (scales.best.resolution - 1))
    assert (scales.best.p_value, len(scales.requested), scales.options.significance) == (1 / 4, 10, 3)
    assert all(nx.community.is_partition(GRAPH, one) for one in (*scales.envelope, *scales.rejected))
    assert scales.rejected


def test_an_older_scan_of_a_discrete_walk_gets_whole_times():
    times = [one.time for one in nxm.load(SAVED / "version-1-discrete.npz").envelope]
    assert times == pytest.approx(np.rint(times))


def test_a_continuum_comes_back(tmp_path):
    scales = nxm.multiscale_partitions(nx.grid_2d_graph(12, 12), seed=0)
    scales.save(tmp_path / "result")
    loaded = nxm.load(tmp_path / "result")
    assert (loaded.outcome, str(loaded)) == ("continuum", str(scales))
    assert loaded.cut.membership.tolist() == scales.cut.membership.tolist()


def test_nodes_that_cannot_be_stored_leave_the_old_file(tmp_path):
    (path := tmp_path / "result").write_text("old")
    with pytest.raises(TypeError, match="relabel_nodes"):
        nxm.multiscale_partitions(nx.path_graph([object(), 1])).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch, benchmark_scales):
    def disk_full(stream, **_):
        stream.write(b"half")
        raise OSError("disk full")

    (path := tmp_path / "result").write_text("old")
    monkeypatch.setattr(np, "savez_compressed", disk_full)
    with pytest.raises(OSError, match="disk full"):
        benchmark_scales.save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_cut_off_foreign_and_newer_files_are_explained(tmp_path, benchmark_scales):
    benchmark_scales.save(path := tmp_path / "result.npz")
    whole = path.read_bytes()
    np.savez(path, other=np.arange(3))
    for content in (
        whole[: len(whole) // 2],
        whole[:900] + b"xx" + whole[902:],
        b"",
        b"a,b\n",
        path.read_bytes(),
    ):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"not a result written by Scales\.save"):
            nxm.load(path)
    header = json.dumps({"format": "nx_multiscale.Scales", "version": 99}).encode()
    np.savez(path, header=np.frombuffer(header, np.uint8))
    with pytest.raises(ValueError, match=r"version 99.*Upgrade"):
        nxm.load(path)


def test_a_quality_that_this_release_lacks_is_named(tmp_path, monkeypatch):
    nxm.multiscale_partitions(GRAPH, quality=nxm.Stability(), seed=0).save(tmp_path / "result")
    monkeypatch.delitem(SPECS, "stability")
    with pytest.raises(ValueError, match=r"the quality 'stability'.*Upgrade"):
        nxm.load(tmp_path / "result")


@pytest.mark.parametrize("weight", [range(1, 22), np.arange(1, 22), iter(range(1, 22))])
def test_weights_that_were_given_as_a_sequence_are_saved(tmp_path, weight):
    nxm.multiscale_partitions(ig.Graph(list(nx.barbell_graph(5, 0).edges)), weight=weight).save(tmp_path / "result")
    assert nxm.load(tmp_path / "result").options.weight == tuple(range(1, 22))


@pytest.mark.parametrize(
    "change",
    [
        lambda header: header["nodes"].pop(),
        lambda header: header["nodes"].append("more"),
        lambda header: header.update(nodes=["same"] * 10),
        lambda header: header.update(aliases={"name": ["one"]}),
        lambda header: header["edges"].reverse(),
        lambda header: header["contents"].update(best_index=5),
    ],
)
def test_a_header_that_does_not_fit_its_arrays_is_refused(tmp_path, change):
    nxm.multiscale_partitions(GRAPH, seed=0).save(path := tmp_path / "result.npz")
    with np.load(path) as archive:
        arrays = dict(archive)
    change(header := json.loads(arrays["header"].tobytes()))
    np.savez(path, **arrays | {"header": np.frombuffer(json.dumps(header).encode(), np.uint8)})
    with pytest.raises(ValueError, match="damaged"):
        nxm.load(path)


def test_format_version_4_keeps_opening():
    """Two cliques of five as an igraph graph whose vertices are named a to j."""
    table = nxm.load(SAVED / "version-4.npz").to_pandas()
    assert table["scale_0"].to_dict() == dict(zip("abcdefghij", [0] * 5 + [1] * 5, strict=True))


def test_format_version_5_keeps_opening():
    """Two cliques of five whose nodes have a side, and half their number as their age."""
    scales = nxm.load(SAVED / "version-5.npz")
    assert scales.attributes.to_dict("list") == {
        "side": ["north"] * 5 + ["south"] * 5,
        "age": [n / 2 for n in range(10)],
    }
    assert scales.versions[0].startswith("nx-multiscale 0.2")
