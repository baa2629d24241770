"""The saved format: a NumPy ``.npz`` archive of plain arrays with a JSON header. docs/results.md describes it."""

from __future__ import annotations

import json
import os
import zipfile
import zlib
from collections.abc import Hashable, Mapping
from dataclasses import asdict, fields
from typing import Any

import numpy as np
from scipy import sparse

from ..graphs.labels import count
from ..graphs.network import Network
from ..graphs.source import Source
from ..quality.catalog import QualityChoice
from ..quality.custom import NullModel
from ..quality.stability import Stability
from . import nodes
from .atomic import replacing
from .robustness import Robustness
from .scale import Scale
from .scales import Optimum, Options, Rejected, Scales

FORMAT, VERSION = "nx_multiscale.Scales", 2

_SCALE_ARRAYS = "membership", "community_confidence", "community_persistence", "community_robust"
_SCALE_VALUES = tuple(
    field.name for field in fields(Scale) if field.name not in ("source", "interval", "affinity", *_SCALE_ARRAYS)
)
_REJECTED_VALUES = tuple(field.name for field in fields(Rejected) if field.name != "membership")
_OVERALL_VALUES = "n_small_components", "best_index", "cut_index"
_CURVES = tuple(field.name for field in fields(Robustness))


def save(scales: Scales, path: str | os.PathLike[str]) -> None:
    source, network = scales.source, scales.source.network
    arrays: dict[str, Any] = {}
    names: dict[int, str] = {}

    def stored(array: np.ndarray) -> str:
        """The name of an array in the archive; one that is used twice is stored once."""
        name = names.setdefault(id(array), str(len(names)))
        arrays[name] = array
        return name

    header = {
        "format": FORMAT,
        "version": VERSION,
        "nodes": [nodes.encode(node) for node in source.nodes],
        "edges": [stored(array) for array in (network.sources, network.targets, network.weights)],
        "directed": network.directed,
        "unit": source.unit,
        **{name: getattr(scales, name) for name in _OVERALL_VALUES},
        "options": vars(scales.options)
        | {
            "quality": _encode_quality(scales.options.quality, source),
            "weight": _encode_weight(scales.options.weight),
        },
        "scales": [
            {name: getattr(scale, name) for name in (*_SCALE_VALUES, "interval")}
            | {name: stored(getattr(scale, name)) for name in _SCALE_ARRAYS}
            | {"affinity": [stored(getattr(scale.affinity, part)) for part in ("data", "indices", "indptr")]}
            for scale in scales
        ],
        "envelope": [{"membership": stored(one.membership), "interval": one.interval} for one in scales.envelope],
        "rejected": [
            {name: getattr(one, name) for name in _REJECTED_VALUES} | {"membership": stored(one.membership)}
            for one in scales.rejected
        ],
        "robustness": {name: stored(getattr(scales.robustness, name)) for name in _CURVES},
    }
    text = json.dumps(header, default=lambda value: value.tolist())
    with replacing(path) as stream:
        np.savez_compressed(stream, header=np.frombuffer(text.encode(), np.uint8), **arrays)


def load(path: str | os.PathLike[str]) -> Scales:
    """Read the result that `Scales.save` wrote. No code in the file is ever run.

    Raises
    ------
    ValueError
        If the file is cut off, is not a saved result, or has a newer format than this release reads.
    """
    with open(path, "rb") as stream:
        try:
            with np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
                header = json.loads(archive["header"].tobytes())
                is_newer = header["format"] == FORMAT and header["version"] > VERSION
                if not is_newer:
                    arrays = dict(archive)
                    if header["version"] == 1:
                        _upgrade_version_1(header, arrays)
                    return _restored(header, arrays)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            LookupError,
            TypeError,
            ValueError,
            RuntimeError,
        ) as error:
            raise ValueError(
                f"{os.fspath(path)} is not a result written by Scales.save, or it is damaged or cut off. "
                "To read a graph, use read_graph."
            ) from error
    raise ValueError(
        f"{os.fspath(path)} has format version {header['version']}, and this release reads up to {VERSION}. "
        "Upgrade nx-multiscale."
    )


def _upgrade_version_1(header: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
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


def _restored(header: dict[str, Any], arrays: Mapping[str, Any]) -> Scales:
    names = [nodes.decode(value) for value in header["nodes"]]
    sources, targets, weights = (arrays[name] for name in header["edges"])
    source = Source(Network(len(names), sources, targets, weights, header["directed"]), names, header["unit"])

    def pair(values: list[float] | None) -> Any:
        return values and tuple(values)

    def scale(entry: dict[str, Any]) -> Scale:
        labels = arrays[entry["membership"]]
        return Scale(
            source,
            interval=pair(entry["interval"]),
            affinity=sparse.csr_array(tuple(arrays[name] for name in entry["affinity"]), (len(labels), count(labels))),
            **{name: arrays[entry[name]] for name in _SCALE_ARRAYS},
            **{name: entry[name] for name in _SCALE_VALUES},
        )

    options = header["options"]
    options |= {
        "quality": _decode_quality(options["quality"]),
        "resolution": pair(options["resolution"]),
        "weight": nodes.decode(options["weight"]),
    }
    return Scales(
        source,
        scales=tuple(map(scale, header["scales"])),
        envelope=tuple(Optimum(arrays[one["membership"]], pair(one["interval"])) for one in header["envelope"]),
        rejected=tuple(Rejected(**one | {"membership": arrays[one["membership"]]}) for one in header["rejected"]),
        robustness=Robustness(**{name: arrays[header["robustness"][name]] for name in _CURVES}),
        options=Options(**options),
        **{name: header[name] for name in _OVERALL_VALUES},
    )


def _encode_weight(weight: Any) -> Any:
    return nodes.encode(weight if isinstance(weight, Hashable) else tuple(map(float, weight)))


def _encode_quality(quality: QualityChoice, source: Source) -> Any:
    if isinstance(quality, NullModel):
        return {"null_model": quality.in_node_order(source)}
    return {"stability": asdict(quality)} if isinstance(quality, Stability) else quality


def _decode_quality(value: Any) -> QualityChoice:
    if isinstance(value, str):
        return value
    if "stability" in value:
        return Stability(**value["stability"])
    first, *others = (NullModel(outward, inward, coefficient=factor) for outward, inward, factor in value["null_model"])
    return sum(others, first)
