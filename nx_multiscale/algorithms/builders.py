"""Graphs of points and of series."""

from typing import Any

import networkx as nx

from ..building.data import as_data
from ..building.neighbors import as_points, neighbor_edges
from ..graphs.adapters.networkx import NOTE
from ..graphs.edges import as_networkx
from .options import whole


def neighbor_graph(X: Any, *, n_neighbors: int | None = None, metric: str = "euclidean") -> nx.Graph:
    """Link each row of a table to the rows that are nearest to it.

    An edge weighs exp(−1.5 d²/(r r')), where d is its length and r and r' are how far its ends' neighbours reach [1]_,
    so dense and sparse clusters count alike. The search is exact up to about 60,000 points in 50 dimensions, and
    approximate beyond. It needs the extra ``points``.

    Parameters
    ----------
    X : array, sparse matrix or DataFrame
        A row for each point. Columns in different units should be scaled first.
    n_neighbors : int, optional
        How many of its nearest others each point is linked to: by default 14, or fewer among under 98 points. Two
        points are also linked if each is among the other's nearest 5/3 times as many. Equal rows count as one.
    metric : str, default "euclidean"
        Any of scikit-learn's that needs no parameters, such as ``"cosine"``, ``"correlation"`` or ``"manhattan"``.
        With ``"precomputed"``, `X` is a square matrix of distances, which if sparse holds only the near ones.

    Returns
    -------
    networkx.Graph
        Its nodes are a DataFrame's index, or else the row numbers.

    Raises
    ------
    ValueError
        If a value is NaN or infinite; the message names its row.

    See Also
    --------
    MultiscaleClustering : From points to labels in one step, which is quicker for large data.

    References
    ----------
    .. [1] L. Zelnik-Manor and P. Perona, "Self-tuning spectral clustering", NIPS (2004).

    Examples
    --------
    >>> import numpy as np, nx_multiscale as nxm
    >>> points = 5 * np.eye(3)[np.arange(300) % 3] + np.random.default_rng(0).normal(size=(300, 3))
    >>> len(nxm.multiscale_partitions(nxm.neighbor_graph(points), seed=0).best)
    3
    """
    number = None if n_neighbors is None else whole("n_neighbors", n_neighbors)
    return as_networkx(neighbor_edges(as_points(X, metric), number, metric), "weight")


def correlation_graph(X: Any) -> nx.Graph:
    """Link the columns of a table that move together more than all do, and more than chance gives.

    Correlations are of ranks, so outliers do no harm. A mode that all series share, such as the market, is removed
    [1]_. If what is left is no stronger than in independent series, the graph has no edges. Series that wander, as
    prices do, are compared by their changes.

    Parameters
    ----------
    X : array or DataFrame
        A column for each series, and a row for each observation, in order of time if there is one. NaN is a missing
        value.

    Returns
    -------
    networkx.Graph
        Its nodes are a DataFrame's columns, or else the column numbers, and its weights are positive correlations.
        ``G.graph["multiscale_note"]`` says what was done to the data, and a printed result repeats it.

    Raises
    ------
    ValueError
        If there are under 8 observations, or `X` is itself a matrix of correlations.

    See Also
    --------
    neighbor_graph : The graph of a table's rows.

    References
    ----------
    .. [1] M. MacMahon and D. Garlaschelli, "Community detection for correlation matrices", Phys. Rev. X 5 (2015).

    Examples
    --------
    >>> import numpy as np, nx_multiscale as nxm
    >>> draw = np.random.default_rng(0).normal
    >>> market, sectors, own = draw(size=(300, 1)), draw(size=(300, 4)), draw(size=(300, 60))
    >>> returns = 2 * market + np.repeat(sectors, 15, axis=1) + own
    >>> [len(sector) for sector in nxm.multiscale_partitions(nxm.correlation_graph(returns), seed=0).best]
    [15, 15, 15, 15]
    """
    from ..building.correlations import correlation_edges  # scipy.stats is slow to import

    edges, notes = correlation_edges(as_data(X))
    graph = as_networkx(edges, "weight")
    graph.graph[NOTE] = " ".join(notes)
    return graph
