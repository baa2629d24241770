"""Results as pandas tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..graphs.labels import Labels, count, divided
from ..graphs.source import Source
from ..graphs.triads import clustering_coefficients, neighbourhood_overlap

if TYPE_CHECKING:
    from .scales import Scales


def _index(source: Source) -> pd.Index:
    graph = source.igraph
    names = graph.vs["name"] if graph is not None and "name" in graph.vertex_attributes() else source.nodes
    return pd.Index(names, name="node", tupleize_cols=False)


def membership_table(scales: Scales) -> pd.DataFrame:
    return pd.DataFrame(scales.memberships, index=_index(scales.source))


def tie_table(scales: Scales) -> pd.DataFrame:
    network, nodes = scales.source.network, _index(scales.source)
    finest = pd.array(np.full(network.n_links, np.nan), dtype="Int64")
    for index in reversed(range(len(scales))):
        finest[network.inside(scales[index].membership)] = index
    return pd.DataFrame(
        {
            "source": nodes[network.sources],
            "target": nodes[network.targets],
            "weight": network.weights * scales.source.unit,
            "scale": finest,
            "overlap": neighbourhood_overlap(network),
        }
    )


def community_table(source: Source, labels: Labels) -> pd.DataFrame:
    network, sizes = source.network, np.bincount(labels)

    def inner_and_outer(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = network.inside(labels)
        inner = np.bincount(labels[network.sources], weights * inside, count(labels))
        return inner, np.bincount(labels, network.with_weights(weights * ~inside).strength)

    inner, outer = inner_and_outer(network.weights * source.unit)
    held, cut = inner_and_outer(np.abs(network.weights))
    volume = 2 * held + cut
    return pd.DataFrame(
        {
            "size": sizes,
            "inner_weight": inner,
            "outer_weight": outer,
            "conductance": divided(cut, np.minimum(volume, volume.sum() - volume)),
            "clustering": np.bincount(labels, clustering_coefficients(network)) / sizes,
        }
    ).rename_axis("community")
