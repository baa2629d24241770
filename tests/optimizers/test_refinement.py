import numpy as np
import pytest
from scipy import sparse

from nx_multiscale.optimizers import _kernels
from nx_multiscale.optimizers._refinement import refine

# The path 0 - 1 - 2 - 3, whose middle link is the heaviest.
PATH = sparse.csr_array(np.diag([1.0, 3, 1], 1) + np.diag([1.0, 3, 1], -1))


def on_lists(rows, *arrays):
    return refine(tuple(row.tolist() for row in rows), *(array.tolist() for array in arrays))


@pytest.mark.parametrize("run", [on_lists, _kernels.refine])
@pytest.mark.parametrize(
    ("price", "community", "parts"),
    [(0.1, [0, 0, 0, 0], [2, 2, 2, 2]), (0.6, [0, 0, 0, 0], [0, 2, 2, 3]), (0.6, [0, 0, 1, 1], [0, 0, 3, 3])],
)
def test_a_lone_node_joins_the_part_of_its_community_that_gains_most(run, price, community, parts):
    rows, order = (PATH.indptr, PATH.indices, PATH.data), np.array([1, 2, 0, 3])
    assert list(run(rows, np.ones(4), np.full(4, price), np.array(community), order)) == parts
