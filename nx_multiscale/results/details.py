"""A result in the plain values that a container such as AnnData can store."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from _nx_multiscale import __version__

from ..graphs.adapter import Details
from .answer import answer
from .scale import Scale

if TYPE_CHECKING:
    from .scales import Scales

_MEASURES = "n_communities", "resolution", "persistence", "standing", "agreement", "evidence", "robust"


def details(scales: Scales) -> Details:
    """Only a scale has a confidence; that of another partition is NaN."""
    partition = answer(scales)
    same = next((scale for scale in scales if np.array_equal(scale.membership, partition.membership)), None)
    options = {name: value for name, value in vars(scales.options).items() if value is not None}
    record = {
        "version": __version__,
        "params": {
            name: one if isinstance(one, int) and abs(one) < 2**63 else str(one) for name, one in options.items()
        },
        "outcome": scales.outcome,
        "scales": {name: np.array([getattr(scale, name) for scale in scales]) for name in _MEASURES},
        "summary": str(scales),
    } | ({} if scales.best_index is None else {"best": scales.best_index})
    confidence = same.confidence if isinstance(same, Scale) else np.full(len(partition.membership), np.nan)
    return Details(partition.membership, confidence, record)
