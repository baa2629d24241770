"""Archives, workbooks and other files that hold several things."""

import io
import zipfile

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy import sparse

import nx_multiscale as nxm
from nx_multiscale.reading import GraphFileError, content

TIES = pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"], "weight": [1.5, 2]})
PAIR = np.array([[0, 2], [2, 0]])


def written(write):
    write(stream := io.BytesIO())
    return stream.getvalue()


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return stream.getvalue()


def workbook(sheets, **options):
    with pd.ExcelWriter(stream := io.BytesIO(), engine="openpyxl") as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False, **options)
    return stream.getvalue()


def mat(variables):
    return written(lambda stream: scipy.io.savemat(stream, variables))


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (zipped({"README": "See", "net/a.txt": "a b", "__MACOSX/net/._a.txt": "x"}), "a-b"),
        (zipped({"nodes.csv": "Id,Label", "edges.csv": "a,b"}), "a-b"),
        (zipped({"about.txt": "c d", "ties.net": "*Vertices 2\n*Edges\n1 2"}), "1-2"),
        (zipped({"ties.xlsx": workbook({"one": TIES})}), "a-b:1.5 b-c:2"),
        (workbook({"Vertices": TIES[["from"]], "Edges": TIES}), "a-b:1.5 b-c:2"),
        (workbook({"empty": pd.DataFrame(), "ties": TIES}, startrow=2, startcol=1), "a-b:1.5 b-c:2"),
        (workbook({"one": pd.DataFrame({"from": ["007", 7], "to": [7.0, "NA"]})}), "007-7 7-NA"),
        (mat({"A": sparse.csc_array(PAIR), "info": np.ones((2, 7)), "title": "x"}), "1-2:2"),
        (mat({"Problem": {"A": sparse.csc_array(PAIR), "name": "x"}}), "1-2:2"),
        (mat({"A": np.array([[np.nan, 2], [2, np.inf]])}), "1-2:2"),
        (mat({"E": np.array([[1.0, 2], [2, 3], [3, 4]])}), "1-2 2-3 3-4"),
        (written(lambda stream: np.save(stream, np.array([[0, 1, 2], [1, 2, 3]]))), "0-1 1-2 2-3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_part_that_is_a_graph_is_found(edges, data, expected):
    assert edges(data) == expected


@pytest.mark.parametrize(
    ("data", "part", "expected"),
    [
        (zipped({"a.csv": "a,b", "b.csv": "c,d"}), "b.csv", "c-d"),
        (workbook({"2019": TIES, "2020": TIES[:1]}), "2020", "a-b:1.5"),
        (mat({"A": PAIR, "B": 2 * PAIR}), "B", "1-2:4"),
        ("*Network x\n*Vertices 2\n*Edges\n1 2\n*Network y\n*Vertices 2\n*Arcs\n2 1\n", "y", "2>1"),
        ("graph [ node [ id 1 ] ]\ngraph [ edge [ source 3 target 4 ] ]", "2", "3-4"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_of_several_graphs_the_caller_names_one(edges, data, part, expected):
    with pytest.raises(GraphFileError, match=f"part={part!r}"):
        edges(data)
    assert edges(data, part=part) == expected


@pytest.mark.parametrize(
    "data", [zipped({"a.txt": "a b"}), workbook({"one": TIES}), TIES.to_parquet(), mat({"A": PAIR})], ids=range(4)
)
def test_a_file_that_is_cut_off(edges, data):
    with pytest.raises(GraphFileError, match="cut off"):
        edges(data[:-30])


def test_the_limit_holds_for_what_is_unpacked(edges, monkeypatch):
    monkeypatch.setattr(content, "MAX_BYTES", 1000)
    for data in zipped({"a.txt": "1 2\n" * 300}), written(lambda stream: np.savez_compressed(stream, np.eye(20))):
        with pytest.raises(GraphFileError, match="limit"):
            edges(data)


def test_a_saved_result_is_sent_to_load(tmp_path):
    nxm.multiscale_partitions(nx.path_graph(3)).save(tmp_path / "result.npz")
    with pytest.raises(GraphFileError, match=r"nx_multiscale\.load"):
        nxm.read_file(tmp_path / "result.npz")


def test_a_missing_package_is_named(edges, monkeypatch):
    def missing(*_):
        raise ImportError

    data = TIES.to_parquet()
    monkeypatch.setattr(pd, "read_parquet", missing)
    with pytest.raises(ImportError, match="pip install pyarrow"):
        edges(data)


def test_a_sheet_of_remarks_is_passed_over(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "book.xlsx") as book:
        pd.DataFrame({"Ties, as surveyed": ["See the next sheet"]}).to_excel(book, sheet_name="About", index=False)
        pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"]}).to_excel(book, sheet_name="Data", index=False)
    assert nxm.read_file(path).nodes == ["a", "b", "c"]
