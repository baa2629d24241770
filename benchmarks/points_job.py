"""One side of the comparison in points.py, twice in one process: `python points_job.py ours|scanpy POINTS`."""

import json
import sys
import time

import numpy as np
from sklearn.metrics import adjusted_rand_score


def ours(points: np.ndarray) -> np.ndarray:
    import nx_multiscale as nxm

    return nxm.MultiscaleClustering(optimizer="numba", random_state=0).fit_predict(points)


def scanpy(points: np.ndarray) -> np.ndarray:
    import scanpy as sc

    cells = sc.AnnData(points)
    sc.pp.neighbors(cells, use_rep="X")
    for resolution in np.geomspace(0.1, 3, 10):
        sc.tl.leiden(cells, resolution=resolution, flavor="igraph")
    return cells.obs["leiden"].to_numpy()


if __name__ == "__main__":
    rng, size = np.random.default_rng(0), int(sys.argv[2])
    kinds = rng.integers(40, size=size)  # 40 clouds in 10 families, in 50 dimensions
    centres = np.repeat(rng.normal(size=(10, 50)), 4, axis=0) + 0.6 * rng.normal(size=(40, 50))
    points, result = (centres[kinds] + rng.normal(size=(size, 50))).astype(np.float32), {}
    for run in "first", "again":
        start = time.perf_counter()
        labels = {"ours": ours, "scanpy": scanpy}[sys.argv[1]](points)
        result[run] = time.perf_counter() - start
    print(json.dumps(result | {"index": max(adjusted_rand_score(level, labels) for level in (kinds, kinds // 4))}))
