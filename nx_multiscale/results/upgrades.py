"""Bring the header and arrays of a saved result up to the current format, one version at a time."""

from typing import Any

import numpy as np

from ..quality.resolution import middle

Header = dict[str, Any]
Arrays = dict[str, np.ndarray]


def _from_version_1(header: Header, arrays: Arrays) -> None:
    """It had no persistence and no standing, and its best scale was the robust one with most evidence."""
    for index, entry in enumerate(header["scales"]):
        confidence = arrays[entry["community_confidence"]]
        added = {
            "community_persistence": np.full(len(confidence), np.nan),
            "community_robust": confidence.round(2) >= 0.9,
        }
        for name, array in added.items():
            entry[name] = f"{name}_{index}"
            arrays[entry[name]] = array
        entry.update(persistence=np.nan, standing=np.nan)
    for entry in header["rejected"]:
        entry.update(persistence=np.nan)
    ranks = [(entry["robust"], entry["evidence"]) for entry in header["scales"]]
    header.update(best_index=ranks.index(max(ranks)) if ranks else None, cut_index=None)


def _from_version_2(header: Header, arrays: Arrays) -> None:
    """Its values had no tags, the envelope no resolutions, and the rejected candidates no intervals."""
    quality = header["options"]["quality"]

    def array(name: str) -> dict[str, str]:
        return {"@array": name}

    def with_arrays(entry: Header) -> Header:
        named = "membership", "community_confidence", "community_persistence", "community_robust"
        return entry | {key: array(entry[key]) for key in named if key in entry}

    def scale(entry: Header) -> Header:
        del entry["modularity_resolution"], entry["r"]  # both follow from the rest
        shape = [len(header["nodes"]), len(arrays[entry["community_confidence"]])]
        return with_arrays(entry) | {"affinity": {"@sparse": [list(map(array, entry["affinity"])), shape]}}

    def interval(entry: Header) -> list[float] | None:
        own = (one["interval"] for one in header["envelope"] if one["membership"] == entry["membership"])
        return min(own, key=lambda ends: ends[0] / ends[1], default=None)

    def resolution(entry: Header) -> float:
        is_discrete = isinstance(quality, dict) and quality.get("stability", {}).get("walk") == "discrete"
        return 1 / max(round(1 / middle(*entry["interval"])), 1) if is_discrete else middle(*entry["interval"])

    header["edges"] = list(map(array, header["edges"]))
    if isinstance(quality, dict):
        header["options"]["quality"] = {"@quality": list(*quality.items())}
    header["contents"] = {
        "scales": [{"@partition": ["Scale", scale(entry)]} for entry in header["scales"]],
        "envelope": [
            {"@partition": ["Partition", with_arrays(entry) | {"resolution": resolution(entry)}]}
            for entry in header["envelope"]
        ],
        "rejected": [
            {"@partition": ["Rejected", with_arrays(entry) | {"interval": interval(entry)}]}
            for entry in header["rejected"]
        ],
        "robustness": {"@robustness": {key: array(name) for key, name in header["robustness"].items()}},
        "best_index": header["best_index"],
        "cut_index": header["cut_index"],
    }


def _from_version_3(header: Header, arrays: Arrays) -> None:
    """It had neither the names of igraph's vertices nor notes on the input."""
    header.update(aliases={}, notes=[])


def _from_version_4(header: Header, arrays: Arrays) -> None:
    """It had neither the nodes' attributes nor the versions that found it."""
    header["attributes"] = header["contents"]["versions"] = []


_UPGRADES = {1: _from_version_1, 2: _from_version_2, 3: _from_version_3, 4: _from_version_4}
VERSION = max(_UPGRADES) + 1


def upgrade(header: Header, arrays: Arrays) -> None:
    for version in range(header["version"], VERSION):
        _UPGRADES[version](header, arrays)
