from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nx_multiscale.graphs.labels import canonical, common_cells, plurality


def by_first_appearance(keys):
    numbers = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.integers(0, 5) | st.integers(0, 10**12)))
def test_canonical_labels_go_by_first_appearance(keys):
    assert canonical(np.array(keys, dtype=int)).tolist() == by_first_appearance(keys)


@pytest.mark.parametrize("n_partitions", [1, 3, 30])  # thirty overflow any one key
def test_common_cells_hold_the_nodes_that_no_partition_parts(n_partitions):
    partitions = [canonical(row.repeat(2)) for row in np.random.default_rng(0).integers(40, size=(n_partitions, 100))]
    assert common_cells(partitions).tolist() == by_first_appearance(zip(*partitions, strict=True))


def test_the_plurality_is_the_first_of_the_most_common():
    labels, other = map(canonical, np.random.default_rng(0).integers(9, size=(2, 60)))
    votes = [Counter(sorted(other[labels == community])) for community in range(labels.max() + 1)]
    assert plurality(labels, other).tolist() == [own.most_common(1)[0][0] for own in votes]
