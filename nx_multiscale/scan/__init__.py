"""Where to optimise, and the pool of partitions that this finds. The only room that starts workers."""

from ..optimizers import OPTIMIZERS
from ..quality.base import Quality
from ..quality.kinds.stability import MarkovStability
from .flow_search import FlowSearch
from .search import Search


def search_for(quality: Quality, optimizer: str) -> Search:
    """The way to optimise this quality with a key of `OPTIMIZERS`."""
    if isinstance(quality, MarkovStability):
        return FlowSearch(quality, OPTIMIZERS[optimizer])
    return Search(quality, OPTIMIZERS[optimizer])
