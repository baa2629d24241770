"""Results as pandas tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..graphs.labels import Labels, count, divided, plurality
from ..graphs.source import Source
from ..graphs.triads import clustering_coefficients, neighbourhood_overlap
from .naming import Naming
from .traits import Trait, groupings, likenesses

if TYPE_CHECKING:
    from .scale import Scale
    from .scales import Scales


def _index(source: Source) -> pd.Index:
    return pd.Index(source.names, name="node", tupleize_cols=False)


def membership_table(source: Source, memberships: Mapping[str, Any]) -> pd.DataFrame:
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


def community_table(source: Source, labels: Labels, naming: Naming, graded: Mapping[str, Any]) -> pd.DataFrame:
    network, sizes, communities = source.network, naming.sizes, range(count(labels))

    def inner_and_outer(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = network.inside(labels)
        inner = np.bincount(labels[network.sources], weights * inside, count(labels))
        return inner, np.bincount(labels, network.with_weights(weights * ~inside).strength)

    inner, outer = inner_and_outer(network.weights * source.unit)
    held, cut = inner_and_outer(network.weights.clip(min=0))  # enmity towards outsiders is no leak
    volume = 2 * held + cut
    return pd.DataFrame(
        {
            "name": naming.names,
            "size": sizes,
            "inner_weight": inner,
            "outer_weight": outer,
            "conductance": divided(cut, np.minimum(volume, volume.sum() - volume)),
            "clustering": np.bincount(labels, network.derived(clustering_coefficients)) / sizes,
            **graded,
        }
        | ({"traits": ["; ".join(naming.all_traits(one)) for one in communities]} if naming.has_attributes else {})
    ).rename_axis("community")


def all_communities(scales: Scales) -> pd.DataFrame:
    tables = []
    for index, scale in enumerate(scales):
        table = scale.table().reset_index().assign(scale=index, best=scale is scales.best, parent=None)
        if index + 1 < len(scales):
            table["parent"] = plurality(scale.membership, scales[index + 1].membership)
        tables.append(table.astype({"parent": "Int64"}))
    empty = pd.DataFrame(columns=["scale", "community", "name", "size", "best", "parent"])
    return (pd.concat(tables) if tables else empty).set_index(["scale", "community"])


def detailed_memberships(scales: Scales) -> pd.DataFrame:
    def described(scale: Scale, name: str, confidence: str) -> dict[str, Any]:
        return {name: np.array(scale.names, object)[scale.membership], confidence: scale.confidence}

    columns: dict[str, Any] = dict(scales.memberships)
    if best := scales.best:
        columns |= {"best_scale": scales.best_index, "best_community": best.membership}
        columns |= described(best, "best_name", "best_confidence")
    for index, scale in enumerate(scales):
        columns |= described(scale, f"name_at_{index}", f"confidence_at_{index}")
    return membership_table(scales.source, columns)


def trait_table(naming: Naming) -> pd.DataFrame:
    rows = [(community, *trait) for community, own in naming.traits.items() for trait in own]
    return pd.DataFrame(rows, columns=["community", *Trait._fields])


def attribute_table(source: Source) -> pd.DataFrame:
    return membership_table(source, {name: one.listed() for name, one in source.attributes.items()})


def likeness_table(source: Source, memberships: Mapping[str, Labels]) -> pd.DataFrame:
    found = {one.attribute: likenesses(one, memberships.values()) for one in groupings(source)}
    index = pd.Index(list(found), name="attribute")
    table = pd.DataFrame([values for _, values in found.values()], index, list(memberships), float)
    table.insert(0, "closest_scale", pd.Series([closest for closest, _ in found.values()], index, "Int64"))
    return table
