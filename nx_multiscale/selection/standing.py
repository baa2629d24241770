"""The principle: a scale is a partition that beats chance, and whose communities outlast a continuum's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from . import constants
from .candidate import Candidate


@dataclass(frozen=True)
class Continuum:
    """How long communities live in a graph that has none: usually, and by luck."""

    usual: float
    lucky: float

    @classmethod
    def of(cls, dimension: float, bounds: tuple[float, float] | None) -> Continuum:
        usual, lucky = constants.USUAL_LIFE / dimension, constants.LUCKY_LIFE / dimension**constants.LUCK_FALLS
        # A narrow range cuts every life short, and to last through half of it is all that can be asked.
        most = math.log(bounds[1] / bounds[0]) / 2 if bounds else math.inf
        return cls(min(usual, most), min(lucky, most))


class News(NamedTuple):
    """What a candidate holds that the known scales lack: each a sum over its communities, weighted by modularity."""

    modularity: float
    life: float
    confirmed_life: float

    @classmethod
    def of(cls, candidate: Candidate, known: Sequence[Candidate]) -> News:
        # The whole graph is always known, and a community of most of the nodes lasts by being nearly that.
        shared, own = candidate.bulk, (candidate.lives, candidate.confirmed_lives)
        if known:
            most = reduce(np.maximum, map(candidate.shared_with, known))
            # A known community that has lost a few nodes must not claim that one's life as its own.
            shared, own = (
                np.maximum(shared, most[0]),
                (np.maximum(own[0] - most[1], 0), np.maximum(own[1] - most[2], 0)),
            )
        weights = candidate.modularities * (1 - shared)
        return cls(float(weights.sum()), float(weights @ own[0]), float(weights @ own[1]))

    def stands_out(self, continuum: Continuum) -> bool:
        """Whether independent runs confirm a longer life than luck gives, and enough of the whole."""
        return self.confirmed_life > max(self.modularity * continuum.lucky, constants.LEAST_CONFIRMED * self.life)


def standing(candidate: Candidate, known: Sequence[Candidate], continuum: Continuum) -> float:
    """New modularity times its life beyond a continuum's, discounted where a partition is slight or near chance."""
    news, (gain, cost) = News.of(candidate, known), candidate.evidence
    if gain <= cost:
        return 0.0
    discount = candidate.modularity**constants.BULK_POWER * (1 - cost / gain) ** constants.SURENESS_POWER
    return (news.life - news.modularity * continuum.usual) * discount
