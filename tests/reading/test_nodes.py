import gzip
import zipfile

import networkx as nx
import pandas as pd
import pytest

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error::nx_multiscale.GraphFileWarning")

GRAPH = nx.path_graph(["Åsa", "007", "NA"])
CLEAN = "Id,Team,Age\nNA,red,3\n007,blue,41.5\nÅsa,red,\n"
EXPECTED = pd.DataFrame({"Team": ["red", "blue", "red"], "Age": [None, 41.5, 3]}, pd.Index(list(GRAPH), name="node"))


@pytest.fixture
def read(tmp_path):
    def read(text, graph=GRAPH, name="nodes.csv", **options):
        (path := tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return nxm.read_nodes(path, graph, **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", ",,\n") + ",,,,\n",
        CLEAN.replace("Åsa,red,", "A\u030asa,red,NA"),
        CLEAN.replace("Id", "person"),
        CLEAN.replace("Id", ""),
        CLEAN + "007,blue,41.5\n",
        "# " + CLEAN,
        "Team,who,Age\nred,NA,3\nblue,007,41.5\nred,Åsa,#N/A\n",
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
    ],
)
def test_a_table_as_people_save_it(read, text):
    assert read(text).equals(EXPECTED)


def test_a_title_is_skipped_with_a_warning(read):
    with pytest.warns(nxm.GraphFileWarning, match="skipped as a title"):
        assert read(f"Staff in May\n\n{CLEAN}").equals(EXPECTED)


def test_as_r_saves_it(read):
    with pytest.warns(nxm.GraphFileWarning, match="one cell short"):
        assert read('"Team" "Age"\n"NA" "red" 3\n"007" "blue" 41.5\n"Åsa" "red" 7\n').iloc[1:].equals(EXPECTED.iloc[1:])
    assert read("id,team\nNA,NA\n007,blue\nÅsa,red\n")["team"].isna().tolist() == [False, False, True]


def test_other_formats(read, tmp_path):
    assert read(gzip.compress(CLEAN.encode()), name="nodes.csv.gz").equals(EXPECTED)
    EXPECTED.to_parquet(tmp_path / "a.parquet")
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        nx.to_pandas_edgelist(GRAPH).to_excel(book, sheet_name="Edges", index=False)
        EXPECTED.to_excel(book, sheet_name="Nodes")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("edges.csv", "a,b\n")
        archive.writestr("nodes.csv", CLEAN)
    assert nxm.read_nodes(tmp_path / "a.parquet", GRAPH).equals(EXPECTED)
    for name in "a.xlsx", "a.zip":
        with pytest.warns(nxm.GraphFileWarning, match="read, and not"):
            assert nxm.read_nodes(tmp_path / name, GRAPH).equals(EXPECTED)


def test_without_a_header_no_row_is_lost(read):
    assert read("2 0\n0 1\n1 1\n", nx.path_graph(3)).to_dict() == {"column 2": {0: 1, 1: 1, 2: 0}}
    with pytest.warns(nxm.GraphFileWarning, match=r"no node matches 1 id \('9'\)"):
        assert list(read("9 1\n2 0\n0 1\n1 1\n", nx.path_graph(3))) == ["column 2"]


def test_a_column_of_small_numbers_is_not_taken_for_the_ids(read):
    with pytest.warns(nxm.GraphFileWarning, match="no node matches 1 id .*; no row for 1 node"):
        table = read("rank,id\n0,2\n1,1\n2,7\n", nx.path_graph(3))
    assert table["rank"].dropna().to_dict() == {1: 1, 2: 0}
    assert read("rank,id\n0,2\n1,1\n2,7\n", nx.path_graph(3), id="RANK")["id"].tolist() == [2, 1, 7]


def test_numbers_that_could_all_be_the_ids(read):
    assert read(",person,team\n0,2,c\n1,0,a\n2,1,b\n", nx.path_graph(3))["team"].tolist() == ["a", "b", "c"]
    with pytest.raises(nxm.GraphFileError, match="Pass id='rank' or id='person'"):
        read("rank,person\n0,2\n1,0\n2,1\n", nx.path_graph(3))


def test_codes_and_hashtags_stay_text(read):
    table = read("tag,zip,region\n#a,01234,NA\n#b,99999,EU\n", nx.path_graph(["#a", "#b"]))
    assert table.to_numpy().tolist() == [["01234", "NA"], ["99999", "EU"]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("id,team\nx,red\n", {}, "no column holds the graph's nodes, such as 'Åsa'"),
        (CLEAN, {"id": "Team"}, "column 'Team' holds none of"),
        (CLEAN, {"id": 9}, "there is no column 9. Pass id='Id'"),
        (CLEAN + "007,red,41.5\n", {}, "'007' has two rows, in which 'Team' is 'blue' and 'red'"),
        ("source,target\n007,NA\n", {}, "the table lists edges"),
        ("graph [ node [ id 1 ] ]", {}, "no table"),
        ("", {}, "no edges or nodes"),
    ],
)
def test_a_table_that_does_not_fit_is_refused(read, text, options, message):
    with pytest.raises(nxm.GraphFileError, match=f"nodes.csv.*{message}"):
        read(text, **options)


def test_a_long_table(read):
    rows = "".join(f"{node},{node % 7},n{node}\n" for node in reversed(range(900)))
    table = read(f"node,group,label\n{rows}", nx.path_graph(900))
    assert table.to_dict("list") == {"group": [n % 7 for n in range(900)], "label": [f"n{n}" for n in range(900)]}


def test_the_classes_and_grades_of_a_school(data):
    graph = data.graph("primary-school")
    scales = nxm.multiscale_partitions(graph, seed=0)
    named = scales.with_attributes(nxm.read_nodes(data.FOLDER / "primary-school.labels.tsv", graph))
    classes = named[named.compare_attributes().loc["class", "closest_scale"]]
    assert sorted(name.split()[1] for name in classes.names) == [f"{year}{part}" for year in "12345" for part in "AB"]
