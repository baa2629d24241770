"""How the nodes' attributes fall on the communities."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ..graphs.attributes import Attribute
from ..graphs.labels import Floats, Ints, Labels, canonical, count, overlaps
from ..graphs.network import Network
from ..graphs.similarity import adjusted_information, entropy
from ..graphs.source import Source

# A value is over-represented in a community if all three hold.
LEAST_SHARE = 0.1
LEAST_ODDS = 2  # times its odds among the other nodes
MOST_P_VALUE = 0.05

_FEW_VALUES = 12
_FOLLOWS = 0.05  # the adjusted mutual information from which a scale is said to follow an attribute
_COLOUR_CODE = re.compile(r"#[0-9a-fA-F]{6,8}")


class Grouping(NamedTuple):
    """An attribute as groups of nodes."""

    attribute: str
    codes: Ints  # −1 for a node without a value
    values: list[str]
    is_measure: bool  # whether the groups are quarters of a range of numbers


class Trait(NamedTuple):
    """A value that is over-represented in a community."""

    attribute: str
    value: str
    n_members: int  # that have it
    share: float  # of the members that have any value
    overall_share: float
    coverage: float  # the share of all its holders that are members
    p_value: float


def groupings(source: Source) -> Iterator[Grouping]:
    """The attributes that divide the nodes: neither ids, nor constants, nor how a program drew the graph."""
    drawing = [names for names in ("xy", "xyz", "rgb") if source.attributes.keys() >= set(names)]
    for name, attribute in source.attributes.items():
        n_values, n_known = len(attribute.values), attribute.n_known
        if n_values < 2 or name.casefold() in ("id", "bipartite", *"".join(drawing)):
            continue
        if attribute.is_text:
            if n_values <= n_known / 2 and not all(map(_COLOUR_CODE.fullmatch, attribute.texts)):
                yield Grouping(name, attribute.codes, attribute.texts, False)
        elif n_values <= min(_FEW_VALUES, n_known / 2) or _are_codes(attribute, source.network):
            yield Grouping(name, attribute.codes, attribute.texts, False)
        else:
            yield _in_quarters(name, attribute)


def _are_codes(attribute: Attribute, network: Network) -> bool:
    """Whole numbers may be ages or departments. Neighbours differ in age by a year more often than by none."""
    if not attribute.is_whole or len(attribute.values) > attribute.n_known / 3:
        return False
    ends = attribute.codes[network.sources], attribute.codes[network.targets]
    steps = np.abs(ends[0] - ends[1])[(np.minimum(*ends) >= 0) & (network.sources != network.targets)]
    return bool(np.count_nonzero(steps == 0) >= np.count_nonzero(steps == 1))


def _digits(ends: Floats) -> int:
    """Enough to tell the quarters apart, and to spell out a year."""
    ends = np.unique(ends[np.isfinite(ends)])
    if len(ends) < 2:
        return 6
    largest = np.abs(ends).max()
    return int(np.clip(np.ceil(np.log10(max(300 * largest / np.ptp(ends), min(largest, 1e9)))), 3, 15))


def _in_quarters(name: str, attribute: Attribute) -> Grouping:
    sizes = np.bincount(attribute.codes[attribute.codes >= 0])
    quarter = canonical((4 * (np.cumsum(sizes) - sizes / 2) / sizes.sum()).astype(int))
    lows = np.flatnonzero(np.diff(quarter, prepend=-1))
    ends = attribute.values[np.column_stack([lows, np.r_[lows[1:] - 1, -1]])].astype(float)
    spelling = ".0f" if attribute.is_whole else f".{_digits(ends)}g"
    ranges = [" to ".join(dict.fromkeys(format(end, spelling) for end in pair)) for pair in ends.tolist()]
    return Grouping(name, np.r_[quarter, -1][attribute.codes], ranges, True)


def over_represented(grouping: Grouping, labels: Labels) -> Iterator[tuple[int, Trait]]:
    """Communities with their traits, the commonest in each first."""
    from scipy.stats import hypergeom  # slow to import

    is_known = grouping.codes >= 0
    known, codes = labels[is_known], grouping.codes[is_known]
    communities, values, shared = overlaps(known, codes)
    n_nodes, sizes, holders = len(known), np.bincount(known)[communities], np.bincount(codes)[values]
    has_odds = shared * (n_nodes - sizes - holders + shared) >= LEAST_ODDS * (sizes - shared) * (holders - shared)
    tested = np.flatnonzero(has_odds & (shared > 1) & (shared >= LEAST_SHARE * sizes))
    # Bonferroni's correction, for every value and for as many communities of that size as there is room for.
    p_values = hypergeom.sf(shared[tested] - 1, n_nodes, holders[tested], sizes[tested])
    p_values *= len(grouping.values) * n_nodes / sizes[tested]
    for place in np.argsort(-shared[tested], kind="stable").tolist():
        if p_values[place] <= MOST_P_VALUE:
            pair = tested[place]
            n_members, n_holders = int(shared[pair]), int(holders[pair])
            shares = n_members / int(sizes[pair]), n_holders / n_nodes, n_members / n_holders
            value = grouping.values[values[pair]]
            yield int(communities[pair]), Trait(grouping.attribute, value, n_members, *shares, float(p_values[place]))


def likenesses(grouping: Grouping, partitions: Iterable[Labels]) -> tuple[int | None, list[float]]:
    """Which partition follows the attribute most closely, if any does, and the adjusted mutual information of each."""
    is_known = grouping.codes >= 0
    codes, values, follow = grouping.codes[is_known], list[float](), list[int]()
    for place, labels in enumerate(partitions):
        known = canonical(labels[is_known])
        values.append(adjusted_information(known, codes) if count(known) > 1 else 0.0)
        # By chance, twice the information in all nodes is about chi-squared; this is three standard deviations.
        by_chance = 3 * np.sqrt((count(known) - 1) * (count(codes) - 1) / 2) / len(codes)
        if values[-1] >= max(_FOLLOWS, by_chance / ((entropy(known) + entropy(codes)) / 2)):
            follow.append(place)
    return max(follow, key=values.__getitem__, default=None), values
