"""What the report and the figure add to a default scan, each in a result that has drawn nothing yet."""

import io
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import datasets
import families
import matplotlib.pyplot as plt
import networkx as nx
from measure import HERE
from tables import print_table

import nx_multiscale as nxm


def seconds(run: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - start


def draw(scales: nxm.Scales) -> None:
    nxm.plot_overview(scales).savefig(io.BytesIO(), dpi=130)
    plt.close()


def rows(folder: Path) -> Iterator[dict]:
    real = ("ego-twitter", "brightkite") if datasets.FOLDER.is_dir() else ()
    cases = [(name, nxm.read_file(datasets.edge_file(name)), "auto") for name in real]
    cases += [("nested", families.nested_matrix(n_nodes), "numba") for n_nodes in (100_000, 1_000_000)]
    for name, graph, optimizer in [*cases, ("Les Misérables", nx.les_miserables_graph(), "auto")]:
        start = time.perf_counter()
        scales = nxm.multiscale_partitions(graph, optimizer=optimizer, seed=0)
        scan, page = time.perf_counter() - start, folder / "report.html"
        report = seconds(scales.with_attributes().report, page)
        yield {
            "graph": name,
            "nodes": len(scales.nodes),
            "optimizer": optimizer,
            "scan, s": scan,
            "report, s": report,
            "report over scan": report / scan,
            "report, MB": page.stat().st_size / 1e6,
            "figure, s": seconds(draw, scales.with_attributes()),
        }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(rows(Path(folder)))
    novel = nxm.multiscale_partitions(nx.les_miserables_graph(), seed=0)
    nxm.plot_overview(novel).savefig(HERE.parent / "docs" / "images" / "overview.png", dpi=90)
