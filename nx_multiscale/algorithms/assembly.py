"""Turn the scan and the choice, which are of the core, into the result for the whole graph."""

from __future__ import annotations

import math

import numpy as np

from ..graphs.core import Core
from ..graphs.labels import Floats, Labels, count, members
from ..graphs.source import Source
from ..quality.catalog import modularity_resolution
from ..quality.resolution import self_loops_from_resolution
from ..results.robustness import Robustness
from ..results.scale import Scale
from ..results.scales import Optimum, Options, Rejected, Scales
from ..scan import robustness
from ..scan.pool import Pool
from ..selection.candidate import Candidate, is_robust
from ..selection.choice import Choice
from ..selection.confidence import affinity
from ..selection.judge import CUT
from .significance import p_value


def assembled(source: Source, options: Options, core: Core, pool: Pool, choice: Choice, by_chance: Floats) -> Scales:
    expanded: dict[int, Labels] = {}

    def membership(labels: Labels) -> Labels:
        """Candidates and the envelope hold the same partitions, so they share the arrays too."""
        if id(labels) not in expanded:
            expanded[id(labels)] = _frozen(core.expanded(labels))
        return expanded[id(labels)]

    def scale(candidate: Candidate) -> Scale:
        labels, resolution = membership(candidate.labels), candidate.resolution
        number = labels[core.nodes][members(candidate.labels)]

        def by_community(values: Floats, of_small_components: float) -> Floats:
            whole = np.full(count(labels), of_small_components)
            whole[number] = values
            return whole

        confidence = by_community(candidate.confidence, 1.0)
        return Scale(
            source,
            labels,
            resolution,
            interval=candidate.interval,
            persistence=candidate.persistence,
            standing=choice.judge.standing(candidate),
            agreement=candidate.agreement,
            robust=bool(is_robust(candidate.agreement)),
            evidence=candidate.evidence.nats,
            p_value=p_value(candidate.evidence.nats, by_chance),
            affinity=affinity(labels, [core.expanded(witness) for witness in candidate.witnesses]),
            community_confidence=confidence,
            community_persistence=by_community(np.exp(candidate.lives), pool.scanned[1] / pool.scanned[0]),
            community_robust=is_robust(confidence),
            r=self_loops_from_resolution(resolution, source.mean_strength) if options.quality == "self-loops" else None,
            modularity_resolution=modularity_resolution(options.quality, resolution),
        )

    def rejected(candidate: Candidate) -> Rejected:
        evidence, reason = candidate.evidence.nats, choice.objection(candidate)
        # Any cut of a continuum beats every rewired graph, which is no ground to believe in it.
        p = p_value(-math.inf if reason == CUT else evidence, by_chance)
        measures = candidate.resolution, candidate.persistence, candidate.agreement, evidence
        return Rejected(membership(candidate.labels), *measures, p, reason)

    scales, others = tuple(map(scale, choice.scales)), [c for c in choice.candidates if c not in choice.scales]
    return Scales(
        source,
        scales,
        envelope=tuple(Optimum(membership(found.labels), (low, high)) for found, low, high in pool.envelope()),
        rejected=tuple(map(rejected, others)),
        robustness=Robustness(*robustness.estimate(pool, core.n_small)),
        options=options,
        n_small_components=core.n_small,
        best_index=max(range(len(scales)), key=lambda index: scales[index].standing, default=None),
        cut_index=others.index(choice.cut) if choice.cut else None,
    )


def nothing_to_scan(source: Source, options: Options, core: Core) -> Scales:
    """The result for a graph in which no edge joins two nodes."""
    none = np.zeros(0)
    optimum = Optimum(_frozen(core.expanded(none.astype(int))), options.resolution or (0.0, math.inf))
    curves = Robustness(none, none, none.astype(int), none, none, none)
    return Scales(source, (), (optimum,), (), curves, options, core.n_small)


def _frozen(labels: Labels) -> Labels:
    labels.flags.writeable = False
    return labels
