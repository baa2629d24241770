"""The contributors' page is true: each of its examples is one new file in a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

TRIAL = """
import networkx as nx, numpy as np, nx_multiscale as nxm
from _nx_multiscale.command import main, parser
from nx_multiscale.quality.kinds.damped import Damped

G = nx.relabel_nodes(nx.ring_of_cliques(4, 8), str)
cliques = [{str(node) for node in range(first, first + 8)} for first in range(0, 32, 8)]

A, k = nx.to_numpy_array(G), np.sqrt([degree for _, degree in G.degree])
inside = np.arange(32)[:, None] // 8 == np.arange(32) // 8
expected = (A / A.sum() - np.outer(k, k) / k.sum() ** 2)[inside].sum()
assert np.isclose(nxm.partition_score(G, cliques, quality="damped"), expected)
assert np.isclose(nxm.partition_score(G, cliques, quality=Damped(1)), nx.community.modularity(G, cliques))

scales = nxm.multiscale_partitions(G, quality=Damped(0.8), optimizer="twice", significance=3, n_jobs=2, seed=0)
assert scales.best == cliques and scales.best.p_value == 1 / 4
scales.save("result.npz")
assert nxm.load("result.npz").options.quality == Damped(0.8)

records = {node: {"to": dict(G[node])} for node in reversed(list(G))}
assert sorted(map(sorted, nxm.multiscale_communities(records, seed=0))) == sorted(map(sorted, cliques))
scales.annotate(records)
assert all(record["scale_0"] == int(node) // 8 for node, record in records.items())

assert "damped" in parser().format_help() and "twice" in parser().format_help()
nx.write_edgelist(G, "edges.txt", data=False)
assert main(["edges.txt", "--quality", "damped", "--optimizer", "twice"]) == 0
"""


def test_a_quality_an_input_and_an_optimiser_take_one_file_each(tmp_path):
    for package in ("nx_multiscale", "_nx_multiscale"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("__pycache__"))
    page = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    for name, code in examples:
        assert not (tmp_path / name).exists()
        (tmp_path / name).write_text(code, encoding="utf-8")
    trial = subprocess.run([sys.executable, "-c", TRIAL], cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert trial.returncode == 0, trial.stderr
