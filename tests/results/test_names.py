"""What each community is called, and how attributes come to a result."""

import math
import warnings

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_mutual_info_score

import nx_multiscale as nxm
from nx_multiscale.graphs.labels import canonical
from nx_multiscale.graphs.similarity import adjusted_information

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

SIDES = ["north"] * 5 + ["south"] * 5
NAMED = ["north (100%): 0, 1, 2", "south (100%): 5, 6, 7"]


@pytest.fixture(scope="module")
def barbell():
    return nxm.multiscale_partitions(nx.barbell_graph(5, 0), seed=0)


@pytest.fixture(scope="module")
def cliques():
    """Four communities: the nodes 0 to 19, 20 to 39 and so on."""
    return nxm.multiscale_partitions(nx.ring_of_cliques(4, 20), seed=0)


def test_the_leaders_have_most_weight_within_their_community(novel):
    graph, scales = novel
    for community, name in zip(scales.best, scales.best.table()["name"], strict=True):
        within = dict(graph.subgraph(community).degree(weight="weight"))
        assert [within[leader] for leader in name.split(", ")] == sorted(within.values(), reverse=True)[:3]


def test_a_trait_has_its_shares_and_a_hypergeometric_p_value(cliques):
    colour = ["red" if node < 16 or node in (20, 21, 40) else "blue" for node in range(80)]
    traits = cliques.with_attributes({"colour": colour}).best.traits()
    tail = sum(math.comb(19, k) * math.comb(61, 20 - k) for k in range(16, 20)) / math.comb(80, 20)
    (red,) = traits[traits["value"] == "red"].itertuples(index=False)
    assert red == (0, "colour", "red", 16, 16 / 20, 19 / 80, 16 / 19, pytest.approx(tail * 2 * 4))


def test_a_value_that_most_nodes_have_names_nothing(cliques):
    named = cliques.with_attributes({"kind": ["rare" if node % 10 == 0 else "usual" for node in range(80)]})
    assert named.best.traits().empty
    assert named.best.names == cliques.best.names
    assert named.compare_attributes()["closest_scale"].isna().all()


def test_random_attributes_seldom_have_traits(cliques):
    rng = np.random.default_rng(0)
    named = cliques.with_attributes({f"a{n}": rng.integers(4, size=80) for n in range(100)})
    assert named.best.traits()["attribute"].nunique() <= 12  # at most 5 are expected
    assert named.compare_attributes()["closest_scale"].count() <= 6  # and here about 1


