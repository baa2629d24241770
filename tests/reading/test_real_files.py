import csv
import re
from pathlib import Path

import numpy as np
import pytest

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.reading import GraphFileError, read_file

DATA = Path(__file__).parents[3] / "shared" / "data"
NEEDS_DATA = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets in ../shared/data are absent")


@NEEDS_DATA
@pytest.mark.parametrize(
    ("name", "n_nodes", "n_edges", "directed"),
    [
        ("as-saved/football.gml", 115, 613, False),
        ("as-saved/polbooks.gml", 105, 441, False),
        ("as-saved/airlines.graphml", 235, 1297, False),
        ("as-saved/quakers-network.graphml", 96, 162, False),
        ("as-saved/LesMiserables.gexf", 77, 254, False),
        ("as-saved/USAir97.net", 332, 2126, False),
        ("as-saved/chesapeake.mtx", 39, 170, False),
        ("as-saved/ca-GrQc.txt", 5242, 14496, False),
        ("as-saved/out.moreno_train", 64, 243, False),
        ("as-saved/asoiaf-book1-edges.csv", 187, 684, False),
        ("as-saved/lopho_network.csv", 21, 52, False),
        ("bitcoin-alpha.edges.tsv.gz", 3783, 24186, True),
        ("dolphins.edges.tsv.gz", 62, 159, False),
        ("email-eu-core.edges.tsv.gz", 1005, 25571, True),
        ("football.edges.tsv.gz", 115, 613, False),
        ("gahuku-gama.edges.tsv.gz", 16, 58, False),
        ("high-school-2013.edges.tsv.gz", 327, 5818, False),
        ("marvel.edges.tsv.gz", 19090, 96104, False),
        ("openflights.edges.tsv.gz", 3257, 37042, True),
        ("polblogs.edges.tsv.gz", 1224, 19025, True),
        ("primary-school.edges.tsv.gz", 242, 8317, False),
    ],
)
def test_published_counts_by_both_routes(name, n_nodes, n_edges, directed):
    file = read_file(DATA / name)
    assert (file.n_nodes, file.n_edges, file.directed) == (n_nodes, n_edges, directed)
    direct, through_networkx = ingest(file, signed=True), ingest(file.to_networkx(), signed=True)
    assert (direct.nodes, direct.unit) == (through_networkx.nodes, through_networkx.unit)
    for array in "sources", "targets", "weights":
        assert np.array_equal(getattr(direct.network, array), getattr(through_networkx.network, array))


def test_negative_weights_need_signed(saved):
    file = read_file(saved("a b -2\nb c 1\n"))
    assert ingest(file, signed=True).network.weights.tolist() == [-1, 0.5]
    with pytest.raises(ValueError, match=r"\('a', 'b'\) has weight=-2.0, which is negative"):
        ingest(file)


def awkward_files():
    if not DATA.is_dir():
        return [pytest.param({}, marks=NEEDS_DATA)]
    with (DATA / "awkward-files" / "expected.tsv").open(encoding="utf-8") as table:
        return [pytest.param(row, id=row["file"]) for row in csv.DictReader(table, delimiter="\t")]


@pytest.mark.parametrize("row", awkward_files())
def test_awkward_files(row):
    path, options = (
        DATA / "awkward-files" / row["file"],
        {"two_mode": True} if "declared two-mode" in row["remark"] else {},
    )
    try:
        file = read_file(path, **options)
    except GraphFileError as error:
        message = str(error)
    else:
        message = ""
    if message and row["must"] == "read or refuse":
        assert re.search(r"the file is .*(METIS|UCINET DL|DOT).*; (export|convert) it", message)
        return
    if message:
        assert row["must"] == "read or ask"
        advice = message.rpartition(" Pass ")[2].removesuffix(".").split(" or ")[0]  # as a user would paste it
        file = eval(f"read_file(path, {advice})")
    graph = file.to_networkx()
    assert (len(graph), graph.size()) == (int(row["nodes"]), int(row["edges"]))
    assert graph.size("weight") == pytest.approx(float(row["total weight"]), rel=1e-9)
    assert row["directed"] in ("either", "yes" if graph.is_directed() else "no")


@NEEDS_DATA
def test_the_advice_for_ucinet_gives_the_graph(saved):
    below_data = (DATA / "awkward-files" / "ucinet.dat").read_text().partition("DATA:")[2]
    file = read_file(saved(below_data))
    assert (file.n_nodes, file.n_edges, file.weights.sum(), file.directed) == (6, 7, 14, False)


@NEEDS_DATA
def test_the_contacts_of_a_school_add_up_to_its_published_graph():
    contacts = read_file(DATA / "layers" / "primaryschool.csv.gz")
    assert (contacts.n_nodes, contacts.n_edges, contacts.weights.sum()) == (242, 8317, 125_773)
