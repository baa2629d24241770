"""The one partition that stands for a result."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..graphs.labels import largest_first
from ..plumbing.messages import warn_caller
from . import summary
from .partition import Partition

if TYPE_CHECKING:
    from .scales import Scales


class NoScalesWarning(UserWarning):
    """One partition was asked for but there is no scale, so it is a cut of a continuum, or else the components.

    Examples
    --------
    >>> import warnings, networkx as nx, nx_multiscale as nxm
    >>> with warnings.catch_warnings(action="ignore", category=nxm.NoScalesWarning):
    ...     len(nxm.multiscale_communities(nx.complete_graph(10), seed=0))
    1
    """


def answer(scales: Scales) -> Partition:
    """The requested partition or the best scale; failing both, a stand-in with a warning."""
    if found := scales.requested or scales.best:
        return found
    instead = (
        "its most persistent cut, whose borders are largely arbitrary"
        if scales.cut
        else "the connected components; pass n_communities to get a partition all the same"
    )
    warn_caller(f"No scales in this graph: {summary.why_empty(scales)}. Returning {instead}.", NoScalesWarning)
    return stand_in(scales)


def stand_in(scales: Scales) -> Partition:
    """For a result without a scale: the cut of a continuum, or else the components."""
    source = scales.source
    return scales.cut or Partition(source, scales.options, largest_first(source.network.components), 1.0, None)
