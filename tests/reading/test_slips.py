"""What hands and spreadsheets leave in a file must not become a node unsaid."""

import json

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
        (",x,y,z\na,1,0,2\nb,0,3,1\nc,1,1,0\nd,2,0,0\nTotal,4,4,3\n", "row 'Total' is the sum"),
        (",x,y,All\na,1,0,1\nb,0,3,3\nc,1,1,2\nd,2,0,2\n", "column 'All' is the sum"),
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
