import csv
import importlib.metadata
import json
import subprocess
import sys

import networkx as nx
import pytest
from oracles import as_set

import nx_multiscale as nxm
from _nx_multiscale.command import main
from nx_multiscale.optimizers import OPTIMIZERS
from nx_multiscale.quality.catalog import QUALITIES
from nx_multiscale.reading.formats import READERS
from nx_multiscale.scan.schedule import Scan

NAMES = ["007", "NAN", "=1+1", "@home", "-5", "é", "a b", "$x$", "<b>", "+cmd"]


@pytest.fixture
def edges(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{NAMES[u]},{NAMES[v]},2\n" for u, v in nx.barbell_graph(5, 0).edges)
    (tmp_path / "edges.csv").write_text("from,to,weight\n" + rows, encoding="utf-8")
    return "edges.csv"


def test_it_says_what_it_read_and_then_the_scales(edges, capsys):
    assert main([edges, "--seed", "0"]) == 0
    read, title, *_ = capsys.readouterr().out.splitlines()
    assert all(part in read for part in ("10 nodes", "21 edges", "undirected", "weight"))
    assert title.startswith("1 scale")


def test_json_is_alone_on_standard_output(edges, capsys):
    assert main([edges, "--json", "--communities", "1", "--progress"]) == 0
    output = capsys.readouterr()
    result = json.loads(output.out)
    assert (result["nodes"], result["edges"]) == (10, 21)
    assert as_set(result["scales"][0]["communities"]) == as_set([NAMES[:5], NAMES[5:]])
    assert result["communities"] == [NAMES]
    assert "Optimising" in output.err


@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_it_writes_every_file(edges, tmp_path, suffix, read):
    assert main([edges, "--csv", "a.csv", "--graph", f"a.{suffix}", "--save", "a.npz", "--figure", "a.svg"]) == 0
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert header[:2] == ["node", "scale_0"]
    assert [row[0] for row in rows] == [
        "007",
        "NAN",
        "'=1+1",
        "'@home",
        "-5",
        "é",
        "a b",
        "$x$",
        "<b>",
        "'+cmd",
    ]
    assert dict(read(f"a.{suffix}").nodes(data="scale_0")) == {name: i // 5 for i, name in enumerate(NAMES)}
    assert nxm.load("a.npz").nodes == NAMES
    assert "<svg" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv: No such file"),
        (["edges.csv", "--quality", "best"], "--quality must be one of"),
        (["edges.csv", "--communities", "99"], "--communities 99 is more"),
        (["edges.csv", "--weight", "cost"], "cost"),
        (["edges.csv", "--csv", "edges.csv"], "would overwrite the input"),
        (["edges.csv", "--save", "no/such/folder"], "folder that exists"),
        (["edges.csv", "--graph", "a.txt"], ".graphml or .gexf"),
        (["signed.txt"], "--quality signed"),
        (["edges.csv", "--jobs", "0"], "--jobs must be"),
        (["edges.csv", "--quality", "bipartite"], "or use --quality modularity."),
        (["roads.csv"], "Pass --weight 'km h' or --weight none."),
        (["named.csv"], "('quality=x', 'n_jobs must') has weight=-1"),  # a user's text is not taken for an option
    ],
)
def test_a_mistake_gets_one_line(edges, tmp_path, capsys, arguments, message):
    (tmp_path / "signed.txt").write_text("a b 1\nb c -1\n")
    (tmp_path / "roads.csv").write_text("from,to,km h\na,b,50\n")
    (tmp_path / "named.csv").write_text("from,to,weight\nquality=x,n_jobs must,-1\n")
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_example(capsys):
    assert main(["--example", "--json"]) == 0
    assert [len(scale["communities"]) for scale in json.loads(capsys.readouterr().out)["scales"]] == [
        64,
        16,
        4,
    ]


def test_help_loads_no_library():
    command = [sys.executable, "-X", "importtime", "-m", "_nx_multiscale.command", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--example" in result.stdout
    assert "numpy" not in result.stderr
    assert all(name in "".join(result.stdout.split()) for name in (*QUALITIES, *OPTIMIZERS, *READERS))


def test_a_count_of_communities_takes_no_second_scan(edges, monkeypatch, capsys):
    scans, explore = [], Scan.explore
    monkeypatch.setattr(Scan, "explore", lambda *arguments: scans.append(explore(*arguments)))
    assert main([edges, "--communities", "10", "--csv", "a.csv", "--graph", "a.graphml"]) == 0
    assert len(scans) == 1
    assert "The best partition into 10 communities" in capsys.readouterr().out
    assert dict(nx.read_graphml("a.graphml").nodes(data="community")) == {name: i for i, name in enumerate(NAMES)}
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        assert [row["community"] for row in csv.DictReader(file)] == list("0123456789")


def test_the_version_is_the_installed_one(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out.split()[1] == nxm.__version__ == importlib.metadata.version("nx-multiscale")
