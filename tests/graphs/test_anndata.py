"""The scanpy workflow, on the real packages."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import nx_multiscale as nxm
from _nx_multiscale.command import main

sc = pytest.importorskip("scanpy")
pytestmark = pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::DeprecationWarning")


@pytest.fixture
def cells():
    return sc.datasets.pbmc68k_reduced()


@pytest.fixture(scope="module")
def scales():
    return nxm.multiscale_partitions(sc.datasets.pbmc68k_reduced(), seed=0)


def test_the_workflow(cells, tmp_path):
    sc.pp.neighbors(cells, key_added="wide", n_neighbors=20)
    scales = nxm.multiscale_partitions(cells, neighbors_key="wide", seed=0)
    scales.annotate(cells)
    cells.write_h5ad(tmp_path / "cells.h5ad")
    cells = sc.read_h5ad(tmp_path / "cells.h5ad")
    labels = list(map(str, range(len(scales.best))))
    assert list(cells.obs["multiscale"].cat.categories) == labels
    assert cells.obs["multiscale"].equals(cells.obs[f"scale_{cells.uns['multiscale']['best']}"])
    assert np.array_equal(cells.obs["multiscale_confidence"], scales.best.confidence)
    assert cells.uns["multiscale"]["params"]["weight"] == "wide_connectivities"
    assert [text.get_text() for text in sc.pl.umap(cells, color="multiscale", show=False).get_legend().texts] == labels
    sc.tl.rank_genes_groups(cells, "multiscale")
    assert list(cells.uns["rank_genes_groups"]["names"].dtype.names) == labels
    assert scales == nxm.multiscale_partitions(cells, obsp="wide_connectivities", seed=0)
    assert scales == nxm.multiscale_partitions(cells, **vars(scales.options))
    assert scales.source.network.n_links == cells.obsp["wide_connectivities"].nnz / 2


def test_it_beats_leidens_default(cells, scales):
    sc.tl.leiden(cells, flavor="igraph")
    known = cells.obs["bulk_labels"]
    assert adjusted_rand_score(known, scales.best.membership) > adjusted_rand_score(known, cells.obs["leiden"])


def test_cells_are_matched_by_name(cells, scales):
    cells = cells[::-1].copy()
    cells.obs["scale_2"], cells.uns["multiscale_colors"] = "stale", ["red"]
    scales.annotate(cells)
    assert cells.obs["multiscale"].astype(int).tolist() == scales.best.membership[::-1].tolist()
    assert ("scale_2" in cells.obs, "multiscale_colors" in cells.uns) == (len(scales) > 2, False)
    cells.obs["x"] = scales.best.to_pandas()["community"]
    assert cells.obs["x"].tolist() == scales.best.membership[::-1].tolist()
    with pytest.raises(ValueError, match="other nodes"):
        scales.annotate(cells[:50].copy())


def test_the_result_of_one_of_its_matrices_goes_back_in_order(cells):
    model = nxm.MultiscaleClustering(random_state=0).fit(cells.obsm["X_pca"])
    model.scales_.annotate(cells)
    assert cells.obs["multiscale"].astype(int).tolist() == model.labels_.tolist()
    with pytest.raises(ValueError, match="other nodes"):
        model.scales_.annotate(cells[::-1].copy())


def test_a_result_without_scales_can_be_written(tmp_path):
    cells = sc.AnnData(np.zeros((20, 1)), obsp={"connectivities": 1 - np.eye(20)})
    with pytest.warns(nxm.NoScalesWarning):
        nxm.multiscale_partitions(cells, seed=2**70).annotate(cells)
    cells.write_h5ad(tmp_path / "cells.h5ad")
    assert sc.read_h5ad(tmp_path / "cells.h5ad").uns["multiscale"]["outcome"] == "chance"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"obsp": "distances"}, "holds distances"),
        ({"obsp": "spatial"}, "no graph 'spatial'"),
        ({"neighbors_key": "other"}, "key_added='other'"),
        ({"neighbors_key": "neighbors", "obsp": "connectivities"}, "only one"),
    ],
)
def test_a_wrong_choice_of_graph_is_named(cells, options, message):
    with pytest.raises(ValueError, match=message):
        nxm.multiscale_communities(cells, **options)


def test_without_neighbours_the_error_says_what_to_run():
    with pytest.raises(ValueError, match=r"Run sc.pp.neighbors"):
        nxm.multiscale_partitions(sc.AnnData(np.zeros((5, 2))))


def test_the_command_reads_h5ad(cells, scales, tmp_path, capsys):
    cells.write_h5ad(path := tmp_path / "cells.h5ad")
    assert main([str(path), "--seed", "0", "--csv", str(tmp_path / "out.csv")]) == 0
    written = pd.read_csv(tmp_path / "out.csv", index_col="node")
    assert written[list(scales.memberships)].to_dict() == scales.to_pandas().to_dict()
    assert written["best_name"].tolist() == scales.to_pandas(details=True)["best_name"].tolist()
    assert scales.attributes["bulk_labels"].tolist() == cells.obs["bulk_labels"].tolist()
    assert nxm.read_file(path).node_attributes["bulk_labels"] == cells.obs["bulk_labels"].tolist()
    sc.AnnData(np.zeros((5, 2))).write_h5ad(path)
    assert main([str(path)]) == 1
    assert "Run sc.pp.neighbors" in capsys.readouterr().err


def test_no_package_of_theirs_is_imported_unasked():
    program = (
        "import sys, networkx as nx, nx_multiscale as nxm; nxm.multiscale_partitions(nx.karate_club_graph());"
        "print({'anndata', 'scanpy', 'sklearn', 'pynndescent'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
