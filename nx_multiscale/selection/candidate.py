"""A partition that may be reported, with all that was measured of it."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..graphs.labels import Floats, Labels
from ..graphs.similarity import entropy, likeness
from . import constants
from .evidence import Evidence
from .persistence import likeness_beyond_half, survivors


@dataclass(frozen=True, eq=False)
class Candidate:
    labels: Labels
    components: Labels  # of the graph; pairs that they part say nothing about likeness
    resolution: float
    interval: tuple[float, float] | None  # where it is the best found; None if it is no optimum as it stands
    evidence: Evidence
    witnesses: list[Labels]  # what independent runs found at and beside its resolution
    # For each community:
    confidence: Floats  # its mean Jaccard index with its best match in the witnesses
    modularities: Floats  # its part of the modularity
    lives: Floats
    confirmed_lives: Floats
    _shared: dict[Candidate, Floats] = field(default_factory=dict, repr=False)

    @property
    def n_communities(self) -> int:
        return len(self.lives)

    @property
    def is_components(self) -> bool:
        return self.labels is self.components

    @cached_property
    def shares(self) -> Floats:
        """Each community's share of the nodes."""
        return np.bincount(self.labels) / len(self.labels)

    @cached_property
    def modularity(self) -> float:
        return float(self.modularities.sum())

    @cached_property
    def bulk(self) -> Floats:
        """How far each community is the whole graph."""
        return likeness_beyond_half(self.shares)

    @cached_property
    def entropy(self) -> float:
        """Of the community sizes: a measure of fineness that tiny communities hardly move."""
        return entropy(self.labels)

    @cached_property
    def agreement(self) -> float:
        return max(float(np.mean([self.likeness(witness) for witness in self.witnesses])), 0.0)

    @property
    def persistence(self) -> float:
        """The factor of resolution over which a typical node's community lasts."""
        return math.exp(self.shares @ self.lives)

    def likeness(self, labels: Labels) -> float:
        return likeness(self.labels, labels, self.components)

    def shared_with(self, other: Candidate) -> Floats:
        """Three rows: how far the other candidate has each community too, and the life and confirmed life with it."""
        if other not in self._shared:
            own, theirs, alive = survivors(self.labels, other.labels)
            parts = alive, alive * other.lives[theirs], alive * other.confirmed_lives[theirs]
            self._shared[other] = np.array([np.bincount(own, part, self.n_communities) for part in parts])
        return self._shared[other]


def is_robust(agreement: float | Floats) -> np.ndarray:
    """The grade of an agreement or a confidence. It goes by the two decimals that are printed."""
    return np.round(agreement, 2) >= constants.ROBUST
