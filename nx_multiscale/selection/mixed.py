"""Levels that no single resolution shows, as when large groups fall apart before small ones separate."""

from collections.abc import Sequence

import numpy as np

from ..graphs.labels import Floats, Ints, Labels, canonical, first_nodes, meet, plurality
from ..graphs.similarity import best_match
from ..plumbing.remembering import remembered
from . import constants
from .candidate import Candidate
from .evidence import Chance
from .measuring import Gauge
from .standing import Continuum

_homes = remembered(plurality)


def divided_further(
    parent: Candidate, candidates: Sequence[Candidate], gauge: Gauge, continuum: Continuum
) -> Candidate | None:
    """Divide each community as the finer candidate does whose parts of it stand out most, if any do.

    Only what independent runs confirm is put together, as there is no optimum to vouch for the whole.
    """
    if parent.modularities @ _doubt(parent) > 0:
        return None
    finer = [c for c in candidates if c.n_communities > parent.n_communities]
    worths = np.array([np.zeros(parent.n_communities), *(_worth(parent, donor, continuum) for donor in finer)])
    # The test against chance is costly, so only the donors that would be taken are put to it.
    tested = {0}
    while untested := set(worths.argmax(axis=0).tolist()) - tested:
        for row in untested:
            worths[row] *= _beats_chance(gauge.chance, parent.labels, finer[row - 1].labels)
        tested |= untested
    rows, donor_of_community = np.unique(worths.argmax(axis=0), return_inverse=True)
    donor_of_node = donor_of_community[parent.labels]
    if not rows.any():
        return None
    donors = [[parent, *finer][row] for row in rows]

    def from_donors(values: Sequence[np.ndarray]) -> np.ndarray:
        """Each node's value in the array that comes from its donor."""
        return np.array(values)[donor_of_node, np.arange(len(donor_of_node))]

    parts = [_parts(parent.labels, donor.labels) for donor in donors]
    labels = canonical(meet(from_donors(parts), parent.labels))
    witnesses = [
        meet(meet(from_donors([d.witnesses[i % len(d.witnesses)] for d in donors]), donor_of_node), parent.components)
        for i in range(max(len(donor.witnesses) for donor in donors))
    ]
    return Candidate(
        labels,
        parent.components,
        float(np.exp(np.log([donor.resolution for donor in donors])[donor_of_node].mean())),
        None,
        gauge.chance.evidence(labels),
        witnesses,
        np.mean([best_match(labels, witness) for witness in witnesses], axis=0),
        gauge.modularities(labels),
        from_donors([d.lives[own] for d, own in zip(donors, parts, strict=True)])[first_nodes(labels)],
        from_donors([d.confirmed_lives[own] for d, own in zip(donors, parts, strict=True)])[first_nodes(labels)],
    )


def _doubt(candidate: Candidate) -> Floats:
    """Positive for a community too little of whose life is confirmed."""
    return constants.FIRM * candidate.lives - candidate.confirmed_lives


def _worth(parent: Candidate, donor: Candidate, continuum: Continuum) -> Floats:
    """For each community of the parent, how far the donor's parts of it outlast a continuum; 0 unless all do."""
    home = _homes(donor.labels, parent.labels)

    def by_home(values: np.ndarray | None) -> np.ndarray:
        return np.bincount(home, values, parent.n_communities)

    is_sound = (by_home(None) > 1) & (by_home(donor.modularities * _doubt(donor)) <= 0)
    is_sound &= by_home(donor.confirmed_lives <= continuum.lucky) == 0
    return by_home(donor.modularities * (donor.lives - continuum.usual)) * is_sound


@remembered
def _beats_chance(chance: Chance, parent: Labels, donor: Labels) -> np.ndarray:
    """For each community of the parent, whether the donor's division of it does."""
    return chance.given(parent).by_group(meet(_parts(parent, donor), parent)) > 0


def _parts(parent: Labels, donor: Labels) -> Ints:
    """The donor's labels, but a node that it takes out of the parent's community joins the largest part of that."""
    is_at_home = _homes(donor, parent)[donor] == parent
    return np.where(is_at_home, donor, plurality(parent, donor)[parent])
