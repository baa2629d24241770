"""The command says what each community is."""

import json
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import nx_multiscale as nxm
from _nx_multiscale.command import main

NAMES = ["=a", *"bcdevwxyz"]
NAMED = ["north (100%): =a, b, c", "south (100%): v, w, x"]
GIVEN = "edges.csv", "--nodes", "nodes.csv", "--seed", "0"


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    edges = "".join(f"{NAMES[u]},{NAMES[v]}\n" for u, v in nx.barbell_graph(5, 0).edges)
    nodes = "".join(f"{name};{'north' if n < 5 else 'south'};{n % 3};{n % 2}\n" for n, name in enumerate(NAMES))
    Path("edges.csv").write_text(f"from,to\n{edges}")
    Path("nodes.csv").write_text(f"Id;Side;lon;lat\n{nodes}ghost;north;0;0\n")


def test_it_prints_the_communities_by_name(capsys):
    assert main(GIVEN) == 0
    shown = capsys.readouterr().out
    for words in *NAMED, "no node matches 1 id ('ghost')", "Side: scale 0, with 2 communities (1.00)", "lat: none":
        assert words in shown


def test_the_tables_mark_the_best_scale_and_keep_formulas_text():
    assert main([*GIVEN, "--attributes", "--communities", "1", "--csv", "a.csv", "--community-csv", "b.csv"]) == 0
    nodes, communities = pd.read_csv("a.csv"), pd.read_csv("b.csv")
    assert nodes.loc[0, ["node", "best_scale", "best_name", "best_confidence"]].tolist() == ["'=a", 0, "'=a, b, c", 1]
    assert communities[["scale", "community", "size", "best"]].to_numpy().tolist() == [
        ["0", 0, 5, True],
        ["0", 1, 5, True],
        ["requested", 0, 10, False],
    ]
    assert communities["name"][0] == "'=a, b, c"


def test_an_attribute_that_is_not_wanted_is_in_no_output():
    assert main([*GIVEN, "--attributes", "lat", "--graph", "a.graphml", "--csv", "a.csv", "--report", "a.html"]) == 0
    assert not any(
        "north (" in (text := Path(name).read_text()) or ">north" in text or '"Side"' in text
        for name in ("a.graphml", "a.csv", "a.html")
    )
    assert nx.read_graphml("a.graphml").nodes["b"]["lat"] == 1


def test_json_has_names_and_confidence(capsys):
    assert main([*GIVEN, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["scales"][0]["community_names"], result["scales"][0]["confidence"]) == (NAMED, [[1] * 5] * 2)
    assert result["closest_scales"] == {"Side": 0, "lon": None, "lat": None}


def test_gexf_has_the_colours_and_positions_of_the_figures():
    assert main([*GIVEN, "--graph", "a.gexf", "--save", "a.npz"]) == 0
    scales, nodes = nxm.load("a.npz"), nx.read_gexf("a.gexf").nodes
    for node, (x, y) in nxm.node_positions(scales).items():
        looks = nodes[node]["viz"]
        assert "#{r:02x}{g:02x}{b:02x}".format(**looks["color"]) == nxm.node_colors(scales)[node]
        assert looks["position"]["x"] * y == pytest.approx(looks["position"]["y"] * x)
    assert (nodes["z"]["Side"], nodes["z"]["best_name"], nodes["z"]["best_confidence"]) == ("south", NAMED[1], 1)


def test_given_positions_are_kept_and_an_export_can_be_read_again(capsys):
    assert (
        main([*GIVEN, "--positions", "LON", "lat", "--graph", "a.gexf", "--report", "a.html", "--figure", "a.png"]) == 0
    )
    assert main(["a.gexf", "--graph", "b.gexf"]) == 0
    first, second = (nx.read_gexf(name).nodes["v"] for name in ("a.gexf", "b.gexf"))
    assert first["viz"]["position"] == second["viz"]["position"] == {"x": 2, "y": 1, "z": 0}
    assert first["best_name"] == second["best_name"]
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--nodes", "absent.csv"], "absent.csv: No such file"),
        (["--nodes-id", "who"], "Pass --nodes-id Id or"),
        (["--attributes", "side", "age"], "--attributes names 'age', which is no such attribute; choose from Side,"),
        (["--positions", "Side", "lat"], "--positions names 'Side'"),
        (["--csv", "nodes.csv"], "would overwrite the table of nodes"),
        (["--report", "a.pdf"], "must end in .html"),
    ],
)
def test_a_mistake_is_found_before_the_scan(arguments, message, capsys):
    assert main([*GIVEN, *arguments]) == 1
    shown, error = capsys.readouterr()
    assert message in error
    assert not shown


def test_without_a_scale_it_says_what_to_try_and_that_works(capsys):
    nx.write_edgelist(nx.convert_node_labels_to_integers(nx.grid_2d_graph(15, 15)), "grid.txt", data=False)
    outputs = "--seed", "0", "--csv", "a.csv", "--community-csv", "b.csv", "--graph", "a.gexf", "--report", "a.html"
    assert main(["grid.txt", *outputs]) == 0
    advice = capsys.readouterr().out.partition("What to try next")[2].rpartition(" pass ")[2].strip(".\n").split()
    assert main(["grid.txt", *outputs, *advice]) == 0
    assert len(pd.read_csv("b.csv")) == int(advice[1])


def test_a_name_cannot_steer_the_terminal(capsys):
    Path("edges.csv").write_text(Path("edges.csv").read_text().replace("=a", "\x1b[2J"))
    assert main(["edges.csv", "--encoding", "utf-8"]) == 0
    assert "\\x1b[2J, b, c" in capsys.readouterr().out
