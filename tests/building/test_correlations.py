import numpy as np
import pandas as pd
import pytest
import series
from scipy import stats
from sklearn.metrics import adjusted_rand_score

import nx_multiscale as nxm

GROUPS = np.repeat(np.arange(4), [30, 20, 15, 15])


def planted(market):
    rng = np.random.default_rng(0)
    own = rng.normal(size=(400, 4))[:, GROUPS] + rng.normal(size=(400, 80))
    return series.with_factor(rng, own, market / 2, market)


def with_splits(values):
    rng = np.random.default_rng(1)
    return values - 300 * (rng.random(values.shape) < 0.003)


@pytest.mark.parametrize("market", [0, 3])
@pytest.mark.parametrize(
    "spoil",
    [
        np.array,
        with_splits,
        lambda values: series.with_gaps(np.random.default_rng(1), values),
        lambda values: values.cumsum(axis=0),
        lambda values: values * np.geomspace(1e-6, 1e6, 80),
    ],
)
def test_planted_groups_are_found(market, spoil):
    scales = nxm.multiscale_partitions(nxm.correlation_graph(spoil(planted(market))), seed=0)
    assert adjusted_rand_score(GROUPS, scales.best.membership) > 0.95
    assert ("mode that all series share was removed" in str(scales)) == bool(market)


def test_without_a_shared_mode_the_weights_are_correlations_of_normal_scores():
    values = planted(0)
    expected = np.corrcoef(stats.norm.ppf((stats.rankdata(values, axis=0) - 0.5) / 400).T)
    rows, columns, weights = zip(*nxm.correlation_graph(values).edges(data="weight"), strict=True)
    assert weights == pytest.approx(expected[rows, columns])


@pytest.mark.parametrize("kind", series.WITHOUT_GROUPS)
def test_series_without_groups_seldom_have_a_scale(kind):
    assert sum(series.has_scale(kind, 120, ratio, seed) for ratio in (0.5, 2, 10) for seed in range(3)) <= 1


def test_columns_name_the_nodes_and_useless_ones_stand_alone():
    frame = pd.DataFrame(planted(3)).add_prefix("s").assign(flat=1.0, empty=np.nan)
    graph = nxm.correlation_graph(frame)
    assert list(graph) == list(frame.columns)
    assert [node for node, degree in graph.degree if not degree] == ["flat", "empty"]
    assert "2 columns had too few values" in graph.graph["multiscale_note"]


@pytest.mark.parametrize("width", [2, 3, 5])
def test_identical_and_constant_series_do_no_harm(width):
    assert len(nxm.correlation_graph(np.tile(planted(0)[:, :1], width))) == width
    assert nxm.correlation_graph(np.ones((20, width))).size() == 0


@pytest.mark.parametrize(
    ("values", "message"), [(np.corrcoef(planted(0).T), "Pass the observations"), (planted(0)[:5], "8 or more")]
)
def test_bad_input_is_named(values, message):
    with pytest.raises(ValueError, match=message):
        nxm.correlation_graph(values)


def test_stocks_give_their_sectors(data):
    stocks = np.load(data.FOLDER / "stocks.npz")
    best = nxm.multiscale_partitions(nxm.correlation_graph(stocks["returns"]), seed=0).best
    assert adjusted_rand_score(stocks["sectors"], best.membership) >= 0.5


@pytest.mark.parametrize("market", [0, 1])
@pytest.mark.parametrize("seed", range(6))
def test_two_tight_groups_both_keep_their_edges(seed, market):
    draw = np.random.default_rng(seed).normal
    values = draw(size=(500, 2)).repeat(10, axis=1) + 0.6 * draw(size=(500, 20)) + market * draw(size=(500, 1))
    found = nxm.multiscale_communities(nxm.correlation_graph(values), seed=0)
    assert found == [set(range(10)), set(range(10, 20))]


def test_prices_with_gaps_and_weekends_still_wander():
    prices = pd.DataFrame(planted(3).cumsum(axis=0), pd.bdate_range("2020", periods=400))
    prices = prices.mask(np.random.default_rng(0).random(prices.shape) < 0.1).asfreq("D")
    scales = nxm.multiscale_partitions(nxm.correlation_graph(prices), seed=0)
    assert adjusted_rand_score(GROUPS, scales.best.membership) > 0.95
