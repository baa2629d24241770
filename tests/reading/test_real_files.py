from pathlib import Path

import numpy as np
import pytest

from nx_multiscale.graphs.ingest import ingest
from nx_multiscale.reading import read_file

DATA = Path(__file__).parents[3] / "shared" / "data"


@pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets in ../shared/data are absent")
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
