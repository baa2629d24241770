"""Turn the scan and the selection, which are of the core, into the result for the whole graph."""

import math
import platform
from functools import cache
from importlib.metadata import version

import igraph as ig
import numpy as np
import scipy

from _nx_multiscale import __version__

from ..graphs.labels import Floats, Labels, count, first_nodes
from ..graphs.source import Source
from ..quality.resolution import middle
from ..results.options import Options
from ..results.partition import Partition, Rejected
from ..results.robustness import Robustness
from ..results.scale import Scale
from ..results.scales import Scales
from ..scan.pool import Pool
from ..selection.candidate import Candidate, is_robust
from ..selection.choice import Selection
from ..selection.confidence import affinity
from . import curves


@cache  # reading a package's metadata searches the disk
def _versions(optimizer: str) -> tuple[str, ...]:
    """Of all that a seeded answer depends on."""
    used = {"nx-multiscale": __version__, "igraph": ig.__version__, "NumPy": np.__version__, "SciPy": scipy.__version__}
    if optimizer in ("numba", "leidenalg"):
        used[optimizer] = version(optimizer)
    return *map(" ".join, used.items()), f"Python {platform.python_version()}"


def assembled(source: Source, options: Options, pool: Pool, selection: Selection) -> Scales:
    core, expanded = source.core, dict[int, Labels]()

    def membership(labels: Labels) -> Labels:
        """Candidates and the envelope hold the same partitions, so they share the arrays too."""
        if id(labels) not in expanded:
            expanded[id(labels)] = core.expanded(labels)
        return expanded[id(labels)]

    def scale(candidate: Candidate) -> Scale:
        labels, resolution = membership(candidate.labels), candidate.resolution
        number = labels[core.nodes][first_nodes(candidate.labels)]

        def by_community(values: Floats, of_small_components: float) -> Floats:
            whole = np.full(count(labels), of_small_components)
            whole[number] = values
            return whole

        confidence = by_community(candidate.confidence, 1.0)
        return Scale(
            source,
            options,
            labels,
            resolution,
            interval=candidate.interval,
            persistence=candidate.persistence,
            standing=selection.judge.standing(candidate),
            agreement=candidate.agreement,
            robust=bool(is_robust(candidate.agreement)),
            evidence=candidate.evidence.nats,
            p_value=None,
            affinity=affinity(labels, [core.expanded(witness) for witness in candidate.witnesses]),
            community_confidence=confidence,
            community_persistence=by_community(np.exp(candidate.lives), pool.scanned[1] / pool.scanned[0]),
            community_robust=is_robust(confidence),
        )

    def rejected(candidate: Candidate) -> Rejected:
        where = membership(candidate.labels), candidate.resolution, candidate.interval
        measures = candidate.persistence, candidate.agreement, candidate.evidence.nats
        return Rejected(source, options, *where, *measures, p_value=None, reason=selection.objection(candidate))

    scales = tuple(map(scale, selection.scales))
    others = [candidate for candidate in selection.candidates if candidate not in selection.scales]
    return Scales(
        source,
        options,
        scales,
        envelope=tuple(
            Partition(source, options, membership(one.found.labels), pool.centre(one), (one.low, one.high))
            for one in pool.envelope()
        ),
        rejected=tuple(map(rejected, others)),
        robustness=curves.estimate(pool, core.n_small),
        best_index=max(range(len(scales)), key=lambda index: scales[index].standing, default=None),
        cut_index=others.index(selection.cut) if selection.cut else None,
        versions=_versions(options.optimizer),
    )


def nothing_to_scan(source: Source, options: Options) -> Scales:
    """The result for a graph in which no edge joins two nodes."""
    none, interval = np.zeros(0), options.resolution or (0.0, math.inf)
    singletons = Partition(source, options, source.core.expanded(none.astype(int)), middle(*interval), interval)
    no_curves = Robustness(none, none, none.astype(int), none, none, none)
    requested = None if options.n_communities is None else singletons
    return Scales(
        source, options, (), (singletons,), (), no_curves, requested=requested, versions=_versions(options.optimizer)
    )
