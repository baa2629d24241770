"""Every distinct partition that a scan has found, and the runs that found them."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats, Labels, canonical, count
from ..graphs.similarity import likeness
from ..quality.base import Curve, Line, Quality
from ..quality.resolution import middle
from . import envelope


@dataclass(eq=False)
class Found:
    """One partition of the pool."""

    labels: Labels
    n_communities: int
    curve: Curve
    lowest: float  # the lowest resolution at which it turned up


class Run(NamedTuple):
    """One optimisation in a random node order, which owes nothing to the runs of other chains."""

    resolution: float
    found: Found
    noisy: bool  # whether the weights were perturbed too
    chain: int  # a run that built on no other, and on which none builds, has a negative number of its own


class Segment(NamedTuple):
    """The resolutions between which a partition is the best found."""

    found: Found
    low: float
    high: float


class Pool:
    """Keeps one copy of each partition, and knows which is best at every resolution."""

    def __init__(self, quality: Quality, bounds: tuple[float, float] | None, has_chains: bool = False) -> None:
        self.quality, self.bounds = quality, bounds
        self.has_chains = has_chains  # and so fewer runs, which build on each other
        self.runs: list[Run] = []
        self._found: dict[bytes, Found] = {}
        self._envelope: list[Segment] | None = None
        self._tried = math.inf, 0.0
        network, natural = quality.network, quality.natural_resolution
        self.components, self.singletons = (
            self.add(labels, quality.curve(labels, natural), natural)
            for labels in (canonical(network.components), np.arange(network.n_nodes))
        )

    @property
    def partitions(self) -> list[Found]:
        return list(self._found.values())

    @property
    def scanned(self) -> tuple[float, float]:
        """The lowest and highest resolution that were tried."""
        return self.bounds or self._tried

    def add(self, labels: Labels, curve: Curve, resolution: float) -> Found:
        """Take in a partition in canonical labels, found at this resolution."""
        n_communities = count(labels)
        compact = np.uint16 if n_communities <= 2**16 else np.int32
        key = labels.astype(compact).tobytes()  # the array below is a view of it, so there is one copy
        found = self._found.setdefault(key, Found(np.frombuffer(key, compact), n_communities, curve, resolution))
        if resolution < found.lowest:  # such a curve reaches further
            found.curve, found.lowest = curve, resolution
        self._tried = min(self._tried[0], resolution), max(self._tried[1], resolution)
        self._envelope = None
        return found

    def envelope(self) -> list[Segment]:
        """The best partitions, from low resolution to high."""
        if self._envelope is None:
            found = self.partitions
            lines = [one.curve for one in found if isinstance(one.curve, Line)]
            if lines:
                stretches = envelope.of_lines(lines, *(self.bounds or (0.0, math.inf)))
            else:
                stretches = envelope.of_curves([one.curve for one in found], *self.scanned, self.quality.allowed)
            self._envelope = [Segment(found[winner], low, high) for winner, low, high in stretches]
        return self._envelope

    def widest(self) -> list[Segment]:
        """Each partition on the envelope once: a quality that is not linear may give one several segments."""
        by_width = sorted(self.envelope(), key=lambda segment: -segment.low / segment.high)
        return sorted({segment.found: segment for segment in by_width}.values(), key=lambda s: s.low)

    def best_at(self, resolution: float) -> Found:
        segments = self.envelope()
        return next((segment for segment in segments if resolution <= segment.high), segments[-1]).found

    def gains_over(self, found: Found, resolution: float, share: float) -> bool:
        """Whether a partition gains this share of what the best gains here, beyond the components and singletons."""
        rivals = found, self.best_at(resolution), self.components, self.singletons
        own, best, *trivial = (rival.curve(np.array([resolution]))[0] for rival in rivals)
        return not own - max(trivial) < share * (best - max(trivial))

    def centre(self, segment: Segment) -> float:
        """The resolution that stands for a segment."""
        return float(self.quality.allowed(np.array([middle(segment.low, segment.high)]))[0])

    @property
    def span(self) -> tuple[float, float] | None:
        """From where the components first divide to where only singletons are left, if both ends were reached."""
        segments = self.envelope()
        if len(segments) < 3 or (segments[0].found, segments[-1].found) != (self.components, self.singletons):
            return None
        return segments[0].high, segments[-1].low

    @property
    def step(self) -> float:
        """The factor between a resolution and those beside it: an eighth of a decade, or of a narrower span."""
        low, high = self.span or (1, 10)
        return min(high / low, 10) ** (1 / 8)

    def steps_to_runs(self, resolution: float) -> Floats:
        return np.log([run.resolution / resolution for run in self.runs]) / np.log(self.step)

    def runs_around(self, resolution: float, reach: int = 1) -> list[list[Run]]:
        """The runs so many steps below a resolution, at it, and so many steps above."""
        steps = np.rint(self.steps_to_runs(resolution))
        return [[self.runs[i] for i in np.flatnonzero(steps == side)] for side in (-reach, 0, reach)]

    def is_trivial(self, found: Found) -> bool:
        return found is self.components or found is self.singletons

    def agreement(self, first: Found, second: Found) -> float:
        """The adjusted Rand index of two partitions."""
        return likeness(first.labels, second.labels, self.components.labels)
