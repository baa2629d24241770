import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
from scipy import sparse

from nx_multiscale.reading import GraphFileError, read_file

CORRELATIONS = np.corrcoef(np.random.default_rng(0).normal(size=(8, 30)))


def matrix_of(path, **options):
    return nx.to_numpy_array(read_file(path, **options).to_networkx())


@pytest.mark.parametrize("size", [4, 8])
@pytest.mark.parametrize(("form", "last_digit"), [("%.2f", 0.01), ("%.4f", 1e-4), ("%.6g", 1e-6), ("%.3e", 1e-4)])
def test_a_matrix_is_symmetric_to_the_digits_that_were_saved(tmp_path, form, last_digit, size):
    matrix = CORRELATIONS[:size, :size].copy()
    matrix[0, 1], matrix[1, 0] = 0.25, 0.25 + last_digit
    np.savetxt(path := tmp_path / "matrix.csv", matrix, form, ",")
    assert not read_file(path, format="matrix").directed
    assert matrix_of(path, format="matrix") == pytest.approx(matrix, abs=last_digit)
    matrix[1, 0] += 2 * last_digit + 1e-5
    np.savetxt(path, matrix, form, ",")
    assert read_file(path, format="matrix").directed


@pytest.mark.parametrize("unit", ["1", "1.0", "0.1"])
def test_a_whole_edge_is_no_rounding(saved, unit):
    assert read_file(saved("0 1 0\n0 0 1\n1 0 0\n".replace("1", unit))).directed


@pytest.mark.parametrize("size", [3, 5, 8])
@pytest.mark.parametrize("named", [False, True])
@pytest.mark.parametrize("gap", ["NA", "NaN", "nan", "Inf", "-inf", ""])
def test_the_diagonal_may_lack_numbers(tmp_path, gap, named, size):
    matrix, names = CORRELATIONS[:size, :size].copy(), list("abcdefgh")[:size]
    np.fill_diagonal(matrix, np.nan)
    pd.DataFrame(matrix, names, names).to_csv(path := tmp_path / "matrix", na_rep=gap, header=named, index=named)
    assert matrix_of(path) == pytest.approx(np.nan_to_num(matrix))


@pytest.mark.parametrize("size", [4, 8])
@pytest.mark.parametrize(("top", "left"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("names", ["3 1 2 4 8 7 6 5", "70 12 5 31 9 88 40 0", "from weight to be or not that is"])
def test_names_that_look_like_entries_or_a_header_are_still_names(tmp_path, names, top, left, size):
    matrix, names = (1 - np.eye(size)) * CORRELATIONS[:size, :size], names.split()[:size]
    pd.DataFrame(matrix, names, names).to_csv(path := tmp_path / "matrix", header=top, index=left)
    assert read_file(path).nodes == names
    assert matrix_of(path) == pytest.approx(matrix)


def with_names(block):
    return pd.DataFrame(block, [f"plant{n}" for n in range(len(block))], [f"bee{n}" for n in range(block.shape[1])])


@pytest.mark.parametrize("shape", [(4, 7), (9, 6), (300, 8)])
@pytest.mark.parametrize("most", [1, 9])
@pytest.mark.parametrize(
    "write",
    [
        lambda path, block: with_names(block).to_csv(path),
        lambda path, block: with_names(block).rename_axis("species").to_csv(path, sep="\t"),
        lambda path, block: with_names(block).to_csv(path, sep=" ", index_label=False),
        lambda path, block: with_names(block).to_excel(path, engine="openpyxl"),
        lambda path, block: with_names(block).to_parquet(path),
        lambda path, block: pd.DataFrame(block).to_csv(path),
        lambda path, block: np.savetxt(path, block, "%d"),
        lambda path, block: scipy.io.mmwrite(path, sparse.coo_array(block)),
        lambda path, block: scipy.io.savemat(path, {"B": block}),
        lambda path, block: sparse.save_npz(path, sparse.csr_array(block)),
    ],
)
def test_a_rectangular_matrix_has_two_kinds_of_node(tmp_path, write, most, shape):
    rng = np.random.default_rng(0)
    block = rng.integers(1, most + 1, shape) * (rng.random(shape) < 0.4)
    with (tmp_path / "matrix").open("wb") as stream:
        write(stream, block)
    file = read_file(tmp_path / "matrix")
    assert file.node_attributes["bipartite"] == [0] * shape[0] + [1] * shape[1]
    assert np.array_equal(matrix_of(tmp_path / "matrix")[: shape[0], shape[0] :], block)


def test_rows_and_columns_that_share_some_names_are_one_kind_of_node_on_request(edges):
    content = ",fox,hare\nfox,0,0\nhare,2,0\ngrass,0,3\n"
    with pytest.raises(GraphFileError, match="Pass two_mode=False"):
        edges(content)
    assert edges(content, two_mode=False, directed=True) == "grass>hare:3 hare>fox:2"


def test_light_one_way_edges_are_no_rounding(tmp_path):
    matrix = 0.1 * nx.to_numpy_array(nx.gnm_random_graph(30, 90, seed=0, directed=True))
    matrix[0, 1] = matrix[1, 0] = 1
    np.savetxt(path := tmp_path / "matrix", matrix, "%.1f")
    assert np.array_equal(matrix_of(path), matrix)


def test_a_square_table_whose_margins_each_lack_a_node_is_matched_by_name(saved):
    table = pd.crosstab(["Ann", "Bob", "Bob", "Cy", "Di"], ["Bob", "Cy", "Di", "Eve", "Eve"], rownames=[""])
    with pytest.raises(GraphFileError) as caught:
        read_file(path := saved(table.to_csv()))
    graph = read_file(path, directed=True, **caught.value.remedies[0]).to_networkx()
    assert set(graph.edges) == {("Ann", "Bob"), ("Bob", "Cy"), ("Bob", "Di"), ("Cy", "Eve"), ("Di", "Eve")}


@pytest.mark.parametrize("columns", [list("abcdefg"), range(101, 108)])
def test_numbered_rows_under_a_named_corner(saved, columns):
    block = np.random.default_rng(0).integers(3, size=(12, 7))
    path = saved(pd.DataFrame(block, pd.RangeIndex(1, 13, name="site"), columns).to_csv())
    assert np.array_equal(matrix_of(path)[:12, 12:], block)


def test_a_table_of_edges_with_one_row_for_each_source_is_no_matrix(edges):
    content = "author,journal,papers,cites\nAnn,7,2,30\nBob,7,1,4\nCy,9,5,12\n"
    assert edges(content, weight="papers") == "7-Ann:2 7-Bob 9-Cy:5"
    rows = "".join(f"{100 + n},{100 + n // 3},0.3,0.4,0.5,0.6\n" for n in range(1, 20))
    with pytest.raises(GraphFileError, match="weight='score'"):
        edges("gene,partner,score,p,q,r\n" + rows)
