"""Place nodes by their ties: first the communities, then the nodes of each. A node takes an area of about 1."""

import math
import random

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..graphs.igraph_bridge import drawing_from, to_igraph
from ..graphs.labels import Floats, Ints, Labels, canonical, count, divided
from ..graphs.network import Network

_MOST_ANCHORS = 400  # communities that are placed with care; the others start beside them
_MOST_DISTANCES = 10_000_000
_SLACK = 0.08  # the stiffness of a spring between communities; a small graph has room to show more of them
_PIVOTS = 24
_FLAT = 0.4  # the most that a third dimension may hold, for each part in the first
_MARGIN = 1.08  # of a disc's radius
_SMOOTHINGS = 25
_MOST_PUSHES = 100_000  # of one disc each


def as_a_map(ties: Network) -> Floats | None:
    """Brandes and Pich's pivot scaling (2006), if the numbers of steps between nodes fit a plane."""
    if ties.n_nodes < 2 * _PIVOTS or count(ties.components) > 1:
        return None
    steps, nearest = [], np.arange(ties.n_nodes)
    for _ in range(_PIVOTS):
        steps.append(sparse.csgraph.dijkstra(ties.adjacency, indices=nearest.argmax(), unweighted=True))
        if steps[-1].mean() < math.log2(ties.n_nodes):  # a small world
            return None
        nearest = np.min(steps, axis=0)
    squares = np.square(steps).T
    axes, strengths, _ = np.linalg.svd(
        squares - squares.mean(axis=0) - squares.mean(axis=1)[:, None] + squares.mean(), False
    )
    if strengths[2] > _FLAT * strengths[0]:
        return None
    places = axes[:, :2] * np.sqrt(strengths[:2])
    # Nodes with the same neighbours would coincide.
    return places * math.sqrt(ties.n_nodes) / 3 / places.std() + np.random.default_rng(0).normal(0, 0.15, places.shape)


def by_springs(ties: Network, labels: Labels, start: Floats) -> Floats:
    """Fruchterman and Reingold's layout, with stiffer springs inside communities."""
    if not ties.n_links:
        return start
    stiffness = np.where(ties.inside(labels), 1.0, _SLACK if ties.n_nodes > 200 else 3 * _SLACK) * min(
        1, 4 * ties.n_nodes / ties.n_links
    )
    with drawing_from(random.Random(0)):
        layout = to_igraph(ties).layout_fruchterman_reingold(
            stiffness.tolist(), niter=200, grid=False, seed=(2 * start).tolist()
        )
    return _drawn_in(np.array(layout.coords))


def _drawn_in(places: Floats) -> Floats:
    """Springs fling loosely tied nodes far out, which would leave the rest a speck."""
    places = places - np.median(places, axis=0)
    radii = np.hypot(*places.T)
    edge = np.quantile(radii, 0.85) or 1.0
    nearer = np.where(radii > edge, 1 + 0.3 * np.log1p((radii / edge - 1).clip(0) / 0.3), radii / edge)
    return places * (divided(nearer, radii) * math.sqrt(len(places)))[:, None]


def with_outsiders(core: Floats, labels: Labels, is_core: NDArray[np.bool_]) -> Floats:
    """Small components go in rows below the rest."""
    places = np.zeros((len(labels), 2))
    places[is_core] = core
    if len(outside := canonical(labels[~is_core])):
        low, high = (core.min(axis=0), core.max(axis=0)) if len(core) else (np.zeros(2), np.zeros(2))
        widths = 2 * _radii(outside)
        order = np.argsort(-widths, kind="stable")
        row_length = max(high[0] - low[0], math.sqrt(widths @ widths), widths.max())
        row, along = np.divmod(np.cumsum(widths[order]) - widths[order] / 2, row_length)
        heights = widths[order][np.searchsorted(row, row)]
        depth = np.cumsum(heights * (np.diff(row, prepend=-1) > 0)) - heights / 2
        centres = (low + np.column_stack([along, -depth - row_length / 30]))[np.argsort(order)]
        places[~is_core] = centres[outside] + _spread(np.random.default_rng(0).random((len(outside), 2)), outside)
    return places


def _radii(labels: Labels) -> Floats:
    return _MARGIN * np.sqrt(np.bincount(labels) / math.pi) + 0.4


def in_discs(ties: Network, labels: Labels) -> Floats:
    """A disc for each community, in which each node lies on the side of its neighbours."""
    if not len(labels):
        return np.zeros((0, 2))
    radii, rng = _radii(labels), np.random.default_rng(0)
    centres = _apart(_centres(ties.collapsed(labels).without_loops(), radii, rng), radii)
    # The noise lets communities without outer ties unfold along their inner ones.
    home = centres[labels] + 1e-3 * rng.normal(size=(len(labels), 2))
    places, pull = home, divided(np.full(len(labels), 0.95), ties.strength)[:, None]
    for _ in range(_SMOOTHINGS):
        places = home + pull * (ties.adjacency @ places - ties.strength[:, None] * home)
    return centres[labels] + _spread(places, labels)


