import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import nx_multiscale as nxm

NAMES = [1, "1", (1, "a", (2.5,)), frozenset([1, 2]), b"\xff", "naïve\n", 10**30, np.int64(7), -0.5, ()]
GRAPH = nx.relabel_nodes(nx.barbell_graph(5, 0), NAMES.__getitem__)


@pytest.mark.parametrize(
    "quality", ["modularity", "self-loops", nxm.Stability("directed", 0.2), nxm.NullModel(dict(GRAPH.degree))]
)
def test_a_result_comes_back_whole(quality, tmp_path):
    scales = nxm.multiscale_partitions(GRAPH, quality=quality, significance=2, seed=0)
    scales.save(tmp_path / "result")
    loaded = nxm.load(tmp_path / "result")
    assert len(loaded) == 1
    assert loaded == scales
    assert (loaded.nodes, str(loaded)) == (NAMES, str(scales))
    assert list(map(repr, loaded.rejected + loaded.envelope)) == list(map(repr, scales.rejected + scales.envelope))
    assert loaded.robustness == scales.robustness
    assert loaded.options == scales.options or isinstance(quality, nxm.NullModel)
    assert loaded.best.table().equals(scales.best.table())
    assert nxm.compare_partitions(loaded, scales).equals(nxm.compare_partitions(scales, scales))


def test_an_empty_result_comes_back(tmp_path):
    nxm.multiscale_partitions(nx.Graph()).save(tmp_path / "result")
    assert "No scales" in str(nxm.load(tmp_path / "result"))


def test_format_version_1_keeps_opening():
    """Saved from nx.barbell_graph(5, 0) with the node names above. Never write this file anew."""
    scales = nxm.load(Path(__file__).parent / "saved" / "version-1.npz")
    assert list(scales.best) == [set(NAMES[:5]), set(NAMES[5:])]
    assert scales.best.interval[0] == pytest.approx(2 / 21)  # where one bridge stops outweighing 21 × 21 / 42
    assert scales.best.table()["inner_weight"].tolist() == [10, 10]
    assert scales.options.seed == 0
    assert len(scales.robustness.network) == len(scales.robustness.time) > 0


@pytest.mark.parametrize(
    ("name", "sizes", "best", "grades"),
    [("two-scales", [16, 4], 1, [True, True]), ("fuzzy", [6], 0, [False]), ("empty", [], None, [])],
)
def test_format_version_1_keeps_its_scales_and_its_best(name, sizes, best, grades, tmp_path):
    """Saved by release 0.1.0: 16 planted groups in 4, a grid of 12 by 12 with two strays, and a random graph."""
    old = nxm.load(Path(__file__).parent / "saved" / f"version-1-{name}.npz")
    old.save(tmp_path / "again")
    for scales in (old, nxm.load(tmp_path / "again")):
        assert [(len(scale), scale.robust) for scale in scales] == list(zip(sizes, grades, strict=True))
        assert scales.best is (None if best is None else scales[best])
        assert all(scale.table()["persistence"].isna().all() for scale in scales)
        assert len(scales.rejected) > 0
        assert "nan" not in str(scales)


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
