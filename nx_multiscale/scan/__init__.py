"""Where to optimise, and the pool of partitions that this finds. The only room that starts workers."""

from _nx_multiscale.choices import OptimizerName

from ..optimizers import choose_optimizer
from ..quality.base import Quality
from ..quality.kinds.stability import MarkovStability
from . import effort
from .chains import ChainScan
from .flow_search import FlowSearch
from .schedule import Scan
from .search import Search


def search_for(quality: Quality, optimizer: OptimizerName, lowest: float = 0.0) -> Search:
    """The way to optimise this quality at resolutions from `lowest` up. An optimiser that cannot is refused."""
    chosen = choose_optimizer(optimizer, quality.form(lowest), quality.network.n_nodes)
    return FlowSearch(quality, chosen) if isinstance(quality, MarkovStability) else Search(quality, chosen)


def scan_for(quality: Quality) -> type[Scan]:
    """The kind of scan that suits the size of the graph."""
    return ChainScan if quality.network.n_links > effort.LARGE else Scan
