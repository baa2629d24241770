"""Every distinct partition that a scan has found, and the runs that found them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..graphs.labels import Labels, canonical, count
from ..graphs.similarity import adjusted_rand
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
    """One optimisation from scratch, in a random node order."""

    resolution: float
    found: Found
    noisy: bool  # whether the weights were perturbed too


class Segment(NamedTuple):
    """The resolutions between which a partition is the best found."""

    found: Found
    low: float
    high: float


class Pool:
    """Keeps one copy of each partition, and knows which is best at every resolution."""

    def __init__(self, quality: Quality, bounds: tuple[float, float] | None) -> None:
        self.quality, self.bounds = quality, bounds
        self.runs: list[Run] = []
        self._found: dict[bytes, Found] = {}
        self._envelope: list[Segment] | None = None
        self._agreement: dict[frozenset[Found], float] = {}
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

    def is_trivial(self, found: Found) -> bool:
        return found is self.components or found is self.singletons

    def agreement(self, first: Found, second: Found) -> float:
        """The adjusted Rand index of two partitions."""
        if (key := frozenset((first, second))) not in self._agreement:
            self._agreement[key] = adjusted_rand(first.labels, second.labels, self.components.labels)
        return self._agreement[key]
