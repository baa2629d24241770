"""The qualities that callers can ask for: each module of `kinds/` by its name, or a `QualitySpec`."""

from _nx_multiscale.choices import QUALITY_MODULES, QualityName

from ..graphs.source import Source
from ..plumbing.messages import invalid
from ..plumbing.tables import load_table
from .base import Quality
from .spec import QualitySpec

type QualityLike = QualityName | QualitySpec

QUALITIES: dict[str, type[Quality]] = load_table(QUALITY_MODULES, "QUALITY", Quality)


def takes_negative_weights(choice: QualityLike) -> bool:
    return _known(choice).signed


def quality_on(source: Source, choice: QualityLike) -> Quality:
    known = _known(choice)
    return known._on(source) if isinstance(known, QualitySpec) else known(source.network)


def modularity_resolution(choice: QualityLike, resolution: float) -> float:
    """The resolution at which igraph is to score a partition that was found under this quality."""
    return resolution if choice == "modularity" else 1.0


def _known(choice: QualityLike) -> type[Quality] | QualitySpec:
    if isinstance(choice, QualitySpec):
        return choice
    if not isinstance(choice, str) or choice not in QUALITIES:
        raise invalid("quality", f"one of {list(QUALITIES)}, or an object such as a Stability or a NullModel", choice)
    return QUALITIES[choice]
