"""From raw points to labels: accuracy on labelled sets and on noise, and speed beside scanpy."""

import warnings
from collections.abc import Iterator

import datasets
import field
import numpy as np
import real
from accuracy import each
from measure import watched
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score
from tables import print_table

import nx_multiscale as nxm

SEEDS = range(3)
Case = tuple[np.ndarray, list[np.ndarray]]


def labelled(path: object) -> Case:
    data = np.load(path)
    return data["points"], [data[key] for key in data if key.startswith("labels_")]


def fitted(points: np.ndarray, **options: object) -> nxm.MultiscaleClustering:
    with warnings.catch_warnings(action="ignore", category=nxm.NoScalesWarning):
        return nxm.MultiscaleClustering(n_jobs=1, **options).fit(points)


def closest(case: Case, *found: np.ndarray) -> float:
    return max(adjusted_rand_score(known[known >= 0], labels[known >= 0]) for known in case[1] for labels in found)


def scores(case: Case, seed: int, n_neighbors: int | None = None) -> tuple[float, float]:
    model = fitted(case[0], random_state=seed, n_neighbors=n_neighbors)
    return closest(case, model.labels_), closest(case, model.labels_, *(scale.membership for scale in model.scales_))


def accuracy() -> Iterator[dict]:
    import scanpy as sc

    digits, blood = load_digits(), sc.datasets.pbmc68k_reduced()
    kinds = blood.obsm["X_pca"], [blood.obs["bulk_labels"].cat.codes.to_numpy()]
    groups = {
        "37 labelled sets": [labelled(path) for path in real.paths("points")],
        "digits": [(digits.data, [digits.target])],
        "cell lines": [labelled(datasets.FOLDER / "cell-lines.npz")],
        "pbmc68k_reduced": [kinds],
    }
    for name, cases in groups.items():
        by_seed = np.array([np.mean(each(scores, ((case, seed) for case in cases)), axis=0) for seed in SEEDS])
        yield {
            "points": name,
            "labels_, by seed": ", ".join(f"{one:.3f}" for one in by_seed[:, 0]),
            "nearest scale": f"{by_seed[:, 1].mean():.3f}",
            "HDBSCAN": f"{np.mean([closest(case, field.hdbscan(case[0])) for case in cases]):.3f}",
        }
    sc.tl.leiden(blood, flavor="igraph")
    ours = [closest(kinds, nxm.multiscale_partitions(blood, seed=seed).best.membership) for seed in SEEDS]
    theirs = closest(kinds, blood.obs["leiden"].cat.codes.to_numpy())
    print(f"On pbmc68k_reduced's own graph: {', '.join(f'{one:.3f}' for one in ours)}; sc.tl.leiden {theirs:.3f}.\n")


def has_scale(size: int, dimension: int, law: str, seed: int, n_neighbors: int) -> bool:
    points = getattr(np.random.default_rng(seed), law)(size=(size, dimension))
    return bool(fitted(points, random_state=seed, n_neighbors=n_neighbors).scales_)


def by_neighbours() -> Iterator[dict]:
    cases = [labelled(path) for path in real.paths("points")]
    clouds = [
        (n, d, law, n + d) for n in (200, 500, 1500) for d in (1, 2, 3, 5, 10, 30) for law in ("normal", "random")
    ]
    for number in 7, 10, 14, 20, 30:
        yield {
            "n_neighbors": str(number),
            "37 labelled sets": f"{np.mean(each(scores, ((case, 0, number) for case in cases)), axis=0)[0]:.3f}",
            f"of {len(clouds)} single clouds, with a scale": sum(each(has_scale, ((*one, number) for one in clouds))),
        }


def speed() -> Iterator[dict]:
    for size in 10_000, 100_000:
        ours, theirs = (watched("points_job.py", side, size) for side in ("ours", "scanpy"))
        for run in "first", "again":
            yield {
                "points": size,
                "run": run,
                "ours, s": ours[run],
                "scanpy, s": theirs[run],
                "ratio": ours[run] / theirs[run],
                "our GiB": ours["together"],
                "our index": ours["index"],
            }


def main() -> None:
    for table in (accuracy, by_neighbours, speed) if datasets.FOLDER.is_dir() else (speed,):
        print_table(table())
