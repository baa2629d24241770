"""Scores for communities that overlap."""

from collections.abc import Hashable, Iterable, Mapping
from itertools import chain

import networkx as nx
import numpy as np
from scipy import sparse

from ..graphs.ingest import ingest
from ..graphs.source import Source
from ..graphs.types import GraphLike, Weight
from ..quality.covers import nicosia_modularity, shen_modularity
from .options import positive

Cover = Iterable[Iterable[Hashable]]
Belonging = Iterable[Mapping[Hashable, float] | Iterable[Hashable]]

_SUM_TOLERANCE = 1e-6  # allows for coefficients in single precision


class NotACover(nx.NetworkXError, ValueError):
    """The communities do not share out every node of the graph."""

    def __str__(self) -> str:
        return f"The communities are not a valid cover of the nodes of G: {self.args[0]}."


def overlapping_modularity(
    G: GraphLike, communities: Cover, *, weight: Weight = "weight", resolution: float = 1
) -> float:
    r"""The modularity of overlapping communities in an undirected graph, after Shen et al. [1]_.

    .. math:: EQ = \frac{1}{2m} \sum_c \sum_{i, j \in c} \frac{1}{O_i O_j}
              \left(A_{ij} - \gamma \frac{k_i k_j}{2m}\right)

    Node i is in :math:`O_i` communities, so on a partition this is modularity. A loop counts twice.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    communities : iterable of sets of nodes, or igraph.VertexCover
        Every node must be in at least one.
    weight : str or None, default "weight"
        The edge attribute that holds the weights; for igraph, also a sequence.
    resolution : float, default 1
        γ. Higher values favour smaller communities.

    Returns
    -------
    float
        0 for a graph without edges.

    Raises
    ------
    NetworkXNotImplemented
        If `G` is directed; use `directed_overlapping_modularity`.
    NetworkXError
        If `communities` leaves out a node, or holds one that is not in `G`.

    See Also
    --------
    Scale.cover : Overlapping communities from a scan.
    directed_overlapping_modularity : For directed graphs and unequal memberships.

    References
    ----------
    .. [1] H. Shen, X. Cheng, K. Cai and M.-B. Hu, "Detect overlapping and hierarchical community
       structure in networks", Physica A 388, 1706 (2009).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> round(nxm.overlapping_modularity(nx.windmill_graph(2, 3), [{0, 1, 2}, {0, 3, 4}]), 4)
    0.1667
    """
    return score_cover(ingest(G, weight), communities, positive("resolution", resolution, or_zero=True))


def score_cover(source: Source, communities: Cover, resolution: float) -> float:
    """`overlapping_modularity` on a graph that has been read."""
    if source.network.directed:
        raise nx.NetworkXNotImplemented("not implemented for directed type; use directed_overlapping_modularity")
    return shen_modularity(source.network, _equal_shares(source, _listed(communities)), resolution)


