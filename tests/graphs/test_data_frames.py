import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nx_multiscale as nxm

GRAPH = nx.les_miserables_graph()
FRAME = nx.to_pandas_adjacency(GRAPH)


def test_columns_are_matched_to_rows_by_name(novel):
    frame = FRAME.sample(frac=1, axis=1, random_state=0)
    assert nxm.multiscale_partitions(frame, seed=0) == novel[1]
    assert nxm.partition_score(frame, novel[1].best) == pytest.approx(nx.community.modularity(GRAPH, novel[1].best))


def test_as_read_from_a_csv_with_numbered_nodes_and_no_diagonal():
    frame = nx.to_pandas_adjacency(nx.barbell_graph(3, 0)).rename(columns=str).mask(np.eye(6, dtype=bool))
    assert nxm.stability_communities(frame, seed=0) == [{0, 1, 2}, {3, 4, 5}]


def test_a_new_graph_is_a_frame_too():
    expected = nx.to_pandas_adjacency(nxm.add_self_loops(GRAPH, 2))
    pd.testing.assert_frame_equal(nxm.add_self_loops(FRAME.iloc[:, ::-1], 2), expected)


@pytest.mark.parametrize(
    ("frame", "message"),
    [
        (FRAME.iloc[:, :5], "neighbor_graph"),
        (FRAME.rename(columns={"Myriel": "Bishop"}), "no column is called 'Myriel'"),
        (FRAME.rename(index={"Myriel": "Valjean"}), "Several rows are called 'Valjean'"),
        (FRAME.assign(Myriel=np.nan), "'Myriel'.*finite"),
    ],
)
def test_bad_frames_are_named(frame, message):
    with pytest.raises(ValueError, match=message):
        nxm.multiscale_partitions(frame)