def _centres(between: Network, radii: Floats, rng: np.random.Generator) -> Floats:
    """As far apart as the shortest path between them. Two discs touch if theirs is either's strongest tie."""
    if len(radii) < 2:
        return np.zeros((len(radii), 2))
    strongest = between.adjacency.max(axis=1).toarray().ravel()
    weakness = np.minimum(strongest[between.sources], strongest[between.targets]) / between.weights
    lengths = between.with_weights((radii[between.sources] + radii[between.targets]) * (1 + 0.4 * np.log(weakness)))
    anchors = np.argsort(-radii, kind="stable")[: np.clip(_MOST_DISTANCES // len(radii), 10, _MOST_ANCHORS)]
    distances = sparse.csgraph.dijkstra(lengths.adjacency, indices=anchors)
    among, reach = distances[:, anchors], radii[anchors]
    is_joined = np.isfinite(among)
    among = np.where(is_joined, among, among[is_joined].max() / 2 + reach[:, None] + reach)
    places = _least_stress(_scaled(among) + 1e-3 * rng.normal(size=(len(anchors), 2)), among)
    # Each of the others starts between its nearest anchors.
    nearness = np.where(np.isfinite(distances), 1 / (distances + 1e-9) ** 4, 1e-30 * rng.random(distances.shape) ** 40)
    return (nearness / nearness.sum(axis=0)).T @ places + 0.1 * rng.normal(size=(len(radii), 2))


def _scaled(distances: Floats) -> Floats:
    """Classical scaling: the plane that keeps most of these distances."""
    centring = np.eye(len(distances)) - 1 / len(distances)
    values, vectors = np.linalg.eigh(-0.5 * centring @ distances**2 @ centring)
    return (vectors * np.sqrt(values.clip(0)))[:, :-3:-1]


def _least_stress(places: Floats, wanted: Floats) -> Floats:
    """Stress majorisation (Gansner, Koren and North 2004), which minds short distances most."""
    weights = divided(np.ones(wanted.size), wanted.ravel() ** 2).reshape(wanted.shape)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    for _ in range(60):
        distances = np.hypot(*(axis[:, None] - axis for axis in places.T))
        pulls = weights * wanted / np.maximum(distances, 1e-9)
        places = inverse @ (pulls.sum(axis=1)[:, None] * places - pulls @ places)
    return places


def _apart(centres: Floats, radii: Floats) -> Floats:
    """Push overlapping discs apart, the smaller one further."""
    from scipy.spatial import KDTree  # slow to import

    # Discs cannot fill the plane, so they start with room to spare.
    centres = centres - np.average(centres, 0, radii**2)
    extent = np.average((centres**2).sum(axis=1), 0, radii**2)
    centres *= max(math.sqrt(0.55 * (radii @ radii) / (extent or 1)), 1)
    for _ in range(np.clip(_MOST_PUSHES // len(radii), 15, 120)):
        near = KDTree(centres).query_ball_point(centres, 2 * radii)  # the larger of a pair finds the other
        first, second = np.repeat(np.arange(len(near)), list(map(len, near))), np.concatenate(list(near)).astype(int)
        gaps = centres[second] - centres[first]
        distances = np.hypot(*gaps.T)
        overlap = (
            (radii[first] + radii[second] - distances).clip(0) * (first != second) * (radii[first] >= radii[second])
        )
        if (overlap < 0.05 * radii[second]).all():
            break
        pushes = gaps * divided(0.7 * overlap, distances * (radii[first] ** 2 + radii[second] ** 2))[:, None]
        np.add.at(centres, second, pushes * radii[first, None] ** 2)
        np.subtract.at(centres, first, pushes * radii[second, None] ** 2)
    return centres


def _spread(places: Floats, labels: Labels) -> Floats:
    """Each community's nodes evenly over a disc about 0: in columns by their x, and within a column by their y."""
    sizes = np.bincount(labels)
    radius = np.sqrt(sizes / math.pi)[labels]
    grid = np.linspace(-1, 1, 201)
    share_before = 0.5 + (grid * np.sqrt(1 - grid**2) + np.arcsin(grid)) / math.pi
    n_columns = np.ceil(2 * radius * (sizes[labels] > 1)).clip(1)
    column = ((np.interp(_ranked(places[:, 0], labels), share_before, grid) + 1) / 2 * n_columns).astype(int)
    x = (2 * column + 1) / n_columns - 1
    y = 2 * _ranked(places[:, 1], canonical(labels.astype(np.int64) * count(column) + column)) - 1
    return radius[:, None] * np.column_stack([x, y * np.sqrt(1 - x**2)])


def _ranked(values: Floats, labels: Ints) -> Floats:
    """Each node's rank in its group, between 0 and 1."""
    sizes = np.bincount(labels)
    return (np.argsort(np.lexsort((values, labels))) - (np.cumsum(sizes) - sizes)[labels] + 0.5) / sizes[labels]
