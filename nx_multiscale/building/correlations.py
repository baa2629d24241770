"""The graph of a set of series, without what all of them share and what chance gives.

That these two must go is the point of MacMahon and Garlaschelli (2015). docs/correlations.md has the method.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special, stats
from scipy.sparse.linalg import eigsh, svds

from ..graphs.edges import Edges
from ..graphs.labels import Floats, divided
from ..plumbing.messages import counted
from .data import Data, as_nodes

Seen = NDArray[np.bool_]  # which observations are there; like the series, a row for each node

LEAST_OBSERVATIONS = 8
MAX_SERIES = 100_000  # all pairs are compared
_ALWAYS, _AT_MOST = 10, 100  # links of a series: whether or not they are significant, and if they are
_SIGNIFICANT = 2  # standard errors
_NEARLY_ALL = 0.9
_SURROGATES = 99


def correlation_edges(data: Data) -> tuple[Edges, list[str]]:
    """The edges, and sentences that say what was done to the data."""
    nodes, notes = as_nodes(data.columns, "column"), []
    if len(data.rows) < LEAST_OBSERVATIONS or not 2 <= len(nodes) <= MAX_SERIES:
        raise ValueError(
            f"Correlations need {LEAST_OBSERVATIONS} or more observations (rows) of 2 to {MAX_SERIES:,} series "
            f"(columns), but X has the shape {data.values.shape}."
        )
    given = data.values if isinstance(data.values, np.ndarray) else data.values.toarray()
    values = np.ascontiguousarray(given.T, dtype=float)
    _refuse_correlations(values)
    if (is_observed := ~np.isnan(values).all(axis=0)).sum() >= LEAST_OBSERVATIONS:
        values = values[:, is_observed]  # without holidays
    series, seen = _normal_scores(values)
    # Independent random walks correlate strongly.
    if _memory(series, seen) > np.clip(1 - 20 / series.shape[1], 0.75, 0.98):
        series, seen = _normal_scores(np.diff(values))
        notes.append("The series wander, as prices do, so their changes were correlated.")
    if not (is_used := series.any(axis=1)).all():
        notes.append(f"{counted(int((~is_used).sum()), 'column')} had too few values, or only one, and got no edges.")
    places, series, seen = np.flatnonzero(is_used), series[is_used], seen[is_used]
    links = sparse.coo_array((len(places),) * 2)
    if len(places) > 2 and (rest := _without_shared_mode(series, seen)) is not None:
        series = rest
        notes.append("The mode that all series share was removed.")
    if len(places) > 1 and _beats_noise(series, seen):
        links = sparse.triu(_strongest(series, seen), 1, format="csr").tocoo()
    else:
        notes.append("The correlations are no stronger than those of independent series, so there are no edges.")
    return Edges(nodes, places[links.row], places[links.col], links.data, directed=False), notes


def _refuse_correlations(values: Floats) -> None:
    if values.shape[0] == values.shape[1] and np.allclose(values, values.T, equal_nan=True):
        raise ValueError("X is symmetric, as correlations are. Pass the observations that they were computed from.")


def _normal_scores(values: Floats) -> tuple[Floats, Seen]:
    """Ranks as quantiles of a normal law, so that an outlier counts as one high value. A gap is 0."""
    seen = ~np.isnan(values)
    n_seen = seen.sum(axis=1, keepdims=True)
    scores = special.ndtri((stats.rankdata(values, axis=1, nan_policy="omit") - 0.5) / np.maximum(n_seen, 1))
    seen &= n_seen >= LEAST_OBSERVATIONS - 1
    return _standardised(np.where(seen, scores, 0), seen), seen


def _standardised(series: Floats, seen: Seen) -> Floats:
    """With mean 0 and length 1, so that a product of two is their correlation."""
    centred = seen * (series - series.sum(axis=1, keepdims=True) / seen.sum(axis=1, keepdims=True).clip(1))
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return centred / np.where(lengths > 1e-9, lengths, np.inf)


def _memory(series: Floats, seen: Seen) -> float:
    """The typical correlation of a value with the next, where both are there."""
    earlier, later = series[:, :-1] * seen[:, 1:], series[:, 1:] * seen[:, :-1]
    lengths = np.linalg.norm(earlier, axis=1) * np.linalg.norm(later, axis=1)
    products = divided(np.einsum("ij,ij->i", earlier, later), lengths)[lengths > 0]
    return float(np.clip(np.median(products), -0.99, 0.99)) if len(products) else 0.0


def _without_shared_mode(series: Floats, seen: Seen) -> Floats | None:
    """What is left after regressing on one common factor; None if the strongest mode is only some series' own."""
    _, sizes, modes = svds(series, 2, v0=np.random.default_rng(0).random(min(series.shape)))
    second, mode = modes[np.argsort(sizes)]
    # The strongest mode may mix unrelated groups. The second then parts them, and its two sides do not correlate.
    side = series @ second > 0
    one, other = side @ series, ~side @ series
    if side.any() and not side.all() and one @ other < 2.5 * np.sqrt((one @ one) * (other @ other) / len(mode)):
        return None
    loadings = series @ mode
    loadings *= np.sign(loadings.sum())
    if np.mean(loadings > 1 / np.sqrt(seen.sum(axis=1))) < _NEARLY_ALL:
        return None
    # Bartlett's factor scores trust a series by its signal over its noise. A plain mean would leave a mode behind.
    for _ in range(2):  # more would drift towards the tightest group
        trust = loadings / np.maximum(1 - loadings**2, 0.05)
        mode = divided(trust @ series, (trust * loadings) @ seen)
        loadings = divided(series @ mode, np.sqrt(seen @ mode**2))
    # Ranks bend each series' response to the mode in its own way, which its cube takes up.
    mode, bend = mode * seen, mode**3 * seen
    bend -= _along(bend, mode)
    rest = _standardised(series - _along(series, mode) - _along(series, bend), seen)
    # Series also share how much they vary, as on a day of panic, so each observation is given the same say.
    spreads = np.sqrt(np.einsum("ij,ij->j", rest, rest) / seen.sum(axis=0).clip(1))
    return _standardised(rest * divided(np.ones(len(spreads)), spreads), seen)


