"""The flow graph X(t) as an objective: sampled between nodes, or exact between groups."""

import numpy as np
from scipy.special import exprel

from ..graphs.labels import Floats, Ints, Labels, first_nodes
from ..graphs.network import Network
from .objective import Form, NullTerm, Objective
from .walks import Walk, indicators


def _against_own_strengths(links: Network, null_total: float) -> Objective:
    """The flow's strengths stand in for the stationary state, which lets Louvain optimise it."""
    coefficient = null_total / links.total**2 if links.n_links else 0.0
    return Objective(links, (NullTerm(coefficient, links.strength, links.strength),), Form.CONFIGURATION)


def sampled(walk: Walk, time: float, n_walkers: int, rng: np.random.Generator) -> Objective:
    """X(t) with the flow of walkers who move once given exactly, and that of the others sampled.

    A walker who teleports lands much as the null model would have it, so both are left out together.
    """
    moves, n_nodes = walk.moves.tocoo(), len(walk.stationary)
    flux, rate_at, rate_next = (
        walk.stationary[moves.row] * moves.data,
        walk.leaving[moves.row],
        walk.leaving[moves.col],
    )
    if walk.discrete:
        still, started, once = np.zeros(n_nodes), flux, flux * (time == 1)
    else:
        still, started = np.exp(-time * walk.leaving), flux * time * exprel(-time * rate_at)
        once = flux * time * np.exp(-time * np.minimum(rate_at, rate_next)) * exprel(-time * abs(rate_at - rate_next))
    # The first moves are spread evenly over the flow, which adds less noise than drawing each at random.
    reach = np.cumsum(started)
    first = np.searchsorted(reach, (np.arange(n_walkers) + rng.random()) / n_walkers * reach[-1])
    if walk.discrete:
        left = np.full(n_walkers, time - 0.5)
    else:
        left = time + np.log1p(rng.random(n_walkers) * np.expm1(-time * rate_at[first])) / rate_at[first]
    walkers, ends = _move_on(walk, moves.col[first], left, rng)
    nodes = np.arange(n_nodes)
    links = Network.from_edges(
        n_nodes,
        np.r_[moves.row, moves.row[first[walkers]], nodes],
        np.r_[moves.col, ends, nodes],
        # Loops in proportion to the stationary state move no optimum, so only the excess is kept.
        np.r_[once, np.full(len(ends), reach[-1] / n_walkers), walk.stationary * (still - still.min())] / 2,
    )
    return _against_own_strengths(
        links, walk.stationary.sum() ** 2 if walk.teleport is None else links.total + still.min()
    )


def _move_on(walk: Walk, places: Ints, left: Floats, rng: np.random.Generator) -> tuple[Ints, Ints]:
    """Which walkers move again in the time that they have left without teleporting, and where they end."""
    moves = walk.moves
    reach = np.r_[0, np.cumsum(moves.data)]
    active, has_moved = np.arange(len(places)), np.zeros(len(places), dtype=bool)
    while len(active):
        rates = walk.leaving[places[active]]
        left[active] -= 1 if walk.discrete else rng.exponential(size=len(active)) / rates
        active, rates = active[left[active] > 0], rates[left[active] > 0]
        here = places[active]
        entries = np.searchsorted(reach, reach[moves.indptr[here]] + rates * rng.random(len(active)), "right") - 1
        has_moved[active] = follows_link = entries < moves.indptr[here + 1]
        active = active[follows_link]
        places[active] = moves.indices[entries[follows_link]]
    return np.flatnonzero(has_moved), places[has_moved]


def node_to_group(walk: Walk, labels: Labels, time: float) -> Floats:
    """Nodes by groups: X(t) less its null model, summed over each group's nodes."""
    excess = walk.evolved(indicators(labels).toarray(), time)
    # A walker stays in its component, which the null model does not know.
    if walk.classes.any() or walk.stationary.sum() < 1 - 1e-9:
        mass, home = np.bincount(labels, walk.stationary), walk.classes[first_nodes(labels)]
        class_mass = np.bincount(walk.classes, walk.stationary)[home]
        excess += (walk.classes[:, None] == home) * mass / np.where(class_mass > 0, class_mass, 1) - mass
    return excess * walk.stationary[:, None]


def between_groups(walk: Walk, labels: Labels, excess: Floats) -> Objective:
    """The exact objective on groups, from `node_to_group`. Each group lies within a component.

    At long times the excess is far below the rounding of X(t). Any multiple of it has the same optimum, so it
    is made as large as it can be with no flow negative.
    """
    excess, mass = indicators(labels).T @ excess, np.bincount(labels, walk.stationary)
    excess, null, home = (excess + excess.T) / 2, np.outer(mass, mass), walk.classes[first_nodes(labels)]
    # On a part of the graph no excess need be negative, and then its mean size sets the bound.
    deepest = np.max(-excess[null > 0] / null[null > 0], initial=max(np.abs(excess).sum() / 4, 1e-280))
    flow = (null + excess / deepest) * (home[:, None] == home)
    sources, targets = np.nonzero(np.triu(flow > 1e-14 * null))
    weights = flow[sources, targets] / np.where(sources == targets, 2, 1)
    return _against_own_strengths(Network(len(mass), sources, targets, weights), mass.sum() ** 2)
