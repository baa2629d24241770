"""From series to groups: the sectors of stocks, independent series, and time."""

import time
from collections.abc import Callable, Iterator

import datasets
import numpy as np
from accuracy import each, scan
from scipy.signal import lfilter
from sklearn.metrics import adjusted_rand_score
from tables import print_table

import nx_multiscale as nxm

Draw = np.random.Generator
SIZES, RATIOS, SEEDS = (20, 60, 200, 500), (0.5, 1, 3, 10), range(10)


def with_factor(rng: Draw, noise: np.ndarray, low: float, high: float) -> np.ndarray:
    return noise + rng.normal(size=(len(noise), 1)) * rng.uniform(low, high, noise.shape[1])


def with_gaps(rng: Draw, values: np.ndarray) -> np.ndarray:
    """A third of the series start late, and a twentieth of all values is missing."""
    starts = rng.integers(len(values) // 2, size=values.shape[1]) * (rng.random(values.shape[1]) < 1 / 3)
    return np.where((np.arange(len(values))[:, None] < starts) | (rng.random(values.shape) < 0.05), np.nan, values)


WITHOUT_GROUPS: dict[str, Callable[[Draw, np.ndarray], np.ndarray]] = {
    "independent": lambda rng, noise: noise,
    "an even common factor": lambda rng, noise: with_factor(rng, noise, 1, 1),
    "an uneven one": lambda rng, noise: with_factor(rng, noise, 0.3, 2),
    "a weak one, down to nothing": lambda rng, noise: with_factor(rng, noise, 0, 0.6),
    "a strong one": lambda rng, noise: with_factor(rng, noise, 2, 5),
    "heavy tails and a factor": lambda rng, noise: with_factor(rng, rng.standard_t(3, noise.shape), 0.5, 1.5),
    "a factor with heavy tails": lambda rng, noise: (
        noise + rng.standard_t(3, (len(noise), 1)) * rng.uniform(0.5, 1.5, noise.shape[1])
    ),
    "gaps and a factor": lambda rng, noise: with_gaps(rng, with_factor(rng, noise, 0.5, 1.5)),
    "memory of 0.7": lambda rng, noise: lfilter([1], [1, -0.7], noise, axis=0),
    "random walks": lambda rng, noise: noise.cumsum(axis=0),
}


def has_scale(kind: str, size: int, ratio: float, seed: int) -> bool:
    rng = np.random.default_rng([size, int(2 * ratio), seed])
    return bool(scan(nxm.correlation_graph(WITHOUT_GROUPS[kind](rng, rng.normal(size=(int(ratio * size), size))))))


def without_groups() -> Iterator[dict]:
    for kind in WITHOUT_GROUPS:
        yield {"series": kind} | {
            f"{ratio} observations a series": sum(
                each(has_scale, ((kind, size, ratio, seed) for size in SIZES for seed in SEEDS))
            )
            for ratio in RATIOS
        }


def stocks() -> Iterator[dict]:
    data, rng = np.load(datasets.FOLDER / "stocks.npz"), np.random.default_rng(0)
    returns = data["returns"].astype(float)
    forms = {
        "daily returns": returns,
        "the first half": returns[:628],
        "the second half": returns[628:],
        "with gaps": with_gaps(rng, returns),
        "prices": np.exp(returns.cumsum(axis=0)),
    }
    for name, values in forms.items():
        graph = nxm.correlation_graph(values)
        found = [adjusted_rand_score(data["sectors"], scan(graph, seed=seed).best.membership) for seed in range(3)]
        yield {"stocks": name, "best scale, by seed": ", ".join(f"{one:.3f}" for one in found)}


def speed() -> Iterator[dict]:
    for size, length in (500, 1000), (5000, 1000), (500, 10_000), (20_000, 1000):
        rng = np.random.default_rng(0)
        values = with_factor(
            rng, rng.normal(size=(length, size)) + rng.normal(size=(length, 20)).repeat(size // 20, 1), 1, 2
        )
        start = time.perf_counter()
        graph = nxm.correlation_graph(values)
        yield {"series": size, "observations": length, "seconds": time.perf_counter() - start, "edges": graph.size()}


def main() -> None:
    for table in (stocks, without_groups, speed) if datasets.FOLDER.is_dir() else (without_groups, speed):
        print_table(table())
