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
from .workers import Workers


def search_for(quality: Quality, optimizer: OptimizerName, lowest: float = 0.0) -> Search:
    """The way to optimise this quality at resolutions from `lowest` up. An optimiser that cannot is refused."""
    chosen = choose_optimizer(optimizer, quality.form(lowest), quality.network.n_nodes)
    return FlowSearch(quality, chosen) if isinstance(quality, MarkovStability) else Search(quality, chosen)


def scan_with(workers: Workers[Search], seed: int, bounds: tuple[float, float] | None, per_decade: int) -> Scan:
    """The scan that suits the size of the graph."""
    kind = ChainScan if workers.context.quality.network.n_links > effort.LARGE else Scan
    return kind(workers, seed, bounds, per_decade)
