"""The package's own functions as members of `networkx.community`."""

import importlib
import inspect
import pickle

import igraph as ig
import networkx as nx
import pytest

import nx_multiscale as nxm
from _nx_multiscale.info import NEW_FUNCTIONS, TAKES_NO_GRAPH
from nx_multiscale.backend import registration

RING = nx.cycle_graph(60)  # so many ties that another seed gives another partition


@pytest.mark.parametrize("name", sorted(set(NEW_FUNCTIONS) - TAKES_NO_GRAPH))
def test_each_is_dispatchable_and_the_package_keeps_the_plain_function(name):
    function = getattr(nx.community, name)
    assert {"networkx", "multiscale"} <= function.backends
    assert "backend" in inspect.signature(function).parameters
    assert "backend" not in inspect.signature(getattr(nxm, name)).parameters
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize("convert", [nx.Graph, ig.Graph.from_networkx, nx.to_scipy_sparse_array, nx.to_numpy_array])
@pytest.mark.parametrize(
    ("backend", "priority"), [(None, []), ("multiscale", []), ("networkx", []), (None, ["multiscale"])]
)
@pytest.mark.filterwarnings("error")
def test_every_route_gives_the_plain_answer(convert, backend, priority, monkeypatch):
    G = convert(RING)
    monkeypatch.setattr(nx.config.backend_priority, "algos", priority)
    for seed in range(2):
        found = nx.community.stability_communities(G, 2, seed=seed, backend=backend)
        expected = nxm.stability_communities(G, 2, seed=seed)
        assert type(found) is type(expected)
        assert list(found) == list(expected)


def test_igraph_weights_may_be_a_sequence():
    g = ig.Graph.from_networkx(nx.path_graph(4))
    found = nx.community.stability_communities(g, weight=[5, 1, 5], backend="multiscale")
    assert found.membership == [0, 0, 1, 1]


def test_reloading():
    importlib.reload(registration)
    importlib.reload(nxm)
    found = nx.community.stability_communities(RING, seed=0, backend="multiscale")
    assert found == nxm.stability_communities(RING, seed=0)


def test_a_function_of_networkx_is_not_replaced(monkeypatch):
    theirs = nx.community.overlapping_modularity
    monkeypatch.setattr(registration, "NEW_FUNCTIONS", ("overlapping_modularity",))
    monkeypatch.setattr(registration, "TAKES_NO_GRAPH", {"overlapping_modularity"})
    registration.register(vars(nxm))
    assert nx.community.overlapping_modularity is theirs


def test_a_function_without_a_graph_is_added_as_it_is(monkeypatch):
    def distance(a, b): ...

    monkeypatch.setattr(registration, "NEW_FUNCTIONS", ("distance",))
    monkeypatch.setattr(registration, "TAKES_NO_GRAPH", {"distance"})
    monkeypatch.setattr(nx.community, "distance", None, raising=False)
    registration.register({"distance": distance})
    assert nx.community.distance is distance
