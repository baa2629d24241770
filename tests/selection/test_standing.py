import math

import numpy as np
import pytest

from nx_multiscale.selection.candidate import Candidate, is_robust
from nx_multiscale.selection.evidence import Evidence
from nx_multiscale.selection.standing import Continuum, News, standing

PLANE = Continuum.of(2, None)


def candidate(sizes, modularities, lives, confirmed=1.0, evidence=(100, 20)):
    labels, lives = np.repeat(np.arange(len(sizes)), sizes), np.array(lives, float)
    measures = np.ones(len(sizes)), np.array(modularities), lives, confirmed * lives
    return Candidate(labels, 0 * labels, 1.0, None, Evidence(*evidence), [labels], *measures)


def test_standing_is_modularity_times_extra_life_with_its_two_discounts():
    halves = candidate([20, 20], [0.2, 0.25], [3, 2])
    assert standing(halves, [], PLANE) == pytest.approx((0.2 * (3 - 1) + 0.25 * (2 - 1)) * 0.45**0.5 * 0.8**2)
    assert halves.persistence == pytest.approx(math.exp(2.5))
    assert standing(candidate([20, 20], [0.2, 0.25], [3, 2], evidence=(20, 100)), [], PLANE) == 0


def test_only_communities_that_known_scales_lack_are_news():
    halves, thirds = candidate([20, 20], [0.2, 0.25], [3, 2]), candidate([20, 10, 10], [0.2, 0.1, 0.1], [3, 1, 2])
    assert News.of(thirds, [halves]) == pytest.approx((0.2, 0.3, 0.3))
    assert News.of(halves, [halves]) == (0, 0, 0)


def test_a_trimmed_community_does_not_claim_the_life_of_the_whole():
    whole, trimmed = candidate([40, 40], [0.25, 0.25], [8, 8]), candidate([40, 35, 5], [0.25, 0.2, 0], [8, 4.2, 0.2])
    assert News.of(trimmed, [whole]).life == pytest.approx(0.2 * 0.5 * (4.2 - 0.5 * 8))  # 35/40 survives by half


@pytest.mark.parametrize(
    ("dimension", "life", "confirmed", "stands_out"),
    [(2, 2, 1, True), (1, 2, 1, False), (2, 2, 0.5, False), (math.inf, 0.05, 1, True), (math.inf, 5, 0.2, False)],
)
def test_standing_out_takes_a_confirmed_life_that_is_long_for_the_dimension(dimension, life, confirmed, stands_out):
    news = News.of(candidate([20, 20], [0.2, 0.2], [life, life], confirmed), [])
    assert news.stands_out(Continuum.of(dimension, None)) == stands_out


def test_a_narrow_range_asks_for_half_of_itself():
    assert Continuum.of(2, (1, 2)).lucky == pytest.approx(math.log(2) / 2)
    assert Continuum.of(2, (0.001, 100)) == PLANE


def test_the_grade_goes_by_what_is_printed():
    assert is_robust(np.array([0.894, 0.896, 1])).tolist() == [False, True, True]
