import io
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import to_hex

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


@pytest.mark.parametrize("plot", [nxm.plot_flows, nxm.plot_adjacency, nxm.plot_graph, nxm.plot_persistence])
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


def test_a_community_has_one_colour_and_label_in_every_panel(novel):
    scales = novel[1]
    graph, flows, persistence, matrix = (
        plot(scales) for plot in (nxm.plot_graph, nxm.plot_flows, nxm.plot_persistence, nxm.plot_adjacency)
    )
    number = scales.best.membership[scales.nodes.index("Valjean")]
    label, colour = f"{number}: Valjean", nxm.node_colors(scales)["Valjean"]
    assert {key.get_label(): to_hex(key.get_color()) for key in graph.get_legend().legend_handles}[label] == colour
    assert to_hex(graph.collections[0].get_facecolors()[scales.nodes.index("Valjean")]) == colour
    assert f"{label} ({len(scales.best[number])})" in [text.get_text() for text in flows.texts]
    assert colour in {to_hex(fill) for bars in flows.collections[1:] for fill in bars.get_facecolors()}
    assert persistence.get_yticklabels()[number].get_text() == label
    assert to_hex(persistence.collections[number].get_facecolors()[0]) == colour
    (tick,) = (tick for tick in matrix.get_yticklabels() if tick.get_text() == label)
    assert to_hex(matrix.images[1].get_array()[int(tick.get_position()[1]), 0]) == colour


def test_panels_have_letters_and_the_best_scale_is_marked(benchmark_scales):
    figure = nxm.plot_overview(benchmark_scales)
    assert [panel.get_suptitle()[0] for row in figure.subfigs for panel in row.subfigs] == list("abcde")
    figure.draw_without_rendering()
    assert sum("best" in text.get_text() for text in set(figure.findobj(plt.Text))) >= 5


def test_the_graph_is_drawn_at_given_positions_on_a_map(novel):
    pos = nx.circular_layout(novel[0])
    _, ax = plt.subplots()
    ax.imshow([[0]], extent=(-2, 2, -2, 2))
    nxm.plot_graph(novel[1].best, ax, pos=pos)
    assert np.array_equal(ax.collections[0].get_offsets(), list(pos.values()))
    assert ax.axison


def test_the_matrix_shows_sign_and_has_a_colour_bar():
    graph = nx.barbell_graph(5, 0)
    graph.add_edge(0, 9, weight=-2)
    (image, *_) = nxm.plot_adjacency(nxm.multiscale_partitions(graph, quality="signed", seed=0)).images
    assert np.array_equal(image.get_array(), nx.to_numpy_array(graph))
    (enemy_red, _, enemy_blue, _), (ally_red, _, ally_blue, _) = image.to_rgba(np.array([-2.0, 1.0]))
    assert enemy_red > enemy_blue
    assert ally_blue > ally_red
    assert image.colorbar.ax.get_ylabel() == "edge weight"


def test_a_two_mode_graph_has_a_rectangular_matrix_and_two_markers():
    scales = nxm.multiscale_partitions(nx.davis_southern_women_graph(), quality="bipartite", seed=0)
    matrix = nxm.plot_adjacency(scales).images[0].get_array()
    assert (matrix.shape, matrix.sum()) == ((18, 14), 89)
    assert [len(nodes.get_offsets()) for nodes in nxm.plot_graph(scales).collections[:2]] == [18, 14]


def test_attributes_stay_text_even_in_svg():
    values = [r"$\nosuchsymbol$"] * 30 + ["_bell\x07 <b>"] * 30
    scales = nxm.multiscale_partitions(nx.barbell_graph(30, 0), seed=0).with_attributes({"kind": values})
    with plt.rc_context({"svg.fonttype": "none"}):
        nxm.plot_overview(scales).savefig(image := io.BytesIO(), format="svg")
    texts = set(ElementTree.fromstring(image.getvalue()).itertext())
    assert {r"0: $\nosuchsymbol$", "1: _bell <b>"} <= texts
