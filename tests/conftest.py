import datasets
import matplotlib
import networkx as nx
import pytest
from hypothesis import settings

import nx_multiscale as nxm

matplotlib.use("Agg")
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    if not datasets.FOLDER.is_dir():
        pytest.skip("the public data sets in ../shared/data are absent")
    return datasets


@pytest.fixture(scope="session")
def benchmark_graph():
    return nxm.sales_pardo_graph(seed=0)


@pytest.fixture(scope="session")
def benchmark_scales(benchmark_graph):
    return nxm.multiscale_partitions(benchmark_graph, seed=0)


@pytest.fixture(scope="session")
def novel():
    graph = nx.les_miserables_graph()
    return graph, nxm.multiscale_partitions(graph, seed=0)
