"""Time and memory of the whole job on large graphs, on one core and on all."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import datasets
import families
from measure import watched
from scipy import sparse
from tables import print_table


def job(matrix: sparse.csr_array, **options: object) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        sparse.save_npz(path := Path(folder, "graph.npz"), matrix, compressed=False)
        return watched("one_job.py", path, json.dumps(options))


def real_graphs() -> Iterator[dict]:
    for name in ("brightkite", "ego-twitter"):
        matrix = datasets.matrix(name)
        for optimizer in ("auto", "numba"):
            alone, result = job(matrix, optimizer=optimizer, n_jobs=1), job(matrix, optimizer=optimizer)
            yield {
                "graph": name,
                "optimizer": optimizer,
                "one core, s": alone["seconds"],
                "all cores, s": result["seconds"],
                "gain": alone["seconds"] / result["seconds"],
                "GiB, largest process": result["largest"],
                "GiB, all": result["together"],
            }


def growth() -> Iterator[dict]:
    runs = [({"optimizer": optimizer}, (14_000, 140_000, 1_400_000)) for optimizer in ("numba", "auto")]
    for options, sizes in [*runs, ({"quality": "stability"}, (10_000, 100_000))]:
        before = None
        for n_nodes in sizes:
            matrix = families.nested_matrix(n_nodes)
            result = job(matrix, **options)
            yield {
                "option": "{}={}".format(*next(iter(options.items()))),
                "nodes": n_nodes,
                "edges": matrix.nnz // 2,
                "seconds": result["seconds"],
                "growth in time": result["seconds"] / before["seconds"] if before else "",
                "GiB, all": result["together"],
                "growth in memory": result["together"] / before["together"] if before else "",
                "communities": result["communities"],
            }
            before = result


def main() -> None:
    for table in (*([real_graphs] if datasets.FOLDER.is_dir() else []), growth):
        print_table(table())
