"""The partition with the number of communities that the caller asks for."""

from dataclasses import replace

from ..graphs.source import Source
from ..plumbing.messages import Keyword, Message
from ..results.partition import Partition
from ..results.scales import Scales
from ..scan.counting import with_count
from ..scan.schedule import Scan


def check_count(source: Source, wanted: int | None) -> None:
    """Refuse at once a count that no scan could reach."""
    if wanted is None:
        return
    n_nodes = source.network.n_nodes
    if wanted > n_nodes:
        raise ValueError(Message(Keyword("n_communities", wanted), f" is more than the graph's {n_nodes} nodes."))
    if wanted < n_nodes and not source.core.nodes.any():
        only = Keyword("n_communities", n_nodes)
        raise ValueError(Message("No edge joins two nodes, so the only count is ", only, "."))


def with_requested(scales: Scales, wanted: int, scan: Scan) -> Scales:
    """A scale or a continuum's cut of that count if there is one; else the scan goes on until it has found one."""
    source, options = scales.source, scales.options
    by_count = {scale.n_counted: scale for scale in (*scales, *filter(None, [scales.cut]))}
    if scale := by_count.get(wanted):
        membership, resolution, interval = scale.membership, scale.resolution, scale.interval
    else:
        labels, resolution, interval = with_count(scan, wanted, scales.n_small_components, by_count)
        membership = source.core.expanded(labels)
    return replace(scales, requested=Partition(source, options, membership, resolution, interval))
