"""What each rule and number of the scan and the selection is worth: the accuracy with it off, under Numba."""

from collections.abc import Iterator
from contextlib import ExitStack
from unittest.mock import patch

import corpus
import datasets
import families
import field
import numpy as np
import real
from accuracy import each, scan
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score
from tables import print_table

PLANTED = corpus.BASIC | corpus.HARD | corpus.STRICT | families.FURTHER
CONSTANTS = "selection.constants"

# For each variant, what to replace below the package, and with what.
VARIANTS: dict[str, dict[str, object]] = {
    "as it is": {},
    "no regrouping": {"scan.schedule.Scan._regroup": lambda *_: None},
    "no starts from smooth cuts": {"scan.schedule.Scan._try_coarse_starts": lambda *_: None},
    "no probes where partitions tie": {"scan.schedule.Scan._probe_crossings": lambda *_: None},
    "no allowance for a continuum": {f"{CONSTANTS}.USUAL_LIFE": 0, f"{CONSTANTS}.LUCKY_LIFE": 0},
    "standing without its discounts": {f"{CONSTANTS}.BULK_POWER": 0, f"{CONSTANTS}.SURENESS_POWER": 0},
    "survival from a Jaccard index of 1/2": {f"{CONSTANTS}.SAME_FROM": 0.5},
    "no least confirmed share": {f"{CONSTANTS}.LEAST_CONFIRMED": 0},
    "failed runs as witnesses": {f"{CONSTANTS}.FAILED_RUN": -np.inf},
    "no evidence beside other scales": {"selection.judge.Judge._beats_chance_between": lambda *_: True},
    "no evidence from weights": {"selection.heaviness.Heaviness.gain": lambda self, _: np.zeros(self._shape[0])},
    "no least likeness or novelty": {f"{CONSTANTS}.DISTINCT": -1, f"{CONSTANTS}.LEAST_NEW": 0},
    "no review of chosen scales": {"selection.choice._reviewed": lambda _, member, *__: [member]},
    "no mixed scales": {"selection.choice.divided_further": lambda *_: None},
}


def scan_under(variant: str, graph: object) -> object:
    with ExitStack() as stack:
        for name, replacement in VARIANTS[variant].items():
            stack.enter_context(patch(f"nx_multiscale.{name}", replacement))
        return scan(graph, optimizer="numba")


def is_missed(variant: str, family: str, seed: int) -> bool:
    case = corpus.strictly(PLANTED[family])(seed)
    return corpus.score(case, scan_under(variant, case.graph)) != (len(case.levels), 0)


def scores(variant: str, path: object) -> tuple[float, float]:
    """`one` and `nearest`, as field.py defines them."""
    matrix, labellings, points = field.load(path)
    index = adjusted_mutual_info_score if points is None else adjusted_rand_score
    scales = scan_under(variant, matrix)
    found = [real.answer(scales), *(scale.membership for scale in scales)]
    closest = [max(index(known[known >= 0], labels[known >= 0]) for known in labellings) for labels in found]
    return closest[0], max(closest)


def rows() -> Iterator[dict]:
    for variant in VARIANTS:
        cases = [(variant, family, seed) for family in PLANTED for seed in range(3)]
        row = {"variant": variant, f"misses of {len(cases)}": sum(each(is_missed, cases))}
        for kind in real.KINDS if datasets.FOLDER.is_dir() else ():
            one, nearest = np.mean(each(scores, ((variant, path) for path in real.paths(kind))), axis=0)
            row |= {f"{kind}: one": f"{one:.3f}", f"{kind}: nearest": f"{nearest:.3f}"}
        yield row


def main() -> None:
    print_table(rows())
