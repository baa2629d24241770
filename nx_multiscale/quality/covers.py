"""Modularity of covers, in which a node may belong to several communities.

A cover is a sparse matrix of belonging coefficients, nodes by communities, whose rows sum to 1.
"""

from scipy import sparse
from scipy.special import expit

from ..graphs.network import Network


def shen_modularity(network: Network, belonging: sparse.csr_array, resolution: float) -> float:
    """Shen et al. 2009: modularity with each pair weighted by the product of its coefficients."""
    if not network.total:
        return 0.0
    shares = (network.strength / network.total) @ belonging
    return _inner_total(network, belonging) / network.total - resolution * float(shares @ shares)


def nicosia_modularity(network: Network, belonging: sparse.csr_array, resolution: float, steepness: float) -> float:
    """Nicosia et al. 2009, in which a link belongs to a community by the product of two logistic curves."""
    if not network.total:
        return 0.0
    # The curve is not quite 0 outside a community. Keeping that floor apart keeps the rest sparse.
    floor = expit(-steepness)
    excess = belonging.copy()
    excess.data = expit(steepness * (2 * belonging.data - 1)) - floor
    outward = (network.out_strength / network.total) @ excess
    inward = (network.in_strength / network.total) @ excess
    observed = _inner_total(network, excess) / network.total + (floor * (outward + inward + floor)).sum()
    mean = excess.sum(axis=0) / network.n_nodes + floor
    expected = (mean**2 * (outward + floor) * (inward + floor)).sum()
    return float(observed - resolution * expected)


def _inner_total(network: Network, belonging: sparse.csr_array) -> float:
    """The sum of A_ij b_ic b_jc over all pairs and communities."""
    return network.ends * float((network.listed @ belonging).multiply(belonging).sum())
