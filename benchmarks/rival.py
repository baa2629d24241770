"""The whole job beside PyGenStability 0.2.5, on the same cores. Neither side's import is timed."""

import json
import subprocess
import tempfile
import venv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import corpus
import datasets
import networkx as nx
from measure import HERE, best_seconds
from scipy import sparse
from tables import print_table

import nx_multiscale as nxm

ENVIRONMENT = HERE.parent / ".venv-pygenstability"  # it needs older libraries than ours
REQUIREMENTS = "pygenstability==0.2.5", "scikit-learn<1.8", "pandas<3"


def their_seconds(matrix: sparse.csr_array, **options: object) -> float:
    python = ENVIRONMENT / "bin" / "python"
    if not (installed := ENVIRONMENT / "installed").exists():
        venv.create(ENVIRONMENT, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *REQUIREMENTS], check=True)
        installed.touch()
    with tempfile.TemporaryDirectory() as folder:
        sparse.save_npz(path := Path(folder, "graph.npz"), matrix)
        command = [python, HERE / "pygenstability_job.py", path, json.dumps(options)]
        return float(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout.split()[-1])


def connected_matrix(graph: nx.Graph) -> sparse.csr_array:
    """PyGenStability takes only connected graphs."""
    return nx.to_scipy_sparse_array(datasets.largest_component(graph), dtype=float)


def our_seconds(matrix: sparse.csr_array, **options: object) -> float:
    return best_seconds(partial(nxm.multiscale_partitions, matrix, seed=0, **options), at_least=0)[0]


def over_the_corpus() -> Iterator[dict]:
    nxm.stability_communities(nx.path_graph(3), optimizer="numba")  # load the compiled kernel
    for tier, families in {"basic": corpus.BASIC, "hard": corpus.HARD}.items():
        theirs = default = compiled = 0.0
        for make in families.values():
            matrix = connected_matrix(make(0).graph)
            theirs += their_seconds(matrix)
            default += our_seconds(matrix)
            compiled += our_seconds(matrix, optimizer="numba")
        yield {
            "corpus": f"{tier} ({len(families)} graphs)",
            "PyGenStability, s": theirs,
            "default, s": default,
            "times as fast": theirs / default,
            "numba, s": compiled,
            "times as fast with numba": theirs / compiled,
        }


def full_stability() -> Iterator[dict]:
    graphs = {"corpus.nested": corpus.nested(0).graph}
    if datasets.FOLDER.is_dir():
        graphs["cora's large component"] = datasets.graph("cora")
    for name, graph in graphs.items():
        matrix = connected_matrix(graph)
        theirs = their_seconds(matrix, constructor="continuous_normalized", n_tries=10, min_scale=-1, max_scale=2)
        ours = our_seconds(matrix, quality="stability")
        yield {
            "full stability": name,
            "PyGenStability, s": theirs,
            "ours, s": ours,
            "times as fast": theirs / ours,
        }


def main() -> None:
    print_table(over_the_corpus())
    print_table(full_stability())
