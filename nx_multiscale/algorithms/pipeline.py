"""The one way from a graph to its scales. docs/selection.md explains each step."""

from copy import deepcopy
from dataclasses import replace

import numpy as np

from ..graphs.source import Source
from ..quality.base import Quality
from ..results.options import Options
from ..results.scales import Scales
from ..scan import scan_for, search_for
from ..scan.schedule import Scan
from ..scan.search import Search
from ..selection.choice import Selection, choose
from ..selection.measuring import Gauge
from . import significance
from .assembly import assembled, nothing_to_scan
from .requested import check_count, with_requested


def find_scales(
    source: Source, quality: Quality, options: Options, n_jobs: int | None, progress: bool | None
) -> Scales:
    """Scan a quality on a graph, choose the scales, and answer in the caller's terms."""
    # Set the small components aside, and take an optimiser that suits the rest.
    check_count(source, options.n_communities)
    quality = quality.restricted(source.core.nodes)
    search = search_for(quality, options.optimizer, lowest=options.resolution[0] if options.resolution else 0)
    options = replace(options, optimizer=search.optimizer_name)
    if not quality.network.n_nodes:
        return nothing_to_scan(source, options)

    kind = scan_for(quality)
    n_runs, setting = kind.typical_runs, (options.seed, options.resolution, options.scales_per_decade)
    with search.workers(n_runs * (1 + options.significance), n_jobs, progress) as workers:
        scan = kind(workers, *setting)
        selection = _scanned_and_chosen(scan)

        # To chains, faint groups that few runs find can look like a continuum. Runs from scratch may overturn that.
        if scan.has_chains and selection.may_hide_groups:
            closer = Scan(workers, *setting)
            if (second := _scanned_and_chosen(closer)).best_stands_out:
                scan, selection = closer, second
        scales = assembled(source, options, scan.pool, selection)

        # The two extras draw on copies of one generator, so that asking for one does not change the other.
        rewirings = significance.plan(options, deepcopy(scan.rng))
        if options.n_communities is not None:
            scales = with_requested(scales, options.n_communities, scan)
        if rewirings:
            scales = significance.with_p_values(scales, workers.map(_most_evidence_by_chance, rewirings, n_runs))
    return scales


def _scanned_and_chosen(scan: Scan) -> Selection:
    # Optimise across resolutions, most closely where a partition comes near to beating chance.
    gauge = Gauge(scan.pool)
    scan.explore(gauge.is_promising)

    # Measure the evidence, persistence and agreement of each partition on the envelope, and choose among them.
    selection = choose(gauge)

    # Give the chosen ones the runs that it takes to grade them, and choose again.
    for _ in range(scan.effort.checks):
        if not scan.check([candidate.resolution for candidate in selection.finalists + selection.unproven]):
            break
        selection = choose(gauge, selection)
    return selection


def _most_evidence_by_chance(search: Search, options: Options) -> float:
    """Send a rewired graph the same way."""
    scales = find_scales(*significance.rewired_case(search.quality, options), n_jobs=1, progress=False)
    return max((candidate.evidence for candidate in (*scales, *scales.rejected)), default=-np.inf)
