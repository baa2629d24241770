"""How firmly each node stays put in the witnesses."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..graphs.labels import Labels, count, plurality


def affinity(labels: Labels, runs: Sequence[Labels]) -> sparse.csr_array:
    """For each node and community, the share of runs that place the node there.

    A run's group stands for the community that most of its nodes come from. A node that stays with the bulk
    of its own community counts as placed there, even if the run merged that community into a larger one.
    """
    places = [np.where(run == plurality(labels, run)[labels], labels, plurality(run, labels)[run]) for run in runs]
    nodes = np.tile(np.arange(len(labels)), len(runs))
    votes = sparse.csr_array((np.ones(len(nodes)), (nodes, np.concatenate(places))), (len(labels), count(labels)))
    votes.data /= len(runs)
    return votes
