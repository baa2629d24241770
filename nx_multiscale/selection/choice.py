"""Choose the scales among the partitions of a scan."""

from dataclasses import dataclass

import numpy as np

from ..graphs.core import SMALL_COMPONENT
from . import constants
from .candidate import Candidate
from .judge import CUT, Judge
from .measuring import Gauge
from .mixed import divided_further


@dataclass(frozen=True)
class Selection:
    scales: list[Candidate]  # finest first
    cut: Candidate | None  # the most persistent one, if the graph is a continuum
    candidates: list[Candidate]  # all that the envelope offered
    judge: Judge
    unproven: list[Candidate]  # what else the choice rests on, and no independent run may yet have confirmed

    @property
    def finalists(self) -> list[Candidate]:
        """What will be reported and rests on an optimiser, which the components do not."""
        return [one for one in ([self.cut] if self.cut else self.scales) if not one.is_components]

    @property
    def may_hide_groups(self) -> bool:
        """Whether this is a continuum of so many dimensions that most runs could have missed its best partition."""
        return self.cut is not None and self.judge.dimension >= constants.HARD_DIMENSION

    @property
    def best_stands_out(self) -> bool:
        """Whether the best scale would be one without any other."""
        return bool(self.scales) and not self.judge.objection(max(self.scales, key=self.judge.standing), [])

    def objection(self, candidate: Candidate) -> str:
        """Why a candidate is not among the scales."""
        return self.judge.objection(candidate, self.scales) or "adds too little to the reported scales"


def choose(gauge: Gauge, earlier: Selection | None = None) -> Selection:
    """`earlier` is a choice from before the last runs. On a large graph it is reviewed, which spares new checks."""
    judge, candidates = Judge(gauge), gauge.candidates()
    components = [c for c in candidates if c.is_components and _is_substantial(c)]
    eligible = [c for c in candidates if not c.is_components and judge.beats_chance(c)]
    standing_out = _best_addition(judge, components, eligible)
    first = _leader(judge, components, eligible) if standing_out else []
    if first and earlier and gauge.pool.has_chains and first[0] in (successors := _successors(earlier, eligible)):
        first = successors
    scales = _improved(judge, gauge, components + first, eligible)
    cut = None if scales else _most_persistent(judge, eligible)
    unproven = [candidate for candidate in standing_out if gauge.pool.has_chains and candidate not in scales]
    return Selection(sorted(scales, key=lambda scale: -scale.entropy), cut, candidates, judge, unproven)


def _is_substantial(components: Candidate) -> bool:
    """Components of a few nodes each may be an accident of a sparse graph, so those have to beat chance."""
    return bool(components.evidence.nats > 0 or np.sort(np.bincount(components.labels))[-2] > SMALL_COMPONENT)


def _leader(judge: Judge, components: list[Candidate], eligible: list[Candidate]) -> list[Candidate]:
    """The candidate of highest standing. It need not stand out itself, if another shows that this is no continuum."""
    ranked = sorted(eligible, key=lambda c: -judge.standing(c, components))
    fitting = (c for c in ranked if judge.objection(c, components) in (None, CUT) and judge.beats_chance(c, components))
    return [next(fitting)]


def _successors(earlier: Selection, eligible: list[Candidate]) -> list[Candidate]:
    """The candidates that are now best where the earlier scales were, if each of those has one."""
    finalists = [] if earlier.cut else earlier.finalists
    holders = [
        candidate
        for scale in finalists
        for candidate in eligible
        if scale.interval and candidate.interval and candidate.interval[0] <= scale.resolution < candidate.interval[1]
    ]
    return holders if len(set(holders)) == len(finalists) else []


def _improved(judge: Judge, gauge: Gauge, scales: list[Candidate], optima: list[Candidate]) -> list[Candidate]:
    """Review each scale beside the others, add the candidate that brings most standing, and repeat."""
    mixed: dict[Candidate, Candidate | None] = {}
    seen = set()
    while frozenset(scales) not in seen:
        seen.add(frozenset(scales))
        for scale in scales:
            if scale not in mixed and scale not in mixed.values():
                mixed[scale] = divided_further(scale, optima, gauge, judge.continuum(None))
        eligible = optima + [candidate for candidate in mixed.values() if candidate]
        for member in [scale for scale in scales if not scale.is_components]:
            others = [scale for scale in scales if scale is not member]
            if (outcome := _reviewed(judge, member, others, eligible)) != [member]:
                scales = others + outcome
        if len(scales) < constants.MAX_SCALES:
            scales = scales + _best_addition(judge, scales, eligible)
    return scales


def _reviewed(judge: Judge, member: Candidate, others: list[Candidate], eligible: list[Candidate]) -> list[Candidate]:
    """The member, a rival that brings more standing in its place, or nothing if the others speak against it."""
    rival = _best_addition(judge, others, eligible, judge.standing(member, others))
    if all(judge.standing(member) >= judge.standing(other) for other in others if not other.is_components):
        # The leader gives way only if the rest then holds its communities, as when it is half one level, half another.
        return [member] if judge.is_new(member, others + rival) else rival
    return rival or ([] if judge.objection(member, others) else [member])


def _best_addition(
    judge: Judge, known: list[Candidate], eligible: list[Candidate], least: float = 0
) -> list[Candidate]:
    """The candidate with most standing above `least` that nothing speaks against, if there is one."""
    standings = {c: judge.standing(c, known) for c in eligible if c not in known}
    for candidate in sorted(standings, key=lambda c: -standings[c]):
        if standings[candidate] > least and not judge.objection(candidate, known):
            return [candidate]
    return []


def _most_persistent(judge: Judge, cuts: list[Candidate]) -> Candidate | None:
    """By standing, where any outlasts the usual cut: that passes over one which only trims a few nodes off."""
    return max(cuts, key=lambda cut: (max(judge.standing(cut), 0), cut.persistence), default=None)
