"""What hands and spreadsheets leave in a file must not become a node unsaid."""

import json
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from nx_multiscale.reading import GraphFileError, read_file


def d3(*ends):
    links = [{"source": source, "target": target} for source, target in ends]
    return json.dumps({"nodes": [{"name": name} for name in "abc"], "links": links}, indent=1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,2\n#N/A,3\n2,3\n", "line 2: the source is #N/A"),
        ("from,to\na,b\nb,#REF!\n", "line 3: the target is #REF!"),
        ("#node1\tnode2\tcombined_score\n\tname\tshare\na\tb\t0.5\n", "line 2: the source is missing"),
        (",2,3\n1,2,4\n1,3,4\n", "line 1: the source is missing"),
        ("// saved on Monday\n" + d3((0, 1)), "malformed"),
        (d3((0, 1), (None, 2)), "name none of the nodes"),
    ],
)
def test_a_slip_is_named(saved, content, cause):
    with pytest.raises(GraphFileError, match=cause):
        read_file(saved(content))


@pytest.mark.parametrize("other", ["ANN", "Ann."])
def test_names_that_are_nearly_alike_stay_apart_with_a_warning(saved, other):
    file = read_file(saved(f"from,to\nAnn,Bo\nBo,{other}\n"))
    assert file.nodes == ["Ann", "Bo", other]
    assert file.assumptions == [f"Ann and {other} taken to be different nodes"]


@pytest.mark.parametrize("spell", [int, float, str])
def test_links_may_give_a_place_in_any_type(edges, spell):
    assert edges(d3((spell(0), spell(1)), (spell(1), spell(2)))) == "a-b b-c"


def test_a_word_for_a_total_can_be_a_node(tmp_path):
    names = ["none", "some", "all"]
    pd.DataFrame([[0, 1, 2], [1, 0, 3], [2, 3, 0]], names, names).to_csv(path := tmp_path / "words.csv")
    assert read_file(path).nodes == names


COUNTS = pd.DataFrame(np.random.default_rng(0).integers(4, size=(9, 7)), list("abcdefghi"), list("tuvwxyz"))


@pytest.mark.parametrize(
    "table",
    [
        COUNTS.assign(Gesamt=COUNTS.sum(axis=1)),
        pd.concat([COUNTS, COUNTS.sum().to_frame("Totale").T]),
        (wide := COUNTS.assign(All=COUNTS.sum(axis=1))).T.assign(All=wide.sum()).T,
        pd.concat([pd.Series(50, COUNTS.index, name="Num. of hosts sampled"), COUNTS], axis=1),
    ],
)
def test_totals_are_no_nodes(saved, table):
    file = read_file(saved(table.to_csv()))
    assert (file.nodes, file.weights.sum()) == ([*COUNTS.index, *COUNTS.columns], COUNTS.to_numpy().sum())
    assert "taken for totals" in file.summary()


@pytest.mark.parametrize(("stem", "mark"), [("", "NULL"), ("", "NA"), ("gene", "-"), ("gene", ""), ("gene", "NA")])
def test_rows_without_both_ends_are_skipped_on_request(saved, stem, mark):
    ring = "".join(f"{stem}{n},{stem}{(n + 1) % 12},2\n" for n in range(12))
    path = saved("from,to,weight\n" + ring + "".join(f"{stem}{n},{mark},5\n" for n in range(9)))
    with pytest.raises(GraphFileError, match=r"line 14: the target.*Pass skip_missing=True"):
        read_file(path)
    file = read_file(path, skip_missing=True)
    assert (file.n_nodes, file.weights.tolist()) == (12, [2] * 12)
    assert "9 rows without both ends skipped" in file.notes


def test_a_country_may_be_called_na(saved):
    codes = ["AO", "BW", "CD", "LS", "MW", "MZ", "NA", "SZ", "TZ", "ZA", "ZM", "ZW"]
    assert read_file(saved("from,to\n" + "".join(f"{a},{b}\n" for a, b in pairwise(codes)))).nodes == codes


def test_merged_cells_are_not_skipped(tmp_path):
    ties = pd.DataFrame({"from": list("aaabb"), "to": list("bcdcd"), "weight": 1})
    ties.set_index(["from", "to"]).to_excel(path := tmp_path / "ties.xlsx")
    with pytest.raises(GraphFileError, match=r"fill in any merged cells\.$"):
        read_file(path)
