"""Make a candidate of each partition on the envelope."""

import math
from functools import cache, lru_cache

import numpy as np

from ..graphs.labels import Floats, Labels, count, divided
from ..graphs.similarity import best_match
from ..plumbing.remembering import remembered
from ..quality.objective import expected_within
from ..scan.pool import Found, Pool, Segment
from . import agreement, constants, persistence
from .candidate import Candidate
from .dimension import FEW_ORIGINS, ORIGINS, dimension
from .evidence import Chance
from .outliers import Outliers


class Gauge:
    """Measures the partitions of one pool. It keeps what it has worked out, as the pool grows between calls."""

    def __init__(self, pool: Pool) -> None:
        self.pool, outliers = pool, Outliers(pool.quality.network)
        self.network = outliers.capped
        self._n_origins = FEW_ORIGINS if pool.has_chains else ORIGINS
        self.dimension = dimension(self.network, self._n_origins)
        self.chance = Chance.of(pool.quality)
        self._baselines = [baseline for baseline in pool.quality.baselines(self.network) if baseline.links.n_links]
        self._labels = cache(lambda found: found.labels if pool.is_trivial(found) else outliers.released(found.labels))
        self._evidence = cache(lambda found: self.chance.evidence(self._labels(found)))
        self._modularities = cache(lambda found: self.modularities(self._labels(found)))
        self._survivals = lru_cache(1)(lambda *founds: persistence.survivals([self._labels(found) for found in founds]))
        self._match = cache(lambda found, other: best_match(self._labels(found), self._labels(other)))

    def is_promising(self, found: Found) -> bool:
        """Whether a partition is near enough to beating chance to be worth more runs."""
        if self.pool.is_trivial(found):
            return False
        gain, cost = self._evidence(found)
        return gain > constants.NEAR_MISS * cost

    def candidates(self) -> list[Candidate]:
        """From coarse to fine. Neither the whole graph nor the singletons are among them."""
        pool = self.pool
        segments = {s.found: s for s in pool.widest() if s.found is not pool.singletons}
        if not pool.bounds and pool.components not in segments:  # negative weights can keep them off the envelope
            natural = pool.quality.natural_resolution
            segments = {pool.components: Segment(pool.components, natural, natural)} | segments
        segments = {found: segment for found, segment in segments.items() if count(self._labels(found)) > 1}
        if not segments:
            return []
        witnesses = {
            found: agreement.witnesses(pool, segment, self.is_promising) for found, segment in segments.items()
        }
        matches = {found: np.array([self._match(found, other) for other in witnesses[found]]) for found in segments}
        lives, confirmed = self._lives(matches)
        return [
            Candidate(
                self._labels(found),
                pool.components.labels,
                pool.centre(segment),
                (segment.low, segment.high)
                if segment.low < segment.high and self._labels(found) is found.labels
                else None,
                self._evidence(found),
                [self._labels(witness) for witness in witnesses[found]],
                matches[found].mean(axis=0),
                self._modularities(found),
                lives[index],
                confirmed[index],
            )
            for index, (found, segment) in enumerate(segments.items())
        ]

    def _lives(self, matches: dict[Found, Floats]) -> tuple[list[Floats], list[Floats]]:
        """Each community's survival summed along the envelope: in full, and as far as the witnesses there have it."""
        widths = dict.fromkeys(matches, 0.0)
        for segment in self.pool.envelope():
            if segment.found in widths:
                widths[segment.found] += persistence.width(self.pool, segment)
        counts, survivals = [own.shape[1] for own in matches.values()], self._survivals(*matches)
        spans = np.repeat(list(widths.values()), counts)
        confirmed = spans * np.concatenate([persistence.likeness_beyond_half(m).mean(axis=0) for m in matches.values()])
        if self.pool.has_chains:
            # A denser scan would find other partitions along a wide segment; its witnesses show how far they differ.
            steady = np.concatenate([persistence.survival(m).mean(axis=0) for m in matches.values()])
            confirmed *= 1 - divided((spans - math.log(self.pool.step)).clip(0), spans) * (1 - steady)
        starts = np.cumsum(counts)[:-1]
        return np.split(survivals @ spans, starts), np.split(survivals @ confirmed, starts)

    @remembered
    def dimension_between(self, labels: Labels) -> float:
        """Of the graph that has a node for each community."""
        between = self.network.collapsed(labels)
        return dimension(between.with_weights(np.ones(between.n_links)), self._n_origins)

    def modularities(self, labels: Labels) -> Floats:
        """Each community's share of the weight less what the quality's null model expects, or 0 if that is more."""
        parts, total = np.zeros(count(labels)), 0.0
        for links, nulls, attractive in self._baselines:
            weight, expected = links.weights.sum(), expected_within(nulls, labels)
            whole = sum(null.coefficient * null.outward.sum() * null.inward.sum() for null in nulls)
            parts += (links.inner_weights(labels) - expected * weight / (whole or 1)) * (1 if attractive else -1)
            total += weight
        return (parts / total).clip(0)
