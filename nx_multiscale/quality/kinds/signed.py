"""Modularity of graphs with negative weights (Gómez, Jensen and Arenas 2009)."""

import numpy as np

from ...graphs.labels import Labels, canonical
from ...graphs.network import Network
from ..base import Baseline, Curve, LinearQuality
from ..objective import NullTerm, expected_within


class Signed(LinearQuality):
    """The modularity of the positive links less that of the negative links, weighted by their totals."""

    signed = True

    def baselines(self, links: Network) -> list[Baseline]:
        sizes = links.with_weights(np.abs(links.weights))
        friends, foes = sizes.keeping(links.weights > 0), sizes.keeping(links.weights < 0)
        baselines = [Baseline(friends, (NullTerm.configuration(friends),))]
        if foes.n_links:
            baselines.append(Baseline(foes, (NullTerm.configuration(foes),), attractive=False))
        return baselines

    def as_cells(self, labels: Labels) -> Labels:
        """At high resolution, nodes with many foes gather merely for not being foes. Such groups are dissolved."""
        is_pushed = expected_within(self._objective.nulls, labels) < 0
        return canonical(np.where(is_pushed[labels], len(labels) + np.arange(len(labels)), labels))

    def fades_at(self, labels: Labels, curve: Curve) -> float:
        return self._merging_point(labels)  # the least surplus of hostility would hold it for ever


QUALITY = Signed
