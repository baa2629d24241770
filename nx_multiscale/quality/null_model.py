"""Modularity against a null model of the caller's own."""

import math
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..graphs.assignment import naming_in
from ..graphs.labels import Floats
from ..graphs.network import Network
from ..graphs.source import Source
from ..plumbing.messages import counted, invalid
from .base import Baseline, LinearQuality
from .objective import NullTerm
from .spec import QualitySpec

type NodeValues = Mapping[Any, float] | Sequence[float] | NDArray[Any]  # by node, or in node order


class _GivenTerm(NamedTuple):
    outward: NodeValues
    inward: NodeValues | None
    coefficient: float | None


class NullModel(QualitySpec, saved_as="null_model"):
    """A null model to pass as `quality`: the weight ``coefficient * outward[i] * inward[j]`` from i to j.

    Add null models with ``+`` for a sum of such terms.

    Parameters
    ----------
    outward : mapping or sequence
        A number of 0 or more for each node, by node or in node order.
    inward : mapping or sequence, optional
        By default the same as `outward`.
    coefficient : float, optional
        By default, whatever makes the term add up to the sum of the adjacency matrix.

    Raises
    ------
    ValueError
        If `coefficient` is not above 0. A missing or negative value is refused when the model meets a graph.

    See Also
    --------
    partition_score : The score of a partition against this model.
    Stability : The other quality that has parameters.

    Examples
    --------
    Expect weight in proportion to degree, whatever the strengths are:

    >>> import networkx as nx, nx_multiscale as nxm
    >>> G = nx.barbell_graph(4, 0)
    >>> [sorted(c) for c in nxm.stability_communities(G, quality=nxm.NullModel(dict(G.degree)), seed=0)]
    [[0, 1, 2, 3], [4, 5, 6, 7]]
    """

    def __init__(
        self, outward: NodeValues, inward: NodeValues | None = None, *, coefficient: float | None = None
    ) -> None:
        if coefficient is not None and not (isinstance(coefficient, Real) and 0 < coefficient < math.inf):
            raise invalid("coefficient", "a finite number above 0", coefficient)
        self._terms = [_GivenTerm(outward, inward, coefficient)]

    def __add__(self, other: NullModel) -> NullModel:
        if not isinstance(other, NullModel):
            return NotImplemented
        total = NullModel(())
        total._terms = self._terms + other._terms
        return total

    def __repr__(self) -> str:
        return f"<NullModel of {counted(len(self._terms), 'term')}>"

    def _on(self, source: Source) -> OwnNull:
        nulls = []
        for outward, given_inward, coefficient in self._saved(source):
            inward = outward if given_inward is None else given_inward
            normalising = source.network.total / (outward.sum() * inward.sum() or 1)
            nulls.append(NullTerm(normalising if coefficient is None else coefficient / source.unit, outward, inward))
        return OwnNull(source.network, tuple(nulls))

    def _saved(self, source: Source) -> list[tuple[Floats, Floats | None, float | None]]:
        """The terms with their values checked, as arrays in node order."""
        return [
            (_values(outward, source), None if inward is None else _values(inward, source), coefficient)
            for outward, inward, coefficient in self._terms
        ]

    @classmethod
    def _restored(cls, saved: Any) -> NullModel:
        first, *others = (cls(outward, inward, coefficient=coefficient) for outward, inward, coefficient in saved)
        return sum(others, first)


def _values(given: NodeValues, source: Source) -> Floats:
    if hasattr(given, "keys"):  # a pandas Series is no Mapping
        by_node = cast(Mapping[Any, float], given)
        nodes = naming_in(by_node, source, as_in_tables=not isinstance(given, Mapping))
        if missing := [node for node in nodes if node not in by_node]:
            raise ValueError(f"The null model has no value for node {missing[0]!r}.")
        given = [by_node[node] for node in nodes]
    values = np.ma.array(given, dtype=float, copy=True).filled(np.nan)
    if values.shape != (len(source.nodes),):
        raise ValueError(f"The null model needs one value for each of {len(source.nodes)} nodes, not {values.shape}.")
    if len(wrong := np.flatnonzero(~np.isfinite(values) | (values < 0))):
        node, value = source.nodes[wrong[0]], values[wrong[0]]
        raise ValueError(f"The null model's value for node {node!r} is {value}; it must be finite and 0 or more.")
    return values


class OwnNull(LinearQuality):
    def __init__(self, network: Network, nulls: tuple[NullTerm, ...]) -> None:
        self._nulls = nulls
        super().__init__(network)

    def baselines(self, links: Network) -> list[Baseline]:
        return [Baseline(links, tuple(null.restricted(self.places) for null in self._nulls))]
