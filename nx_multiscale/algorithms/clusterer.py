"""The scan as a scikit-learn clusterer."""

from importlib.util import find_spec
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

from _nx_multiscale.choices import OptimizerName

from ..building.data import Data, as_data
from ..building.neighbors import as_points, copies, neighbor_edges
from ..graphs.ingest import ingest
from ..graphs.labels import Labels, count, groups, largest_first, plurality
from ..results.answer import answer
from .multiscale import multiscale_partitions
from .options import Seed, whole

if find_spec("sklearn") is None:
    raise ImportError(
        "MultiscaleClustering needs scikit-learn: pip install scikit-learn (the package's extra 'points')."
    )

from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.metrics import pairwise_distances
from sklearn.utils.validation import validate_data

_SAMPLE = 2000  # points, from which to tell how far apart the components are


class MultiscaleClustering(ClusterMixin, BaseEstimator):
    """Cluster points at the scale that they support best, with no number of clusters to choose.

    This is `multiscale_communities` of the points' `neighbor_graph`. It needs the extra ``points``.

    Parameters
    ----------
    n_clusters : int, optional
        Find exactly this many clusters, in place of the best scale.
    n_neighbors : int, optional
        As for `neighbor_graph`; by default 14.
    metric : str, default "euclidean"
        As for `neighbor_graph`. With ``"precomputed"``, `fit` takes a square matrix of distances.
    optimizer : str, default "auto"
        As for `multiscale_partitions`. ``"numba"`` is the fastest.
    random_state : int, RandomState, Generator or None
        One seed gives one answer, for any `n_jobs`.
    n_jobs : int, optional
        The number of workers of the scan. By default all cores, if the job is long enough to repay starting them.

    Attributes
    ----------
    labels_ : array of int
        Each point's cluster, numbered from the largest. No point is left out as noise. If there is no scale, a
        `NoScalesWarning` says what these are.
    n_clusters_ : int
        The number of clusters.
    scales_ : Scales
        Every scale. Its nodes are a DataFrame's index, or else the row numbers.
    n_features_in_, feature_names_in_
        The number of columns, and their names if they had any.

    See Also
    --------
    neighbor_graph, multiscale_partitions

    Examples
    --------
    >>> from sklearn.datasets import make_moons
    >>> import nx_multiscale as nxm
    >>> points, _ = make_moons(400, noise=0.05, random_state=0)
    >>> nxm.MultiscaleClustering(random_state=0).fit(points).n_clusters_
    2
    """

    def __init__(
        self,
        *,
        n_clusters: int | None = None,
        n_neighbors: int | None = None,
        metric: str = "euclidean",
        optimizer: OptimizerName = "auto",
        random_state: Seed = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.optimizer = optimizer
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: object = None) -> Self:
        """Find the clusters of the points.

        Parameters
        ----------
        X : array, sparse matrix or DataFrame
            A row for each point.
        y : None
            Not used; a `Pipeline` passes it.

        Returns
        -------
        MultiscaleClustering
            Itself.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> nxm.MultiscaleClustering(n_clusters=2).fit([[0], [1], [2], [10], [11], [12]]).labels_.tolist()
        [0, 0, 0, 1, 1, 1]
        """
        is_named = hasattr(X, "iloc") or hasattr(X, "obsm") or np.ma.isMaskedArray(X)
        data = as_points(X, self.metric) if is_named and getattr(X, "ndim", 2) != 1 else None
        # Our own check of the values names the row.
        checked = validate_data(self, X, accept_sparse="csr", ensure_all_finite=False)
        data = data or as_data(checked)
        if len(set(data.rows)) < len(data.rows):  # as after a concat; labels go by position anyway
            data = data._replace(rows=range(len(data.rows)))
        n_neighbors = None if self.n_neighbors is None else whole("n_neighbors", self.n_neighbors)
        wanted = None if self.n_clusters is None else whole("n_clusters", self.n_clusters, maximum=len(data.rows))
        edges = neighbor_edges(data, n_neighbors, self.metric)
        joined, n_communities = None, None
        if wanted:
            source = ingest(edges)
            if wanted <= count(source.network.components):
                joined = _joined(source.network.components, wanted, data, self.metric)
            else:
                n_communities = wanted - source.core.n_small
        self.scales_ = multiscale_partitions(
            edges,
            n_communities=n_communities,
            optimizer=self.optimizer,
            seed=np.random if self.random_state is None else self.random_state,  # type: ignore[arg-type]
            n_jobs=self.n_jobs,
        )
        self.labels_ = answer(self.scales_).membership.copy() if joined is None else joined
        if not wanted and self.metric != "precomputed" and count(copy_of := copies(data.values)) < len(copy_of):
            self.labels_ = largest_first(plurality(copy_of, self.labels_)[copy_of])  # equal rows get one label
        self.n_clusters_ = count(self.labels_)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse, tags.input_tags.pairwise = True, self.metric == "precomputed"
        return tags


def _joined(components: Labels, wanted: int, data: Data, metric: str) -> Labels:
    """The graph cannot tell which of its components belong together, so the nearest on average are joined."""
    n_parts = count(components)
    if wanted == n_parts:
        return largest_first(components)
    if metric == "precomputed" and sparse.issparse(data.values):
        raise ValueError(f"The known distances leave {n_parts} separate groups, so n_clusters must be at least that.")
    samples = [part[:: len(part) * n_parts // _SAMPLE + 1] for part in groups(components)]
    rows, sizes = np.concatenate(samples), np.array(list(map(len, samples)))
    if metric == "precomputed":
        distances = data.values[np.ix_(rows, rows)]
    else:
        distances = pairwise_distances(data.values[rows], metric=metric)
    starts = np.cumsum(sizes) - sizes
    means = np.add.reduceat(np.add.reduceat(distances, starts), starts, axis=1) / np.outer(sizes, sizes)
    tree = linkage(squareform(means, checks=False), "average")
    return largest_first(cut_tree(tree, [wanted]).ravel()[components])
