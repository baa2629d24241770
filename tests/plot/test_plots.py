import io

import matplotlib.pyplot as plt
import networkx as nx
import pytest

import nx_multiscale as nxm

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def test_the_scan_marks_each_scale_and_draws_three_curves(benchmark_scales):
    counts, measures = benchmark_scales.plot().axes
    assert [text.get_text() for text in counts.texts] == ["64", "16", "4"]
    assert [line.get_label() for line in measures.lines] == ["network", "algorithm", "quality"]


@pytest.mark.parametrize("plot", [nxm.plot_flows, nxm.plot_adjacency, nxm.plot_graph])
def test_a_plot_draws_on_the_given_axes(plot, benchmark_scales):
    _, ax = plt.subplots()
    assert plot(benchmark_scales, ax) is ax
    assert ax.collections


@pytest.mark.parametrize(
    "graph",
    [
        nx.Graph(),
        nx.empty_graph(3),
        nx.path_graph(2),
        nx.gnm_random_graph(50, 200, seed=0, directed=True),
        nx.ring_of_cliques(1200, 4),
    ],
    ids=["empty", "no edges", "one edge", "noise", "many communities"],
)
def test_every_result_can_be_drawn(graph):
    nxm.plot_overview(nxm.multiscale_partitions(graph, seed=0, optimizer="numba")).savefig(
        image := io.BytesIO(), dpi=40
    )
    assert image.getvalue().startswith(b"\x89PNG")


def test_node_names_stay_text():
    graph = nx.relabel_nodes(nx.barbell_graph(5, 0), {0: r"$\nosuchsymbol$"})
    figure = nxm.plot_overview(nxm.multiscale_partitions(graph, seed=0))
    figure.savefig(io.BytesIO(), dpi=40)
    assert sum(text.get_text() == r"$\nosuchsymbol$" for text in figure.findobj(plt.Text)) >= 2
