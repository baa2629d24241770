"""Name each community by its leading members, and by what they have in common."""

from collections import defaultdict
from functools import cached_property
from itertools import groupby

import numpy as np

from ..graphs.labels import Ints, Labels
from ..graphs.source import Source
from .traits import Grouping, Trait, groupings, over_represented

LEADERS = 3

_VALUES_IN_A_NAME = 3
_COST_OF_A_VALUE = 0.1  # so that "grade 5" is preferred to "class 5A + 5B"
_WORTH_OF_A_CODE = 0.6  # and "B cells" to "cluster 4"
_SAYS_LITTLE = "true", "false", "yes", "none", "other", "low", "high", "medium", "unknown"


class Naming:
    """A name rests on the community's nodes alone, so one that lasts through several scales keeps it."""

    def __init__(self, source: Source, labels: Labels) -> None:
        self._source, self._labels = source, labels
        self.sizes = np.bincount(labels)

    @cached_property
    def members(self) -> list[Ints]:
        """Each community's nodes, by falling weight of their ties within it."""
        network = self._source.network
        is_tie = network.inside(self._labels) & (network.sources != network.targets)
        within = network.with_weights(network.weights * is_tie).strength
        return [*np.split(np.lexsort((-within, self._labels)), np.cumsum(self.sizes))[:-1]]

    def leaders(self, community: int, how_many: int = LEADERS) -> list[str]:
        return [self._source.captions[node] for node in self.members[community][:how_many].tolist()]

    @cached_property
    def traits(self) -> dict[int, list[Trait]]:
        """By community, attribute after attribute."""
        found = defaultdict(list)
        for grouping in self._groupings:
            for community, trait in over_represented(grouping, self._labels):
                found[community].append(trait)
        return dict(sorted(found.items()))

    @cached_property
    def _groupings(self) -> list[Grouping]:
        return list(groupings(self._source))

    @property
    def has_attributes(self) -> bool:
        return bool(self._groupings)

    @cached_property
    def names(self) -> list[str]:
        return list(map(self._name, range(len(self.sizes))))

    def _name(self, community: int) -> str:
        names = self.leaders(community)
        leaders = ("; " if "," in "".join(names) else ", ").join(names)
        if not (telling := self._telling(community)):
            return leaders
        return f"{self._headings[telling[0].attribute]}{' + '.join(self._shares(community, telling))}: {leaders}"

    def short_name(self, community: int) -> str:
        """What its members have in common if that tells it from other communities, and else its leader."""
        (leader,), telling = self.leaders(community, 1), self._telling(community)
        is_number = not any(map(str.isalpha, leader))
        if telling and (is_number or telling[0].coverage > 0.5):
            return self._headings[telling[0].attribute] + " + ".join(trait.value for trait in telling)
        return f"node {leader}" if is_number else leader

    def all_traits(self, community: int) -> list[str]:
        """A text for each attribute that has any."""
        return [
            f"{own[0].attribute}: {', '.join(self._shares(community, own))}" for own in self._by_attribute(community)
        ]

    def _by_attribute(self, community: int) -> list[list[Trait]]:
        return [list(own) for _, own in groupby(self.traits.get(community, ()), lambda trait: trait.attribute)]

    def _shares(self, community: int, traits: list[Trait]) -> list[str]:
        n_known = round(traits[0].n_members / traits[0].share)
        among = f" of {n_known:,} known" if n_known < 0.9 * self.sizes[community] else ""
        return [f"{trait.value} ({trait.share:.0%}{among})" for trait in traits]

    def _telling(self, community: int) -> list[Trait]:
        """The few values of one attribute whose holders are most nearly the community, if half of it holds them."""

        def fit(traits: list[Trait]) -> float:
            shared, holders = sum(one.n_members for one in traits), sum(one.n_members / one.coverage for one in traits)
            worth = (1 - _COST_OF_A_VALUE) ** len(traits) * (
                _WORTH_OF_A_CODE if self._headings[traits[0].attribute] else 1
            )
            return worth * shared / (self.sizes[community] + holders - shared)

        choices = (
            own[:length]
            for own in self._by_attribute(community)
            for length in range(1, _VALUES_IN_A_NAME + 1)
            if own[0].attribute not in self._measures and sum(trait.share for trait in own[:length]) >= 0.5
        )
        return max(choices, key=fit, default=[])

    @cached_property
    def _measures(self) -> set[str]:
        return {grouping.attribute for grouping in self._groupings if grouping.is_measure}

    @cached_property
    def _headings(self) -> dict[str, str]:
        """What stands before an attribute's values: its name, if most are as little as 4, "F" or "yes"."""
        speak = {one.attribute: np.mean(list(map(_speaks_for_itself, one.values))) > 0.5 for one in self._groupings}
        return {attribute: "" if they_do else f"{attribute} " for attribute, they_do in speak.items()}


def _speaks_for_itself(value: str) -> bool:
    return sum(map(str.isalpha, value)) > 2 and value.casefold() not in _SAYS_LITTLE
