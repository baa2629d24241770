"""Are the reported scales right? Planted graphs, random graphs, continua, repeatability and labelled graphs."""

from collections.abc import Callable, Iterable, Iterator

import corpus
import datasets
import families
import networkx as nx
import numpy as np
from joblib import Parallel, delayed
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score
from tables import print_table

import nx_multiscale as nxm

SEEDS = range(10)
TIERS = {"basic": corpus.BASIC, "hard": corpus.HARD, "strict": corpus.STRICT, "further": families.FURTHER}


def each(function: Callable, cases: Iterable[tuple]) -> list:
    return Parallel(-1)(delayed(function)(*case) for case in cases)


def scan(graph: nx.Graph, **options: object) -> nxm.Scales:
    return nxm.multiscale_partitions(graph, **{"seed": 0, "n_jobs": 1} | options)


def is_solved(make: Callable[[int], corpus.Case], seed: int, optimizer: str) -> bool:
    case = make(seed)
    return corpus.score(case, scan(case.graph, optimizer=optimizer)) == (len(case.levels), 0)


def large() -> Iterator[dict]:
    for name, make in families.LARGE.items():
        solved = {o: sum(each(is_solved, ((make, seed, o) for seed in range(4)))) for o in ("auto", "numba")}
        yield {"large family": name} | {f"solved of 4, {optimizer}": n for optimizer, n in solved.items()}


def planted() -> Iterator[dict]:
    for tier, makers in TIERS.items():
        row: dict[str, object] = {"families": tier, "cases": len(makers) * len(SEEDS)}
        for optimizer in ("auto", "numba"):
            row[f"solved, {optimizer}"] = sum(
                each(is_solved, ((m, s, optimizer) for m in makers.values() for s in SEEDS))
            )
        yield row


def mutual_information(name: str, column: str, seed: int) -> tuple[float, float, int]:
    """Of the best reported scale, and of the best partition at any resolution; and the number of scales."""
    graph = datasets.graph(name)
    scales, truth = scan(graph, seed=seed), datasets.labels(name, column, list(graph))
    optima = [optimum for optimum in scales.envelope if optimum.n_communities < len(graph) / 4]
    best = (max(adjusted_mutual_info_score(truth, p.membership) for p in found) for found in (scales, optima))
    return *best, len(scales)


def labelled() -> Iterator[dict]:
    for name, columns in datasets.LABELLED.items():
        for column, target in columns.items():
            reported, anywhere, counts = zip(*each(mutual_information, ((name, column, s) for s in SEEDS)), strict=True)
            yield {
                "labels": f"{name}, {column}",
                "scales": f"{min(counts)} to {max(counts)}",
                "median AMI": f"{np.median(reported):.3f}",
                "lowest": f"{min(reported):.3f}",
                "best at any resolution": f"{np.median(anywhere):.3f}",
                "target": target or "",
                "seeds that reach it": f"{sum(value >= target for value in reported)} of {len(SEEDS)}"
                if target
                else "",
            }


def reports_a_scale(seed: int) -> bool:
    return len(scan(families.random_graph(seed))) > 0


def least_p_value(seed: int) -> float:
    scales = scan(families.random_graph(seed, most_nodes=100), significance=19, optimizer="numba")
    return min((found.p_value for found in [*scales, *scales.rejected]), default=1.0)


def random_graphs() -> Iterator[dict]:
    p_values = np.array(each(least_p_value, ((seed,) for seed in range(100))))
    yield {
        "random graphs": 200,
        "report a scale": sum(each(reports_a_scale, ((seed,) for seed in range(200)))),
        "mean of the least p-value (100 small graphs)": p_values.mean(),
        "share at or below 0.05": (p_values <= 0.05).mean(),
    }


def outcome_of_noise(seed: int) -> str:
    return scan(families.continuum(seed)).outcome


def continua() -> Iterator[dict]:
    outcomes = each(outcome_of_noise, ((seed,) for seed in range(220)))
    yield {"continua": len(outcomes)} | {name: outcomes.count(name) for name in ("continuum", "chance", "scales")}


def stays_the_same(make: Callable[[int], corpus.Case], seed: int) -> list[bool]:
    case = make(seed)
    shuffled = nx.Graph()
    shuffled.add_nodes_from(np.random.default_rng(seed).permutation(len(case.graph)).tolist())
    shuffled.add_edges_from(case.graph.edges(data=True))

    def answer(graph: nx.Graph, **options: object) -> list[np.ndarray]:
        order = np.argsort(list(graph))
        return [scale.membership[order] for scale in scan(graph, **options)]

    first = answer(case.graph)
    others = answer(case.graph, seed=1), answer(shuffled), answer(case.graph, scales_per_decade=16)
    return [
        len(a) == len(first) and all(x >= 0.9 for x in map(adjusted_rand_score, a, first, strict=True)) for a in others
    ]


def repeatability() -> Iterator[dict]:
    same = np.array(each(stays_the_same, ((m, s) for m in (corpus.BASIC | corpus.HARD).values() for s in range(5))))
    changes = "same under another seed", "a shuffled node order", "a scan twice as dense"
    yield {"corpus cases": len(same)} | dict(zip(changes, same.sum(axis=0).tolist(), strict=True))


def main() -> None:
    on_real_data = [labelled] if datasets.FOLDER.is_dir() else []
    for table in (planted, large, random_graphs, continua, repeatability, *on_real_data):
        print_table(table())
