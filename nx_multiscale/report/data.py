"""The nodes and communities, as the page's script looks them up."""

import math
from typing import Any

import numpy as np

from ..layout.colours import as_hex
from ..layout.flows import colours_among
from ..layout.shown import counted_title, tag
from ..results.partition import Partition
from ..results.scale import Scale
from ..results.scales import Scales
from ..results.summary import grade, number


def explorer_data(scales: Scales, partitions: list[Partition]) -> dict[str, Any]:
    source = scales.source
    ids = list(map(str, source.names))
    return {
        "nodes": source.captions,
        "ids": ids if ids != source.captions else None,
        "attributes": [[name, one.texts, one.codes.tolist()] for name, one in source.attributes.items()],
        "partitions": [_partition(partition, scales) for partition in partitions],
    }


def _partition(partition: Partition, scales: Scales) -> dict[str, Any]:
    naming, communities = partition._naming, range(len(partition))
    return {
        "title": counted_title(partition),
        "tags": [tag(partition, community) for community in communities],
        "names": partition.names,
        "colours": as_hex(colours_among(partition, scales)),
        "members": [own.tolist() for own in naming.members],
        "traits": {community: naming.all_traits(community) for community in naming.traits},
        "grades": _grades(partition) if isinstance(partition, Scale) else None,
        "confidence": np.rint(100 * partition.confidence).astype(int).tolist()
        if isinstance(partition, Scale)
        else None,
    }


def _grades(scale: Scale) -> list[str]:
    measures = scale.community_robust, scale.community_confidence, scale.community_persistence
    return [
        f"{grade(is_robust)}, confidence {confidence:.2f}"
        + ("" if math.isnan(persistence) else f", persistence {number(persistence)}")
        for is_robust, confidence, persistence in zip(*measures, strict=True)
    ]
