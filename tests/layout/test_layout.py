from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from scipy.spatial.distance import pdist

import nx_multiscale as nxm
from nx_multiscale.layout.flows import flows, flows_at
from nx_multiscale.layout.resolutions import lives

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


def by_community(scale):
    colours = nxm.node_colors(scale)
    return np.array([to_rgb(colours[min(community)]) for community in scale])


def test_shades_follow_the_hierarchy(benchmark_scales):
    for fine in 0, 1:
        colours, parents = by_community(benchmark_scales[fine]), benchmark_scales.table().loc[fine, "parent"].to_numpy()
        distances, are_siblings = pdist(colours), pdist(parents[:, None].astype(float)) == 0
        assert distances[are_siblings].min() > 0.03
        assert distances[are_siblings].mean() < 0.6 * distances[~are_siblings].mean()


def test_a_community_that_lasts_keeps_its_colour_and_name():
    graph = nx.disjoint_union(nx.ring_of_cliques(6, 8), nx.complete_graph(40))
    scales = nxm.multiscale_partitions(graph, seed=0)
    assert [len(scale) for scale in scales] == [7, 2]
    assert len({(nxm.node_colors(scale)[50], scale.names[scale.membership[50]]) for scale in scales}) == 1


def test_ribbons_fill_their_bars(benchmark_scales):
    columns, ribbons, _ = flows(benchmark_scales)
    assert [len(column.bars) for column in columns] == [4, 16, 64]
    for x, column in enumerate(columns[:-1]):
        leaving = ribbons[ribbons[:, 0, 0].round() == x]
        assert (leaving[:, -1, 1] - leaving[:, 0, 1]).sum() == pytest.approx(sum(bar.height for bar in column.bars))


def test_a_lone_scale_is_shown_between_others(novel):
    columns = flows(novel[1]).columns
    assert columns[1].partition is novel[1].best
    assert len(columns[0].partition) < len(novel[1].best) < len(columns[2].partition)


def test_flows_at_chosen_resolutions(benchmark_scales):
    columns = flows_at(benchmark_scales, [10, 0.01, 1, 2]).columns
    assert columns[1].heading[2] == "γ = 1 to 2, robust"
    assert [column.heading[:2] for column in columns] == [
        ["not a scale", "1 community"],
        ["scale 1 (best)", "16 communities"],
        ["scale 0", "64 communities"],
    ]


def test_a_community_is_drawn_where_the_envelope_holds_it(novel):
    scales = novel[1]
    for life in lives(scales):
        own = life.partition[life.community]
        for low, high, opacity in life.stretches:
            likeness = max(len(own & other) / len(own | other) for other in scales.at((low * high) ** 0.5))
            assert (likeness >= 0.9) if opacity == 1 else (0.75 <= likeness < 0.9)


def correlation_of_distances(drawn, true):
    nodes = list(true)[::7]
    return np.corrcoef(pdist([drawn[node] for node in nodes]), pdist([true[node] for node in nodes]))[0, 1]


@pytest.mark.parametrize("side", [25, 45])
def test_a_grid_of_roads_looks_like_one(side):
    graph = nx.grid_2d_graph(side, side)
    scales = nxm.multiscale_partitions(graph, seed=0, optimizer="numba")
    assert correlation_of_distances(nxm.node_positions(scales), {node: node for node in graph}) > 0.85


def test_discs_lie_by_their_ties_and_apart():
    towns = nx.grid_2d_graph(4, 4)
    graph = nx.Graph(((town, u), (town, v)) for town in towns for u, v in nx.gnm_random_graph(100, 900, seed=1).edges)
    graph.add_edges_from(((a, n), (b, n)) for a, b in towns.edges for n in range(20))
    scale = nxm.multiscale_partitions(graph, seed=0, optimizer="numba", n_communities=16).requested
    drawn = nxm.node_positions(scale)
    assert correlation_of_distances(drawn, {node: node[0] for node in graph}) > 0.85
    discs = [np.array([drawn[node] for node in community]) for community in scale]
    for first, second in combinations(discs, 2):
        assert np.hypot(*(first.mean(axis=0) - second.mean(axis=0))) > 0.95 * np.ptp(first, axis=0).max()


GRAPH = nx.relabel_nodes(nx.barbell_graph(5, 0), dict(enumerate("abcdevwxyz")))
PLACES = {node: (float(place), float(place**2)) for place, node in enumerate(GRAPH)}
FRAME = pd.DataFrame(PLACES, ["lon", "lat"]).T


@pytest.fixture(scope="module")
def scales():
    return nxm.multiscale_partitions(GRAPH, seed=0).with_attributes(FRAME)


@pytest.mark.parametrize(
    "pos",
    [
        dict(reversed(PLACES.items())) | {"elsewhere": (0, 0)},
        {node: np.array([*place, 9]) for node, place in PLACES.items()},
        FRAME[::-1],
        FRAME.reset_index(names="id"),
        FRAME.to_numpy(),
        list(PLACES.values()),
        ("lon", "lat"),
    ],
)
def test_positions_in_any_form(scales, pos):
    assert nxm.node_positions(scales, pos) == PLACES


def test_a_node_without_a_position_is_reported(scales):
    with pytest.warns(UserWarning, match="1 node, such as 'a'"):
        assert list(nxm.node_positions(scales, FRAME[1:])) == list(GRAPH)[1:]


@pytest.mark.parametrize(
    "pos", [np.zeros((9, 2)), np.zeros(10), "lon", ("lon", "y"), {"q": (0, 0)}, dict.fromkeys(GRAPH, "x")]
)
def test_positions_that_do_not_fit_are_refused(scales, pos):
    with pytest.raises(ValueError, match=r"^pos "):
        nxm.node_positions(scales, pos)
