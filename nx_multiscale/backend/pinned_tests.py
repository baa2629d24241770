"""The tests of networkx that the backend is expected to fail."""

from collections.abc import Iterable
from typing import Any

_SEED = "pins the partition that one seed gives in networkx's own code"
_SEEDED_LEVELS = "pins the levels that one seed gives in networkx's own code"
_TIES = "pins networkx's order of ties"

PINNED_TESTS = {
    "test_leiden.py::test_comms_change_after_aggregation": _SEEDED_LEVELS,
    "test_leiden.py::test_cpm_node_weights_on_G": _SEED,
    "test_leiden.py::test_expected_stable_across_code_changes_cpm": _SEED,
    "test_leiden.py::test_undirected_selfloops[cpm]": "pins that seeds 1 and 2 give different partitions",
    "test_louvain.py::test_directed_partition": "pins the order in which one seed lists the communities",
    "test_louvain.py::test_karate_club_partition": _SEED,
    "test_louvain.py::test_none_weight_param": _SEED,
    "test_louvain.py::test_petersen": _SEED,
    "test_louvain.py::test_undirected_selfloops": _SEED,
    "test_modularity_max.py::test_cutoff_parameter": _TIES,
    "test_modularity_max.py::test_greedy_modularity_communities_relabeled": _TIES,
}


def expect_failures(items: Iterable[Any]) -> None:
    """Mark them, when networkx's suite runs with NETWORKX_TEST_BACKEND=multiscale."""
    import pytest

    for item in items:
        if reason := PINNED_TESTS.get(f"{item.path.name}::{item.name}"):
            item.add_marker(pytest.mark.xfail(reason=reason, raises=(AssertionError, IndexError)))
