"""Leiden's refinement step (Traag, Waltman and van Eck 2019).

Numba compiles it for our own optimiser. The backend runs it as it is, on lists, which on most graphs is quicker than
loading Numba.

So it calls nothing, and does only what lists and one-dimensional arrays both can.
"""

import math
from typing import Any

from numpy.typing import NDArray


def refine[Vector: (list[Any], NDArray[Any])](
    rows: tuple[Vector, Vector, Vector], vectors: Vector, prices: Vector, community: Vector, order: Vector
) -> Vector:
    """Split each community into connected parts: in turn, each node still alone joins the part that gains most.

    `rows` are the starts, neighbours and weights of a symmetric sparse matrix without a diagonal. `vectors` and
    `prices` hold as many numbers for each node, one node after another: to join a part costs a node the dot product
    of its prices with the sum of the part's vectors. A part is named after one of its nodes.
    """
    starts, neighbours, weights = rows
    size, n_terms = len(order), len(vectors) // len(order)
    part, totals, touched = order.copy(), vectors.copy(), order.copy()
    for node in order:
        part[node] = node
    alone, ties = [True] * size, [math.inf] * size  # inf for no tie, as signed weights can add up to 0
    for node in order:
        if not alone[node]:
            continue
        n_touched = 0
        for entry in range(starts[node], starts[node + 1]):  # written to compile without a branch
            group = touched[n_touched] = part[neighbours[entry]]
            is_new = ties[group] == math.inf
            ties[group] = weights[entry] if is_new else ties[group] + weights[entry]
            n_touched += is_new
        best, best_gain = node, 0.0
        for place in range(n_touched):
            group, cost = touched[place], 0.0
            for term in range(n_terms):
                cost += prices[node * n_terms + term] * totals[group * n_terms + term]
            gain, ties[group] = ties[group] - cost, math.inf
            if (gain > best_gain) & (community[group] == community[node]):
                best, best_gain = group, gain
        if best != node:
            part[node], alone[best] = best, False
            for term in range(n_terms):
                totals[best * n_terms + term] += vectors[node * n_terms + term]
    return part