def directed_overlapping_modularity(
    G: GraphLike, belonging: Belonging, *, weight: Weight = "weight", resolution: float = 1, steepness: float = 30
) -> float:
    r"""The modularity of overlapping communities with belonging coefficients, after Nicosia et al. [1]_.

    .. math:: Q_{ov} = \frac{1}{m} \sum_c \sum_{i, j} \left(F_{ijc} A_{ij}
              - \gamma \frac{\beta^{out}_{ic} k^{out}_i \, \beta^{in}_{jc} k^{in}_j}{m}\right)

    A link belongs to community c by :math:`F_{ijc} = s(\alpha_{ic}) s(\alpha_{jc})`, where α is a node's
    coefficient and :math:`s(x) = 1 / (1 + e^{p - 2px})`. The β are the means of F over all targets j and over
    all sources i. They shrink the null model, so even on a partition the score is above directed modularity.
    An undirected edge counts as a link each way. No matrix of all pairs is formed.

    Parameters
    ----------
    G : networkx graph, igraph.Graph or adjacency matrix
        The network.
    belonging : iterable of {node: coefficient} mappings, or of sets of nodes
        One for each community. A node's coefficients must sum to 1; sets share a node equally.
    weight : str or None, default "weight"
        The edge attribute that holds the weights; for igraph, also a sequence.
    resolution : float, default 1
        γ, which is 1 in the paper. Higher values favour smaller communities.
    steepness : float, default 30
        p. At 30 a node counts almost fully where its coefficient is above 1/2, and hardly at all below;
        lower it to give minor memberships more say.

    Returns
    -------
    float
        0 for a graph without edges.

    Raises
    ------
    NetworkXError
        If a node's coefficients are negative or do not sum to 1, or the node is not in `G`.

    See Also
    --------
    overlapping_modularity : The score that equals modularity on a partition.

    References
    ----------
    .. [1] V. Nicosia, G. Mangioni, V. Carchiolo and M. Malgeri, "Extending the definition of modularity to
       directed graphs with overlapping communities", J. Stat. Mech. P03024 (2009).

    Examples
    --------
    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.DiGraph([(0, 1), (1, 2), (2, 0), (0, 3), (3, 4), (4, 0)])
    >>> round(nxm.directed_overlapping_modularity(G, [{0: 0.5, 1: 1, 2: 1}, {0: 0.5, 3: 1, 4: 1}]), 4)
    0.5417
    """
    resolution = positive("resolution", resolution, or_zero=True)
    steepness = positive("steepness", steepness)
    source = ingest(G, weight)
    communities = _listed(belonging)
    mappings = [community for community in communities if isinstance(community, Mapping)]
    if mappings and len(mappings) < len(communities):
        raise TypeError("belonging must hold only {node: coefficient} mappings or only sets, not a mixture.")
    shares = _given_shares(source, mappings) if mappings else _equal_shares(source, communities)
    return nicosia_modularity(source.network, shares, resolution, steepness)


def _listed(cover: Cover) -> list[Iterable[Hashable]]:
    communities = list(cover)
    for community in communities:
        if not isinstance(community, Iterable):
            raise TypeError(f"Each community must be a collection of nodes, not {community!r}.")
    return communities


def _memberships(source: Source, communities: Cover) -> sparse.csc_array:
    """A 1 for each node of each community, stored in the order given."""
    try:
        columns = [list(map(source.numbers.__getitem__, community)) for community in communities]
    except KeyError as error:
        raise NotACover(f"{error.args[0]!r} is not a node") from None
    starts = np.cumsum([0, *map(len, columns)])
    nodes = np.fromiter(chain.from_iterable(columns), np.intp, starts[-1])
    return sparse.csc_array((np.ones(len(nodes)), nodes, starts), shape=(len(source.nodes), len(columns)))


def _equal_shares(source: Source, communities: Cover) -> sparse.csr_array:
    shares = _memberships(source, map(dict.fromkeys, communities)).tocsr()
    counts = np.diff(shares.indptr)
    if not counts.all():
        raise NotACover(f"node {source.nodes[int(counts.argmin())]!r} is in no community")
    shares.data /= np.repeat(counts, counts)
    return shares


def _given_shares(source: Source, communities: list[Mapping[Hashable, float]]) -> sparse.csr_array:
    shares = _memberships(source, communities)
    shares.data[:] = [coefficient for community in communities for coefficient in community.values()]
    if not (valid := shares.data >= 0).all():
        node = source.nodes[shares.indices[valid.argmin()]]
        raise NotACover(f"node {node!r} has the coefficient {shares.data[valid.argmin()]}")
    totals = shares.sum(axis=1)
    if not (valid := np.abs(totals - 1) <= _SUM_TOLERANCE).all():
        node = source.nodes[valid.argmin()]
        raise NotACover(f"the coefficients of node {node!r} sum to {totals[valid.argmin()]:.7g}, not 1")
    return shares.tocsr()