def test_each_scale_is_named_by_the_attribute_that_fits_it(benchmark_scales):
    sizes = {"room": 10, "floor": 40, "wing": 160}
    table = {name: [node // size for node in benchmark_scales.nodes] for name, size in sizes.items()}
    named = benchmark_scales.with_attributes(table, only=table)
    assert named.compare_attributes()["closest_scale"].to_dict() == {"room": 0, "floor": 1, "wing": 2}
    for scale, (attribute, size) in zip(named, sizes.items(), strict=True):
        assert [name.partition(":")[0] for name in scale.names] == [
            f"{attribute} {min(one) // size} (100%)" for one in scale
        ]


def test_words_are_preferred_to_codes(cliques):
    kinds = ["B cell" if node < 18 else "T cell" for node in range(80)]
    named = cliques.with_attributes({"cluster": np.arange(80) // 20, "kind": kinds})
    assert [name.partition(":")[0] for name in named.best.names[:2]] == ["B cell (90%)", "cluster 1 (100%)"]


def test_several_values_gaps_and_measures(cliques):
    table = {"class": [f"{node // 20}{'AB'[node % 2]}" for node in range(80)], "age": np.arange(80) + 0.5}
    named = cliques.with_attributes(table).best
    assert named.names[0].startswith("class 0A (50%) + 0B (50%): ")
    assert named.table()["traits"][0] == "class: 0A (50%), 0B (50%); age: 0.5 to 19.5 (100%)"
    sparse = cliques.with_attributes({"team": [f"Team{node // 20}" if node % 2 else None for node in range(80)]})
    assert sparse.best.names[0].startswith("Team0 (100% of 10 known): ")


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=8, max_size=60), st.sampled_from([1, 90]))
def test_adjusted_mutual_information_agrees_with_scikit_learn(pairs, repeats):
    first, second = (canonical(np.tile(column, repeats)) for column in zip(*pairs, strict=True))
    if first.any() or second.any():
        assert adjusted_information(first, second) == pytest.approx(adjusted_mutual_info_score(first, second), abs=1e-7)


def test_attributes_come_from_the_graph_as_it_was_scanned():
    graph = nx.barbell_graph(5, 0)
    nx.set_node_attributes(graph, dict(enumerate(SIDES)), "side")
    nx.set_node_attributes(graph, {node: np.ones(3) for node in graph}, "embedding")
    for one in graph, ig.Graph.from_networkx(graph):
        scales = nxm.multiscale_partitions(one, seed=0)
        scales.annotate(one)
        assert list(nxm.multiscale_partitions(one, seed=0).attributes) == ["side"]  # and not the earlier result
    graph.nodes[0]["side"] = "west"
    assert scales.best.names == NAMED


def test_labels_stand_for_ids(barbell):
    assert barbell.with_attributes({"Label": list("abcdevwxyz")}).best.names == ["a, b, c", "v, w, x"]
    assert barbell.with_attributes({"label": SIDES}).best.names == NAMED  # a class, as it does not tell them apart


SHUFFLED = [3, 8, 1, 6, 0, 9, 2, 7, 4, 5]
ROWS = pd.DataFrame({"id": SHUFFLED, "side": [SIDES[node] for node in SHUFFLED]})


@pytest.mark.parametrize(
    "table",
    [
        ROWS,
        ROWS.set_index("id"),
        ROWS.set_index("id")["side"],
        ROWS.set_index("id").rename_axis(None),
        ROWS[["side", "id"]],
        ROWS.set_index(["side", "id"]),
        ROWS.rename(columns={"id": "person"}).sort_values("person", ignore_index=True),
        ROWS.astype({"id": str, "side": "category"}),
        ROWS.astype({"id": float}),
        ROWS.sort_values("side"),
        pd.concat([ROWS, ROWS]),
        pd.DataFrame({"side": SIDES}),
        {"side": SIDES},
        {"side": dict(zip(ROWS["id"], ROWS["side"], strict=True))},
    ],
)
def test_a_table_is_matched_by_node(barbell, table):
    assert barbell.with_attributes(table).attributes.to_dict("list") == {"side": SIDES}
    assert barbell.attributes.columns.empty


@pytest.mark.parametrize(
    "table",
    [
        ROWS.assign(partner_id=ROWS["id"][::-1].to_numpy())[["partner_id", "id", "side"]],
        pd.DataFrame({"patient_id": range(100, 110), "side": SIDES}),
        pd.DataFrame({"rank": SHUFFLED, "side": SIDES}).rename_axis("node"),
        {"rank": dict(enumerate(SHUFFLED)), "side": dict(enumerate(SIDES))},
        {"id": SHUFFLED, "side": SIDES},
    ],
)
def test_other_numbers_are_not_taken_for_the_ids(barbell, table):
    assert barbell.with_attributes(table).attributes["side"].tolist() == SIDES


@pytest.mark.parametrize("name", [int, str])
def test_an_igraph_graph_whose_names_are_numbers(name, tmp_path):
    graph = ig.Graph.TupleList((name(u), name(v)) for u, v in reversed(list(nx.barbell_graph(5, 0).edges)))
    scales, sides = nxm.multiscale_partitions(graph, seed=0), [SIDES[int(one)] for one in graph.vs["name"]]
    ROWS.to_csv(path := tmp_path / "nodes.csv")
    graph.vs["side"] = sides
    for table in ROWS, graph.get_vertex_dataframe(), {"side": sides}, nxm.read_nodes(path, graph):
        assert scales.with_attributes(table).attributes["side"].tolist() == sides
    assert nxm.node_positions(scales, drawn := nxm.node_positions(scales)) == drawn


def test_whole_numbers_are_codes_or_measures_by_how_neighbours_differ():
    graph = nx.ring_of_cliques(16, 20)
    rng = np.random.default_rng(0)
    table = {"room": np.arange(320) // 20, "age": np.arange(320) // 80 * 12 + rng.integers(12, size=320)}
    table |= {"year": 2000.5 + table["age"] / 7, "wait": table["age"].astype("timedelta64[D]")}
    traits = nxm.multiscale_partitions(graph, seed=0).with_attributes(table).best.traits().groupby("attribute")["value"]
    assert set(traits.get_group("room")) == set(map(str, range(16)))
    assert set(traits.get_group("age")) == {"0 to 11", "12 to 23", "24 to 35", "36 to 47"}
    assert "2000.5 to 2002.1" in set(traits.get_group("year"))


def test_a_number_and_its_text_may_both_be_nodes():
    scales = nxm.multiscale_partitions(nx.path_graph([7, "7", "x"]), seed=0)
    assert scales.with_attributes({"a": {"x": 3, "7": 2, 7: 1}}).attributes["a"].tolist() == [1, 2, 3]


def test_ids_that_match_nothing_are_reported(barbell):
    with pytest.warns(UserWarning, match=r"no node matches 1 id \(70\); no row for 1 node"):
        named = barbell.with_attributes(pd.DataFrame({"id": [70, *range(1, 10)], "side": SIDES}))
    assert named.attributes["side"][1:].tolist() == SIDES[1:]


def test_bands_and_dates_are_categories(barbell):
    table = pd.DataFrame(
        {"band": pd.cut(range(10), [-1, 4, 9]), "day": pd.to_datetime(["2020-01-01", "2021-01-01"]).repeat(5)}
    )
    assert barbell.with_attributes(table).best.traits()["value"].tolist() == [
        "(-1, 4]",
        "2020-01-01",
        "(4, 9]",
        "2021-01-01",
    ]


@pytest.mark.parametrize(
    ("table", "error", "message"),
    [
        (ROWS.assign(id=range(100, 110)), ValueError, "Neither the table's index nor a column"),
        (pd.concat([ROWS, ROWS[:1].assign(side="east")]), ValueError, "3 has two rows"),
        (ROWS.rename(columns={"id": "person"}), ValueError, "may be in column 'person' and the index"),
        (ROWS[["id", "side", "side"]], ValueError, "Several columns are called 'side'"),
        (ROWS.assign(id=ROWS["id"] + 1), ValueError, "from 1 to 10, and name every node only if shifted"),
        (pd.DataFrame({"id": range(1, 11), "side": SIDES}).set_index("id"), ValueError, "shifted"),
        ({"side": SIDES[1:]}, ValueError, "each of the 10 nodes"),
        (dict(enumerate(SIDES)), TypeError, "dict of columns"),
        ("nodes.csv", TypeError, "read_nodes"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(barbell, table, error, message):
    with pytest.raises(error, match=message):
        barbell.with_attributes(table)


def test_only_some_attributes_are_kept(barbell):
    named = barbell.with_attributes({"side": SIDES, "secret": SIDES})
    assert list(named.with_attributes(only=["side"]).attributes) == ["side"]
    assert named.with_attributes(only=[]).best.names == barbell.best.names
    with pytest.raises(ValueError, match="no attribute 'sid'"):
        named.with_attributes(only=["sid"])


@given(
    st.lists(st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.dates(), min_size=10, max_size=10)
)
def test_any_values_can_be_tabled_and_saved(tmp_path_factory, barbell, values):
    named = barbell.with_attributes({"any": pd.Series(values, dtype=object)})
    named.save(path := tmp_path_factory.mktemp("saved") / "result")
    loaded = nxm.load(path)
    assert loaded.attributes.equals(named.attributes)
    assert loaded.table().equals(named.table())


def test_the_tables_of_all_scales(benchmark_scales):
    table, nodes = benchmark_scales.table(), benchmark_scales.to_pandas(details=True)
    assert table.groupby("scale")["best"].all().to_dict() == {0: False, 1: True, 2: False}
    assert (table.loc[0, "parent"][nodes["scale_0"]].to_numpy() == nodes["scale_1"]).all()
    assert table.loc[2, "parent"].isna().all()
    assert (table.loc[1, "name"][nodes["best_community"]].to_numpy() == nodes["best_name"]).all()
    assert set(nodes["best_scale"]) == {1}
    assert (nodes["confidence_at_2"] == benchmark_scales[2].confidence).all()


@pytest.mark.parametrize("graph", [nx.Graph(), nx.empty_graph(3), nx.complete_graph(9), nx.grid_2d_graph(15, 15)])
def test_a_result_without_scales_has_empty_tables_and_advice(graph):
    scales = nxm.multiscale_partitions(graph, seed=0)
    assert scales.table().empty
    assert scales.compare_attributes().empty
    assert scales.to_pandas(details=True).shape == (len(graph), 0)
    if graph.size():  # the advice can be followed
        wanted = int(scales.advice()[-1].partition("n_communities=")[2].split()[0].rstrip("."))
        with warnings.catch_warnings(action="error"):
            parts = nxm.multiscale_communities(graph, n_communities=wanted, seed=0)
        assert parts == list(scales.cut) if scales.cut else len(parts) == wanted
    else:
        assert "no edge joins two nodes" in scales.advice()[0]
