from dataclasses import dataclass

import networkx as nx
import numpy as np
import pytest

import nx_multiscale as nxm
from nx_multiscale.quality import spec
from nx_multiscale.quality.base import Baseline, LinearQuality
from nx_multiscale.quality.objective import NullTerm
from nx_multiscale.quality.spec import QualitySpec

GRAPH = nx.disjoint_union(nx.path_graph(2), nx.barbell_graph(6, 0))  # the pair is set aside
DEGREES = np.array([degree for _, degree in GRAPH.degree], dtype=float)


class ByMass(LinearQuality):
    def __init__(self, network, masses):
        self.masses = masses
        super().__init__(network)

    def baselines(self, links):
        masses = self.masses[self.places]
        return [Baseline(links, (NullTerm(links.total / masses.sum() ** 2, masses, masses),))]


@pytest.fixture
def masses():
    @dataclass(frozen=True)
    class Masses(QualitySpec, saved_as="masses"):
        values: object

        def _on(self, source):
            return ByMass(source.network, np.array([self.values[node] for node in source.nodes]))

    yield Masses
    del spec.SPECS["masses"]


def test_a_value_for_each_node_follows_the_scan_and_is_saved(masses, tmp_path):
    scales = nxm.multiscale_partitions(GRAPH, quality=masses(DEGREES), significance=3, seed=0)
    assert (scales.best, scales.best.p_value) == ([set(range(2, 8)), set(range(8, 14)), {0, 1}], 1 / 4)
    scales.save(tmp_path / "result")
    score = nxm.partition_score(GRAPH, scales.best, quality=nxm.load(tmp_path / "result").options.quality)
    assert score == pytest.approx(nx.community.modularity(GRAPH, scales.best))


def test_a_mapping_is_refused_rather_than_saved_with_other_keys(masses, tmp_path):
    with pytest.raises(TypeError, match="values, a mapping"):
        nxm.multiscale_partitions(GRAPH, quality=masses(dict(GRAPH.degree)), seed=0).save(tmp_path / "result")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("options", "message"), [({}, "needs a name"), ({"saved_as": "stability"}, "is taken")])
def test_a_spec_needs_a_name_of_its_own(options, message):
    with pytest.raises(TypeError, match=message):
        type("Mine", (QualitySpec,), {}, **options)
