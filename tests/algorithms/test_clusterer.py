import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, make_blobs
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

import nx_multiscale as nxm

POINTS, KINDS = make_blobs([100, 100, 100, 25], centers=[[0, 0], [20, 0], [100, 0], [100, 30]], random_state=0)


@pytest.mark.filterwarnings("ignore")
def test_scikit_learns_checks():
    assert {result["status"] for result in check_estimator(nxm.MultiscaleClustering())} <= {"passed", "skipped"}


def test_in_a_pipeline_with_named_rows():
    frame = pd.DataFrame(POINTS, columns=["x", "y"]).rename(index="p{}".format)
    pipeline = make_pipeline(StandardScaler().set_output(transform="pandas"), nxm.MultiscaleClustering(random_state=0))
    assert adjusted_rand_score(KINDS, pipeline.fit_predict(frame)) == 1
    assert pipeline[-1].scales_.nodes == list(frame.index)


@pytest.mark.parametrize("metric", ["euclidean", "precomputed"])
@pytest.mark.parametrize(("wanted", "joined"), [(1, [0, 0, 0, 0]), (2, [0, 0, 1, 1]), (3, [0, 0, 1, 2])])
def test_fewer_clusters_than_components_join_the_nearest(metric, wanted, joined):
    given = cdist(POINTS, POINTS) if metric == "precomputed" else POINTS
    labels = nxm.MultiscaleClustering(n_clusters=wanted, metric=metric, random_state=0).fit_predict(given)
    assert adjusted_rand_score(np.array(joined)[KINDS], labels) == 1


@pytest.mark.parametrize("wanted", [4, 5, 9])
def test_the_count_includes_small_components(wanted):
    assert len(set(nxm.MultiscaleClustering(n_clusters=wanted, random_state=0).fit_predict(POINTS))) == wanted


def test_one_cloud_warns_at_the_callers_line():
    with pytest.warns(nxm.NoScalesWarning, match="continuum") as caught:
        nxm.MultiscaleClustering(random_state=0).fit_predict(np.random.default_rng(0).normal(size=(500, 6)))
    assert caught[0].filename == __file__


def test_digits():
    digits = load_digits()
    assert adjusted_rand_score(digits.target, nxm.MultiscaleClustering(random_state=0).fit_predict(digits.data)) > 0.8


def test_one_scale_is_the_two_cell_lines(data):
    cells = np.load(data.FOLDER / "cell-lines.npz")
    scales = nxm.MultiscaleClustering(random_state=0).fit(cells["points"]).scales_
    assert max(adjusted_rand_score(cells["labels_type"], scale.membership) for scale in scales) > 0.9


def test_equal_rows_get_one_label():
    words = np.kron(np.eye(3), np.ones((40, 30))) * (np.random.default_rng(0).random((120, 90)) < 0.25)
    labels = nxm.MultiscaleClustering(random_state=0).fit_predict(np.r_[words, np.zeros((10, 90))])
    assert len(set(labels[120:])) == 1
