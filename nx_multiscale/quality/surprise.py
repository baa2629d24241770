"""Surprise: how unlikely it is that so many links fall inside the communities."""

import numpy as np
from scipy.special import logsumexp, rel_entr

from ..graphs.labels import Labels
from ..graphs.network import Network


def _pairs(links: Network, labels: Labels) -> tuple[int, int]:
    """The pairs of nodes inside communities, and all pairs; ordered pairs if directed."""
    sizes = np.bincount(labels)
    return int(sizes @ (sizes - 1)) // links.ends, links.n_nodes * (links.n_nodes - 1) // links.ends


def asymptotic(links: Network, labels: Labels) -> float:
    """m D(q ‖ ⟨q⟩), for the shares q of weight and ⟨q⟩ of pairs inside (Traag, Aldecoa and Delvenne 2015)."""
    if not links.n_links:
        return 0.0
    inner_pairs, pairs = _pairs(links, labels)
    inside = links.inside(labels)
    observed = np.array([links.weights[inside].sum(), links.weights[~inside].sum()])
    return float(rel_entr(observed, observed.sum() * np.array([inner_pairs, pairs - inner_pairs]) / pairs).sum())


def exact(links: Network, labels: Labels) -> float:
    """Minus the log of the hypergeometric chance of at least so many inner links (Aldecoa and Marín 2011)."""
    from scipy.stats import hypergeom  # slow to import

    if not links.n_links:
        return 0.0
    inner_pairs, pairs = _pairs(links, labels)
    at_least = np.arange(links.inside(labels).sum(), min(links.n_links, inner_pairs) + 1)
    return max(-float(logsumexp(hypergeom.logpmf(at_least, pairs, inner_pairs, links.n_links))), 0.0)
