"""A colour for each community, in which those of one coarser community are alike.

Each community hands its range of hues down to those within it, as in Tennekes and de Jonge's Tree Colors (2014).
"""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ..graphs.labels import Floats, Ints, Labels, first_nodes, groups, plurality
from ..graphs.similarity import jaccards
from ..results.partition import Partition
from ..results.scale import Family, Scale
from ..results.scales import Scales
from .shown import featured, once

GREY = np.array([0.78, 0.78, 0.78])

_DISTINCT = 12  # of one family get hues of their own; the rest are muted
_SAME = 0.9  # the Jaccard index from which a community keeps the colour that it has at a coarser scale
_HANDED_DOWN = 0.8  # of a range; the rest parts one family from the next
_SHADES_WITHIN = 40 / 360  # of the hues, below the best scale
_LIGHTNESS_STEPS = np.array([0, 1, -1, 0.5, -0.5]) * 0.125
_BLUE, _YELLOW = 255 / 360, 100 / 360
_GOLDEN = (5**0.5 - 1) / 2

# From Oklab, in which equal steps look equal, to linear sRGB (Ottosson 2020).
_TO_CONES = np.array(
    [[1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728], [1, -0.0894841775, -1.291485548]]
)
_TO_RGB = np.array(
    [
        [4.0767416621, -3.3077115913, 0.2309699292],
        [-1.2684380046, 2.6097574011, -0.3413193965],
        [-0.0041960863, -0.7034186147, 1.707614701],
    ]
)


def node_colors(partition: Partition | Scales) -> dict[Hashable, str]:
    """The colour that the plots and the report give to each node's community, for a figure of your own.

    Communities within one coarser community have like colours, and one that lasts through several scales keeps its
    own. Small components are grey.

    Parameters
    ----------
    partition : Partition or Scales
        A scale, or any other partition of a result. A whole result stands for its best scale.

    Returns
    -------
    dict
        A colour such as ``"#4f8fdc"`` for each node, in node order. An igraph graph's names stand for its nodes.

    See Also
    --------
    node_positions : Where the plots put the nodes.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> len(set(nxm.node_colors(nxm.multiscale_partitions(nx.ring_of_cliques(4, 6), seed=0)).values()))
    4
    """
    shown = featured(partition)
    return dict(zip(shown.source.keys, as_hex(colours(shown)[shown.membership]), strict=True))


def as_hex(rgb: Floats) -> list[str]:
    return [f"#{code:06x}" for code in (np.rint(rgb * 255).astype(int) @ [1 << 16, 1 << 8, 1]).tolist()]


class _Level(NamedTuple):
    """For each community; hues are in turns."""

    hue: Floats
    spread: Floats
    lightness: Floats  # above what suits the hue
    chroma: Floats


@once
def colours(partition: Partition) -> Floats:
    """Red, green and blue, from 0 to 1."""
    if partition.n_counted < 2:
        return np.tile(GREY * 0.7, (len(partition), 1))
    family = (isinstance(partition, Scale) and partition.family) or Family((partition.membership,), 0, 0)
    above: Labels = np.zeros(len(partition.membership), int)
    level, done = _Level(*np.array([[0.0], [1.0], [0.0], [0.14]])), list[tuple[Labels, Floats]]()
    for index in reversed(range(family.own, len(family.memberships))):
        labels = family.memberships[index]
        is_counted = partition.source.core.nodes[first_nodes(labels)]
        spread = level.spread * (_HANDED_DOWN if done else 1)
        level = level._replace(spread=spread if index >= family.best else np.minimum(spread, _SHADES_WITHIN))
        level = _divided(level, plurality(labels, above), np.bincount(labels) * is_counted)
        if not done:
            level = level._replace(hue=level.hue - level.hue[:1] + _BLUE, lightness=level.lightness / 2)
        rgb = np.where(is_counted[:, None], _as_rgb(level), GREY)
        for coarser, its_colours in done:
            own, other, jaccard = jaccards(labels, coarser)
            rgb[own[jaccard >= _SAME]] = its_colours[other[jaccard >= _SAME]]
        done.append((above := labels, rgb))
    return done[-1][1]


def _divided(above: _Level, parents: Ints, sizes: Ints) -> _Level:
    level = _Level(*(values[parents] for values in above))
    for children in groups(parents):
        children = children[sizes[children] > 0]
        if len(children) < 2:
            continue
        # Communities of like size are drawn side by side, so they get hues far apart.
        turn = np.arange(len(children)) * _GOLDEN % 1
        order = np.argsort(turn[:_DISTINCT])
        share = np.full(len(children), 1 / len(children))
        share[order] = (weight := sizes[children[order]] ** 0.5) / weight.sum()
        turn[order] = np.cumsum(share[order]) - share[order] / 2
        step = np.arange(len(children))
        step[order] = np.arange(len(order))
        level.hue[children] += (turn - 0.5) * level.spread[children]
        level.spread[children] *= share
        level.lightness[children] = level.lightness[children] / 2 + _LIGHTNESS_STEPS[step % len(_LIGHTNESS_STEPS)]
        level.chroma[children[_DISTINCT:]] = 0.08
    return level


def _as_rgb(level: _Level) -> Floats:
    lightness = (0.67 + 0.07 * np.cos(2 * np.pi * (level.hue - _YELLOW)) + level.lightness).clip(0.42, 0.88)
    oklab = np.column_stack([lightness, *(level.chroma * wave(2 * np.pi * level.hue) for wave in (np.cos, np.sin))])
    linear = ((oklab @ _TO_CONES.T) ** 3 @ _TO_RGB.T).clip(0, 1)
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
