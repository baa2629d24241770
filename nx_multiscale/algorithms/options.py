"""Checks of the arguments that several public functions share."""

import math
import random
from numbers import Integral, Real
from typing import Any

import numpy as np

from ..graphs.ingest import adapted, ingest
from ..graphs.labels import Floats
from ..graphs.source import Source
from ..graphs.types import GraphLike, Weight
from ..plumbing.messages import invalid
from ..quality.base import Quality
from ..quality.catalog import QualityLike, quality_on, takes_negative_weights
from ..quality.resolution import resolution_from_time

type Seed = int | random.Random | np.random.RandomState | np.random.Generator | None
type Range = tuple[float, float] | None


def prepare(graph: GraphLike, choice: QualityLike, weight: Weight) -> tuple[Source, Quality]:
    """Read a graph, and set the chosen quality on it."""
    source = ingest(graph, weight, signed=takes_negative_weights(choice))
    return source, quality_on(source, choice)


def chosen_weight(graph: GraphLike, weight: Weight, neighbors_key: str | None, obsp: str | None) -> Weight:
    """An AnnData's graphs are its kinds of weight, so the options of a result need only that one name."""
    if neighbors_key is None and obsp is None:
        return weight
    if (neighbors_key is not None and obsp is not None) or not isinstance(weight, str) or weight != "weight":
        raise ValueError("Give only one of neighbors_key, obsp and weight.")
    return adapted(graph).weight_of(neighbors_key, obsp)


def integer_seed(seed: object) -> int:
    """One non-negative integer from any of networkx's kinds of seed; None draws from `random`."""
    if isinstance(seed, Integral):
        return abs(int(seed))
    if seed is None or seed is random:
        return random.getrandbits(32)
    if isinstance(seed, random.Random):
        return seed.getrandbits(32)
    if isinstance(seed, np.random.RandomState | np.random.Generator) or seed is np.random:
        return int.from_bytes(seed.bytes(4))
    raise invalid("seed", "an integer, a random.Random, a NumPy RandomState or Generator, or None", seed)


def positive(name: str, value: object, *, or_zero: bool = False) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf or (value == 0 and not or_zero):
        raise invalid(name, f"a finite number {'0 or more' if or_zero else 'above 0'}", value)
    return float(value)


def finite(name: str, value: object) -> float:
    if not isinstance(value, Real) or not math.isfinite(value):
        raise invalid(name, "a finite number", value)
    return float(value)


def positives(name: str, values: Any, *, or_zero: bool = False) -> Floats:
    """One number or several, as a one-dimensional array."""
    return np.array([positive(name, v, or_zero=or_zero) for v in (values if np.iterable(values) else [values])])


def whole(name: str, value: object, minimum: int = 1, maximum: float = math.inf) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or not minimum <= int(value) <= maximum:
        bounds = f"of at least {minimum}" if maximum == math.inf else f"from {minimum} to {maximum}"
        raise invalid(name, f"a whole number {bounds}", value)
    return int(value)


def jobs(n_jobs: object) -> int | None:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise invalid("n_jobs", "a number of workers, −1 for all cores, or None", n_jobs)
    return None if n_jobs is None else int(n_jobs)


def share(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < 1:
        raise invalid(name, "at least 0 and below 1", value)
    return float(value)


def _check_one_of(resolution: object, time: object) -> None:
    if resolution is not None and time is not None:
        raise ValueError("Give resolution or time, not both: resolution is 1/time.")


def one_resolution(resolution: float | None, time: float | None) -> float:
    """The resolution that either option names; by default 1."""
    _check_one_of(resolution, time)
    if time is not None:
        return resolution_from_time(positive("time", time))
    return 1.0 if resolution is None else positive("resolution", resolution)


def resolution_range(resolution: Range, time: Range) -> Range:
    """The lowest and highest resolution that either option names, if one does."""
    _check_one_of(resolution, time)
    if resolution is None and time is None:
        return None
    name, given = ("resolution", resolution) if time is None else ("time", time)
    bounds = positives(name, given)
    if len(bounds) != 2 or bounds[0] >= bounds[1]:
        advice = "For the partition at one resolution, use stability_communities."
        raise invalid(name, "a range (low, high) with low < high", given, advice)
    low, high = bounds if time is None else resolution_from_time(bounds[::-1])
    return float(low), float(high)
