"""The search for full Markov stability, which no single sparse objective holds at long times."""

import numpy as np

from ..graphs.labels import Labels, canonical, common_cells, count, meet
from ..quality.kinds.stability import SAMPLED_TIME, MarkovStability
from .search import Search, new_seed

_DENSE_NODES = 150  # up to here X(t) is formed exactly
_MAX_COMPONENTS = 200  # searched at once; they are independent, and each takes a dense column
_MAX_GROUPS = 3000  # whose flows are held as a dense matrix
_POLISHING_ROUNDS, _SURE_ROUNDS = 12, 3  # the most, and how many are made if one is only just affordable


class FlowSearch(Search[MarkovStability]):
    """Optimises sampled flows at short times, merges the groups so found at long ones, and then moves single nodes."""

    def run(self, resolution: float, seed: int | None, noise: float = 0.0, start: Labels | None = None) -> Labels:
        quality, network, time = self.quality, self.quality.network, self.quality.time_at(resolution)
        if not network.n_links:
            return np.arange(network.n_nodes)
        if noise:  # on the graph itself, since at long times the same noise on the flows would swamp them
            noisy = quality.with_noise(noise, np.random.default_rng(seed or 0))
            return FlowSearch(noisy, self.optimizer_name).run(resolution, seed, start=start)
        if count(network.components) > _MAX_COMPONENTS:
            return self._in_halves(resolution, seed, start)
        if network.n_nodes <= _DENSE_NODES:
            labels = self.optimizer(quality.between(np.arange(network.n_nodes), time), seed, start)
            return canonical(meet(labels, network.components))
        if time <= SAMPLED_TIME:
            return self._polished(super().run(resolution, seed, start=start), time)
        return self._merged(super().run(resolution, seed) if start is None else start, time, seed)

    def join(self, resolution: float, seed: int, noise: float, cells: Labels, splitting: bool = False) -> Labels:
        return self.run(resolution, seed, noise, cells if count(cells) < len(cells) else None)

    def regroup(self, resolution: float, seed: int, cells: Labels) -> Labels:
        return self.run(resolution, seed, start=cells)  # at long times that merges them by their flow

    def best_effort(self, resolution: float, rng: np.random.Generator) -> Labels:
        """The best of a few runs, and of merging anew the groups that they all agree on."""
        quality, time = self.quality, self.quality.time_at(resolution)
        found = [self.run(resolution, new_seed(rng))]
        if quality.network.n_links and quality.is_affordable(3 * count(found[0]), time):
            found += [self.run(resolution, new_seed(rng)) for _ in range(3)]
            for _ in range(2):
                groups = common_cells(found)
                if quality.is_affordable(count(groups), time):
                    found.append(self._merged(groups, time, new_seed(rng)))
        return self.best_of(found, resolution)

    def _in_halves(self, resolution: float, seed: int | None, start: Labels | None) -> Labels:
        components = self.quality.network.components
        first_half, labels = components < count(components) // 2, np.zeros(len(components), int)
        for half in (first_half, ~first_half):
            search = FlowSearch(self.quality.restricted(half), self.optimizer_name)
            own_start = None if start is None else canonical(start[half])
            labels[half] = count(labels) + search.run(resolution, seed, start=own_start)
        return canonical(labels)

    def _merged(self, groups: Labels, time: float, seed: int | None) -> Labels:
        horizon = SAMPLED_TIME
        while count(groups) > _MAX_GROUPS:  # walk between the groups for ever longer, until they are few enough
            horizon = min(4 * horizon, time)
            objective = self.quality.sampled_between(groups, horizon, np.random.default_rng(seed or 0))
            groups = canonical(self.optimizer(objective, seed)[groups])
            if horizon == time:
                return canonical(meet(groups, self.quality.network.components))
        return self._polished(canonical(self.optimizer(self.quality.between(groups, time), seed)[groups]), time)

    def _polished(self, labels: Labels, time: float) -> Labels:
        """Move all nodes at once to the group that they send most excess flow to, as kernel k-means does."""
        best, best_value, nodes = labels, -np.inf, np.arange(len(labels))
        for done in range(_POLISHING_ROUNDS):
            if not self.quality.is_affordable(count(labels) * (done + 1) // _SURE_ROUNDS, time):
                break
            if time < 0.5 or (excess := self.quality.excess_flow(labels, time)) is None:
                break
            value = excess[nodes, labels].sum()
            if value <= best_value:
                break
            gain, best, best_value = value - best_value, labels, value
            labels = canonical(np.where(excess.max(axis=1) > excess[nodes, labels], excess.argmax(axis=1), labels))
            if gain < 1e-4 * value or np.array_equal(labels, best):
                break
        return canonical(meet(best, self.quality.network.components))
