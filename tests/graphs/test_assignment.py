import networkx as nx
import pandas as pd
import pytest
from oracles import BARBELL

import nx_multiscale as nxm


def test_a_pandas_series_is_matched_by_its_index():
    labels = pd.Series(list("aabbab"), index=[0, 1, 3, 4, 2, 5])
    assert nxm.partition_score(BARBELL, labels) == pytest.approx(5 / 14)


@pytest.mark.parametrize(
    ("partition", "problem"),
    [
        ([{0, 1, 2}], "3 is in no"),
        ([{0, 1, 2, 3}, {3, 4, 5}], "more than one"),
        ([{*range(7)}], "6 is not a node"),
        ([0, 1], "2 labels"),
    ],
)
def test_what_is_no_partition_is_refused(partition, problem):
    with pytest.raises(nx.community.quality.NotAPartition, match=problem):
        nxm.stability(BARBELL, partition)