def _along(series: Floats, axes: Floats) -> Floats:
    """The projection of each row on the same row of `axes`."""
    return divided(np.einsum("ij,ij->i", series, axes), np.einsum("ij,ij->i", axes, axes))[:, None] * axes


def _beats_noise(series: Floats, seen: Seen) -> bool:
    """Whether the strongest mode exceeds that of every surrogate, in which each series is shifted in time at random.

    A shift keeps a series' own values, gaps and memory, and breaks its ties to the others.
    """
    found, by_chance, rng = _top_eigenvalue(series), list[float](), np.random.default_rng(0)
    packed, n_seen = series[seen].astype(np.float32), seen.sum(axis=1)
    starts, sizes = np.repeat(np.cumsum(n_seen) - n_seen, n_seen), np.repeat(n_seen, n_seen)
    shifted, steps = np.zeros(series.shape, np.float32), np.arange(len(packed)) - starts
    while len(by_chance) < _SURROGATES:
        shifted[seen] = packed[starts + (steps + np.repeat(rng.integers(n_seen), n_seen)) % sizes]
        by_chance.append(_top_eigenvalue(shifted))
        if by_chance[-1] >= found:
            return False
        if len(by_chance) >= 6 and found > np.mean(by_chance) + 12 * np.std(by_chance):  # the rest cannot reach it
            break
    return True


def _top_eigenvalue(series: NDArray[np.floating]) -> float:
    products = series @ series.T if len(series) < series.shape[1] else series.T @ series
    start = np.random.default_rng(0).random(len(products))
    return float(eigsh(products, 1, which="LA", v0=start, tol=1e-4)[0][0]) if products.any() else 0.0


def _strongest(series: Floats, seen: Seen) -> sparse.csr_array:
    """Each series' largest positive correlations, a block of rows at a time so that memory stays linear."""
    size, n_seen, memory = len(series), seen.sum(axis=1), _memory(series, seen) ** 2
    most, always, found = min(_AT_MOST, size - 1), min(_ALWAYS, max(size // 4, 1)), []
    for rows in np.array_split(np.arange(size), size // 500 + 1):
        block = series[rows] @ series.T
        block[np.arange(len(rows)), rows] = 0
        top = np.argpartition(-block, most - 1, axis=1)[:, :most]
        values = np.take_along_axis(block, top, 1)
        # Memory leaves fewer independent observations (Bartlett 1935).
        errors = np.sqrt((1 + memory) / (1 - memory) / np.maximum(n_seen[rows, None], n_seen[top]))
        is_kept = (values > 0) & ((values > _SIGNIFICANT * errors) | (values >= np.sort(values)[:, [-always]]))
        found.append((values[is_kept], rows[is_kept.nonzero()[0]], top[is_kept]))
    weights, *ends = map(np.concatenate, zip(*found, strict=True))
    arcs = sparse.csr_array((weights, (ends[0], ends[1])), shape=(size, size))
    return arcs.maximum(arcs.T)
