"""What a candidate is worth beside the scales that are already known, and what speaks against it."""

from collections.abc import Sequence
from functools import cache

from ..graphs.labels import Labels, nested_in
from ..graphs.similarity import adjusted_rand
from ..plumbing.remembering import remembered
from . import constants
from .candidate import Candidate
from .evidence import Chance
from .measuring import Gauge
from .standing import Continuum, News, standing

CHANCE = "does not beat chance"
CUT = "stands out no more than a cut of a continuum"

Known = Sequence[Candidate]


class Judge:
    def __init__(self, gauge: Gauge) -> None:
        self._gauge, self.dimension = gauge, gauge.dimension
        self.continuum = cache(self._continuum)
        self._standing = cache(self._standing_beside)

    def standing(self, candidate: Candidate, known: Known = ()) -> float:
        return self._standing(candidate, frozenset(known))

    def _standing_beside(self, candidate: Candidate, known: frozenset[Candidate]) -> float:
        return standing(candidate, list(known), self.continuum(_neighbours(candidate, list(known))[1]))

    def beats_chance(self, candidate: Candidate, known: Known = ()) -> bool:
        return candidate.evidence.nats > 0 and (
            not known or self._beats_chance_between(candidate, *_neighbours(candidate, known))
        )

    def is_new(self, candidate: Candidate, known: Known) -> bool:
        """Beside the components alone any division is new, as of two clouds that touch among many that do not."""
        most = max((scale.modularity for scale in known if not scale.is_components), default=0)
        return bool(News.of(candidate, known).modularity >= constants.LEAST_NEW * most)

    def objection(self, candidate: Candidate, known: Known) -> str | None:
        """Why a candidate is no scale beside those known; the cheap tests come first."""
        if not self.beats_chance(candidate):
            return CHANCE
        if not self.is_new(candidate, known):
            return "has too few communities that the reported scales lack"
        for scale in known:
            if candidate.likeness(scale.labels) > (candidate.agreement + scale.agreement) / 2 - constants.DISTINCT:
                return f"is much like the scale of {scale.n_communities:,} communities"
        continuum = self.continuum(_neighbours(candidate, known)[1])
        if not News.of(candidate, known).stands_out(continuum) or self.standing(candidate, known) <= 0:
            return CUT
        if not self.beats_chance(candidate, known):
            return f"{CHANCE} beside the reported scales"
        return None

    def _continuum(self, finer: Candidate | None) -> Continuum:
        """A merger of a finer scale's communities is a partition of the graph of those, which has its own dimension."""
        own = self.dimension
        if finer is not None:
            own = max(own, self._gauge.dimension_between(finer.labels))
        return Continuum.of(own, self._gauge.pool.bounds)

    def _beats_chance_between(self, candidate: Candidate, coarser: Candidate | None, finer: Candidate | None) -> bool:
        neighbours = (None if scale is None else scale.labels for scale in (coarser, finer))
        return _nats_between(self._gauge.chance, candidate.components, candidate.labels, *neighbours) > 0


@remembered
def _nats_between(
    chance: Chance, components: Labels, labels: Labels, coarser: Labels | None, finer: Labels | None
) -> float:
    """The three are made strictly nested first. A neighbour that cuts across the partition is left out."""
    units, groups = None, components
    if finer is not None and adjusted_rand(labels, merged := nested_in(finer, labels), components) >= constants.NESTED:
        labels, units = merged, finer
    if coarser is not None:
        parents = nested_in(labels, coarser)
        groups = parents if adjusted_rand(coarser, parents, components) >= constants.NESTED else groups
    return chance.given(groups, units).evidence(labels).nats


def _neighbours(candidate: Candidate, known: Known) -> tuple[Candidate | None, Candidate | None]:
    """The next coarser and the next finer of the known scales."""
    rising = sorted(known, key=lambda scale: (scale.entropy, scale.resolution))
    place = sum(scale.entropy <= candidate.entropy for scale in rising)
    return [None, *rising][place], [*rising, None][place]
