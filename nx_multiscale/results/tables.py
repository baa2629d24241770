"""Results as pandas tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from ..graphs.labels import Labels, count, divided
from ..graphs.source import Source
from ..graphs.triads import clustering_coefficients, neighbourhood_overlap


def _index(source: Source) -> pd.Index:
    return pd.Index(source.names, name="node", tupleize_cols=False)


def membership_table(source: Source, memberships: Mapping[str, Labels]) -> pd.DataFrame:
    return pd.DataFrame(dict(memberships), index=_index(source))


def tie_table(source: Source, finest_first: Sequence[Labels]) -> pd.DataFrame:
    network, nodes = source.network, _index(source)
    finest = pd.array(np.full(network.n_links, np.nan), dtype="Int64")
    for index in reversed(range(len(finest_first))):
        finest[network.inside(finest_first[index])] = index
    return pd.DataFrame(
        {
            "source": nodes[network.sources],
            "target": nodes[network.targets],
            "weight": network.weights * source.unit,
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
    held, cut = inner_and_outer(network.weights.clip(min=0))  # enmity towards outsiders is no leak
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
