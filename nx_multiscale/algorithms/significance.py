"""P-values against random graphs with the same degrees."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..graphs.perturb import rewired
from ..graphs.source import Source
from ..quality.base import Quality
from ..results.options import Options
from ..results.scales import Scales
from ..scan.search import new_seed
from ..selection.judge import CUT


def plan(options: Options, rng: np.random.Generator) -> list[Options]:
    """The options for the scan of each rewired graph."""
    # A scan only records `quality` and `weight`, so the caller's objects need not travel to the workers.
    plain = replace(options, quality="modularity", weight=None, significance=0, n_communities=None)
    return [replace(plain, seed=new_seed(rng)) for _ in range(options.significance)]


def rewired_case(original: Quality, options: Options) -> tuple[Source, Quality, Options]:
    """A rewired graph, the same quality on it, and the options with any range moved to where its scales lie."""
    quality = original.on(rewired(original.network, np.random.default_rng(options.seed)))
    source = Source(quality.network, range(quality.network.n_nodes))
    if options.resolution:
        natural = quality.restricted(source.core.nodes).natural_resolution
        low, high = (end / original.natural_resolution * natural for end in options.resolution)
        options = replace(options, resolution=(low, high))
    return source, quality, options


def with_p_values(scales: Scales, by_chance: Sequence[float]) -> Scales:
    """`by_chance` holds the most evidence in each rewired graph, which allows for the scan having picked a scale."""

    def p_value(evidence: float) -> float:
        return (1 + sum(other >= evidence for other in by_chance)) / (1 + len(by_chance))

    return replace(
        scales,
        scales=tuple(replace(scale, p_value=p_value(scale.evidence)) for scale in scales),
        # Any cut of a continuum beats every rewired graph, which is no ground to believe in it.
        rejected=tuple(
            replace(one, p_value=p_value(-math.inf if one.reason == CUT else one.evidence)) for one in scales.rejected
        ),
    )
