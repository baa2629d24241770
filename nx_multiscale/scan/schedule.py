"""Decide where to optimise: find the range, then spend runs where the answer is in doubt."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from ..graphs.labels import Labels, common_cells, count
from ..quality.base import Curve
from . import effort
from .pool import Found, Pool, Run
from .search import Search, Task, new_seed
from .starts import by_diffusion
from .workers import Workers

Promising = Callable[[Found], bool]

_MAX_PROBING_ROUNDS = 6


def _performed(search: Search, task: Task) -> tuple[Labels, Curve]:
    labels = getattr(search, task.way)(task.resolution, *task.arguments)
    return labels, search.quality.curve(labels, task.resolution)


class Scan:
    """Fills a `Pool`. Its schedule depends on the results alone, never on the number of workers."""

    has_chains = False
    typical_runs = 80  # it decides only whether to start workers, and how fast the progress bar moves

    def __init__(
        self, workers: Workers[Search], seed: int, bounds: tuple[float, float] | None, per_decade: int
    ) -> None:
        self.quality = workers.context.quality
        self.pool = Pool(self.quality, bounds, self.has_chains)
        self.effort = effort.IN_CHAINS if self.has_chains else effort.Effort.for_size(self.quality.network.n_links)
        self.workers, self.rng = workers, np.random.default_rng(seed)
        self.per_decade = per_decade
        self._stride = 2 if per_decade >= 4 else 1
        self._points: dict[int, float] = {}  # the grid points visited, by index
        self._polished: set[Found] = set()
        if bounds is None:
            self._origin, self._step = self.quality.natural_resolution, 10 ** (1 / per_decade)
        else:
            self._last = max(math.ceil(per_decade * math.log10(bounds[1] / bounds[0])), 2)
            self._origin, self._step = bounds[0], (bounds[1] / bounds[0]) ** (1 / self._last)

    def explore(self, promising: Promising) -> None:
        """Cover the range, and improve the envelope wherever a `promising` partition is near."""
        if self.pool.bounds is None:
            self._find_range()
        else:
            self._visit({*range(0, self._last, self._stride), self._last})
        self._try_coarse_starts(promising)
        self._fill_gaps(promising)
        self._probe_crossings(promising)
        self._cover_narrow_span()
        for _ in range(self.effort.regroupings):
            self._regroup(promising)
        self._polish(promising)

    def run(self, resolutions: Iterable[float]) -> None:
        """Optimise from scratch at each resolution, every other time with weight noise."""
        orders = list(enumerate(self._allowed(resolutions), start=len(self.pool.runs)))
        found = self._perform([Task("run", at, (new_seed(self.rng), effort.NOISE * (i % 2))) for i, at in orders])
        self.pool.runs += (Run(at, one, i % 2 == 1, -1 - i) for (i, at), one in zip(orders, found, strict=True))

    def check(self, resolutions: Iterable[float]) -> bool:
        """Make the runs that it takes to grade the partitions at these resolutions; say whether any were missing."""
        missing = [
            resolution * self.pool.step**side
            for resolution in resolutions
            for side, runs in enumerate(self.pool.runs_around(resolution), start=-1)
            for _ in range(self.effort.per_side - len(runs))
        ]
        self.run(missing)
        return bool(missing)

    def _polish(self, promising: Promising) -> None:
        """Let the optimiser improve on each partition of the envelope, once, unless two runs have reached it."""
        self._polished.update(found for found, n in Counter(run.found for run in self.pool.runs).items() if n > 1)
        fresh = [s for s in self.pool.widest() if s.found not in self._polished and promising(s.found)]
        tasks = [Task("run", self.pool.centre(s), (new_seed(self.rng), 0.0, s.found.labels)) for s in fresh]
        self._polished.update([segment.found for segment in fresh], self._perform(tasks))

    def _regroup(self, promising: Promising) -> None:
        """Near each resolution, keep together the nodes that no partition parts, and join these cells anew.

        One run often gets a few large communities wrong, but seldom the same ones as the next (Ovelgönne and
        Geyer-Schulz 2013). This brings scans with different seeds to nearly the same envelope.
        """
        pool, tasks = self.pool, []
        segments = [segment for segment in pool.envelope() if promising(segment.found)]
        if not segments:
            return
        low, high = segments[0].low or pool.centre(segments[0]), pool.centre(segments[-1])
        n_points = 1 + math.ceil(math.log(high / low, pool.step) * self.effort.regrouping_density)
        for at in sorted(set(self._allowed(np.geomspace(low / pool.step, high, n_points)))):
            if not self._is_worth_regrouping(best := pool.best_at(at)):
                continue
            below, above = (at * pool.step**steps for steps in effort.NEAR)
            near = {s.found for s in pool.envelope() if s.high > below and s.low < above}
            near |= {run.found for run in pool.runs if below < run.resolution < above}
            cells = common_cells(found.labels for found in near)
            if best.n_communities < count(cells) <= effort.MOST_CELLS * len(cells):
                tasks.append(self._regrouping(at, cells))
        self._polished.update(self._perform(tasks))

    def _is_worth_regrouping(self, best: Found) -> bool:
        return best.n_communities < effort.MOST_CELLS * len(best.labels)

    def _regrouping(self, resolution: float, cells: Labels) -> Task:
        return Task("regroup", resolution, (new_seed(self.rng), cells))

    def _cover_narrow_span(self) -> None:
        """Where everything happens within a decade, as when weights differ little, the grid has too few points."""
        if (span := self.pool.span) and span[1] < 10 * span[0]:
            self.run(np.geomspace(*span, 2 * self.per_decade))

    def _perform(self, tasks: Sequence[Task]) -> list[Found]:
        results = self.workers.map(_performed, tasks)
        return [
            self.pool.add(labels, curve, task.resolution) for task, (labels, curve) in zip(tasks, results, strict=True)
        ]

    def _allowed(self, resolutions: Iterable[float]) -> list[float]:
        inside = np.clip(np.fromiter(resolutions, float), *(self.pool.bounds or (0, None)))
        return self.quality.allowed(inside).tolist()

    def _visit(self, indices: Iterable[int]) -> None:
        indices, seen = sorted(indices), set(self._points.values())
        resolutions = self._allowed(self._origin * self._step**index for index in indices)
        self._points.update(zip(indices, resolutions, strict=True))
        self.run(sorted(set(resolutions) - seen))

    def _find_range(self) -> None:
        """Walk outward until the optimum is the components on one side and mostly singletons on the other."""
        self._visit(self._first_points())
        while True:
            indices = sorted(self._points)
            ahead = self._next_points(indices[1], indices[0]) + self._next_points(indices[-2], indices[-1])
            if not ahead:
                return
            self._visit(ahead)

    def _first_points(self) -> list[int]:
        return [self._stride * offset for offset in (-1, 0, 1, 2)]

    def _next_points(self, inner: int, outer: int) -> list[int]:
        """The next two grid points beyond `outer`, or none if the range ends there."""
        pool, resolution, direction = self.pool, self._points[outer], 1 if outer > inner else -1
        best, n_nodes = pool.best_at(resolution), self.quality.network.n_nodes
        if direction > 0:
            has_ended = best.n_communities > n_nodes * self.effort.finest
        else:
            has_ended = best is pool.components or abs(best.curve(np.array([resolution]))[0]) < effort.NOTHING_LEFT
        further = self._allowed([resolution * 10.0**direction])[0]
        if has_ended or further == resolution or direction * outer >= effort.MAX_DECADES * self.per_decade:
            return []
        stride = self._next_stride(inner, outer)
        return [outer + direction * stride, outer + 2 * direction * stride]

    def _next_stride(self, inner: int, outer: int) -> int:
        """It is longer on a plateau, and where the groups are too small to beat chance."""
        before, now = (self.pool.best_at(self._points[index]).n_communities for index in (inner, outer))
        stride, from_origin = self._stride, outer if outer > inner else -outer
        if now == before:
            stride = min(2 * abs(outer - inner), max(2 * stride, from_origin // 2))
        elif outer > inner and now > effort.TINY * self.quality.network.n_nodes:
            stride *= 2
        return stride

    def _try_coarse_starts(self, promising: Promising) -> None:
        """Start from smooth cuts, just below the resolution at which the components first divide."""
        pool = self.pool
        first = next((s.low for s in pool.envelope() if s.found is not pool.components), 0.0)
        found = self._run_from_cuts(first / pool.step or pool.scanned[0])
        if winners := [s for s in pool.envelope() if s.found in found and promising(s.found)]:
            self._run_from_cuts(pool.centre(winners[0]))  # other runs miss it, so only these can confirm it

    def _run_from_cuts(self, resolution: float) -> list[Found]:
        (at,) = self._allowed([resolution])
        starts = [by_diffusion(self.quality.network, n_cuts, self.rng) for n_cuts in self.effort.cuts]
        found = self._perform([Task("run", at, (new_seed(self.rng), 0.0, start)) for start in starts])
        self.pool.runs += [Run(at, one, False, -1 - i) for i, one in enumerate(found, start=len(self.pool.runs))]
        return found

    def _fill_gaps(self, promising: Promising) -> None:
        """Halve the gaps of the grid across which a promising partition changes."""

        def is_in_doubt(left: int, right: int) -> bool:
            ends = [self.pool.best_at(self._points[index]) for index in (left, right)]
            if ends[1].n_communities < self.effort.least_growth * ends[0].n_communities:
                return False
            return self.pool.agreement(*ends) < effort.NOTHING_BETWEEN and any(map(promising, ends))

        while gaps := [(a, b) for a, b in pairwise(sorted(self._points)) if b - a > 1 and is_in_doubt(a, b)]:
            self._visit((left + right) // 2 for left, right in gaps)

    def _probe_crossings(self, promising: Promising) -> None:
        """Optimise where two neighbours on the envelope tie: a partition between them would win there.

        Large jumps are always probed, which finds levels that lie closer together than the grid's points.
        """
        pool, spare = self.pool, self.effort.probes
        probed: set[tuple[Found, Found]] = set()
        for _ in range(_MAX_PROBING_ROUNDS):
            crossings = sorted(
                ((pool.agreement(a.found, b.found), a.high, (a.found, b.found)) for a, b in pairwise(pool.envelope())),
                key=lambda crossing: crossing[0],
            )
            resolutions = []
            for agreement, resolution, pair in crossings:
                if pair in probed or not pool.scanned[0] <= resolution <= pool.scanned[1]:
                    continue
                is_jump = agreement < effort.JUMP and pair[1].n_communities >= 3 * pair[0].n_communities
                if is_jump or (spare > 0 and any(map(promising, pair))):
                    spare -= not is_jump
                    probed.add(pair)
                    resolutions.append(resolution)
            if not resolutions:
                return
            self.run(resolutions)
