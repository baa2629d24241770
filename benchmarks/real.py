"""Public labelled data, beside what a user would run instead, and whether the answer holds still."""

from collections.abc import Iterator
from pathlib import Path

import datasets
import field
import numpy as np
import pandas as pd
from accuracy import each, scan
from sklearn.metrics import adjusted_rand_score
from tables import print_table

KINDS = "graphs", "points"


def paths(kind: str) -> list[Path]:
    return sorted((datasets.FOLDER / "field" / kind).glob("*.npz"))


def answer(scales: object) -> np.ndarray:
    """What `multiscale_communities` returns, as labels."""
    return (scales.best or scales.cut or scales.envelope[0]).membership


def holds_still(path: Path) -> list[bool]:
    matrix = field.load(path)[0]
    first, *others = (answer(scan(matrix, **options)) for options in ({}, {"seed": 1}, {"optimizer": "numba"}))
    return [adjusted_rand_score(first, other) >= 0.7 for other in others]


def scores() -> Iterator[dict]:
    for kind in KINDS:
        for name, seeds in (("0", [0]), ("1 to 4", range(1, 5))):
            means = pd.DataFrame(each(field.measure, ((path, seed) for path in paths(kind) for seed in seeds))).mean()
            yield {"sets": f"{len(paths(kind))} {kind}", "seeds": name} | {
                column: f"{means[column]:.3f}" if column in means else ""
                for column in ("one", "leiden", "hdbscan", "nearest", "loop", "scales")
            }


def steadiness() -> Iterator[dict]:
    for kind in KINDS:
        same = np.array(each(holds_still, ((path,) for path in paths(kind))))
        totals = *same.sum(axis=0).tolist(), int(same.all(axis=1).sum())
        yield {"sets": f"{len(same)} {kind}"} | dict(zip(("another seed", "numba", "both"), totals, strict=True))


def main() -> None:
    for table in (scores, steadiness) if datasets.FOLDER.is_dir() else ():
        print_table(table())
