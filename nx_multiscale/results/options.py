"""The options that a result was found with."""

from dataclasses import dataclass

from _nx_multiscale.choices import OptimizerName

from ..graphs.types import Weight
from ..quality.catalog import QualityLike


@dataclass(frozen=True)
class Options:
    """The checked options of a scan, which `Scales.options` holds. Passing them again repeats the scan.

    Parameters
    ----------
    quality : str, Stability or NullModel
        What was optimised.
    resolution : (float, float) or None
        The range that was asked for, also if it was given as `time`.
    scales_per_decade : int
        How closely the scan ran.
    optimizer : str
        The optimiser that ran; never ``"auto"``.
    significance : int
        The number of rewired graphs behind the p-values.
    weight : str, sequence or None
        Where the weights came from.
    seed : int
        The seed that was given, or else the one that was drawn.
    n_communities : int or None
        The number of communities in `Scales.requested`.

    See Also
    --------
    multiscale_partitions : What each option does.

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.barbell_graph(5, 0)
    >>> scales = nxm.multiscale_partitions(G)
    >>> nxm.multiscale_partitions(G, **vars(scales.options)) == scales
    True
    """

    quality: QualityLike
    resolution: tuple[float, float] | None
    scales_per_decade: int
    optimizer: OptimizerName
    significance: int
    weight: Weight
    seed: int
    n_communities: int | None = None
