"""The saved format: a NumPy ``.npz`` archive of plain arrays with a JSON header. docs/results.md describes it.

Objects are stored field by field under the names of their classes and fields, so a change of those is a new version in
`upgrades.py`.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse

from ..graphs.attributes import Attribute
from ..graphs.network import Network
from ..graphs.source import Source
from ..graphs.types import Weight
from ..plumbing.atomic import replacing
from ..quality.spec import SPECS, QualitySpec
from . import nodes
from .consistency import checked_contents, checked_partition, checked_source
from .options import Options
from .partition import Partition, Rejected
from .robustness import Robustness
from .scale import Scale
from .upgrades import VERSION, upgrade

FORMAT = "nx_multiscale.Scales"

_PARTITIONS: dict[str, type[Partition]] = {kind.__name__: kind for kind in (Partition, Rejected, Scale)}
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, TypeError, ValueError, RuntimeError


def write(path: str | os.PathLike[str], source: Source, options: Options, **contents: Any) -> None:
    arrays: dict[str, Any] = {}
    names: dict[int, str] = {}

    def tagged(value: Any) -> Any:
        """What JSON has no type for becomes ``{"@kind": parts}``."""
        if isinstance(value, np.ndarray):
            name = names.setdefault(id(value), str(len(names)))  # one that is used twice is stored once
            arrays[name] = value
            return {"@array": name}
        if isinstance(value, sparse.csr_array):
            return {"@sparse": [[value.data, value.indices, value.indptr], value.shape]}
        if isinstance(value, Partition):
            return {"@partition": [type(value).__name__, value.measures()]}
        if isinstance(value, Robustness):
            return {"@robustness": vars(value)}
        if isinstance(value, QualitySpec):
            return {"@quality": [value.saved_as, value._saved(source)]}
        if isinstance(value, np.generic):
            return value.item()
        raise TypeError(f"Cannot save a {type(value).__name__}. Nothing was written.")

    network = source.network
    header = {
        "format": FORMAT,
        "version": VERSION,
        "nodes": [nodes.encode(node) for node in source.nodes],
        "aliases": _encoded_aliases(source),
        "notes": source.notes,
        "attributes": [
            [name, one.codes, one.values.tolist() if one.is_text else one.values]
            for name, one in source.attributes.items()
        ],
        "edges": [network.sources, network.targets, network.weights],
        "directed": network.directed,
        "unit": source.unit,
        "options": vars(options) | {"weight": _encoded_weight(options.weight)},
        "contents": contents,
    }
    text = json.dumps(header, default=tagged)
    with replacing(path) as stream:
        np.savez_compressed(stream, header=np.frombuffer(text.encode(), np.uint8), **arrays)


def _encoded_aliases(source: Source) -> dict[str, list[Any]]:
    encoded = {}
    for attribute, names in source.aliases.items():
        with suppress(TypeError):  # an igraph graph may have any objects as names, and its nodes do without them
            encoded[attribute] = list(map(nodes.encode, names))
    return encoded


def _encoded_weight(weight: Weight) -> Any:
    """An attribute's name is stored as a node's is, and a list of weights as a tuple."""
    if isinstance(weight, Iterable) and not isinstance(weight, str | bytes | tuple | frozenset):
        return nodes.encode(tuple(map(float, weight)))
    return nodes.encode(weight)


def read[Result](path: str | os.PathLike[str], build: Callable[..., Result]) -> Result:
    """Call `build` with the arguments that `write` was given."""
    with open(os.path.expanduser(path), "rb") as stream:
        try:
            with np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
                header = json.loads(archive["header"].tobytes())
                if (too_new := _too_new(header)) is None:
                    arrays = dict(archive)
                    upgrade(header, arrays)
                    return _built(header, arrays, build)
        except _DAMAGE as error:
            raise ValueError(
                f"{os.fspath(path)} is not a result written by Scales.save, or it is damaged or cut off. "
                "To read a graph, use read_graph."
            ) from error
    raise ValueError(f"{os.fspath(path)} {too_new}. Upgrade nx-multiscale.")


def _too_new(header: dict[str, Any]) -> str | None:
    if header["format"] == FORMAT and header["version"] > VERSION:
        return f"has format version {header['version']}, and this release reads up to {VERSION}"
    quality = header["options"]["quality"]
    if isinstance(quality, dict) and "@quality" in quality and (name := quality["@quality"][0]) not in SPECS:
        return f"was found under the quality {name!r}, which this release lacks"
    return None


def _built[Result](header: dict[str, Any], arrays: Mapping[str, Any], build: Callable[..., Result]) -> Result:
    def untagged(value: Any) -> Any:
        """The reverse of `tagged`. Partitions need the source and the options, so those are read first."""
        if isinstance(value, list):
            return tuple(map(untagged, value))
        if not isinstance(value, dict):
            return value
        match {key: untagged(part) for key, part in value.items()}:
            case {"@array": name}:
                return arrays[name]
            case {"@sparse": (parts, shape)}:
                return sparse.csr_array(parts, shape)
            case {"@partition": (kind, measures)}:
                return checked_partition(_PARTITIONS[kind](source, options, **measures))
            case {"@robustness": curves}:
                return Robustness(**curves)
            case {"@quality": (name, parameters)}:
                return SPECS[name]._restored(parameters)
            case plain:
                return plain

    names = [nodes.decode(value) for value in header["nodes"]]
    aliases = {attribute: list(map(nodes.decode, values)) for attribute, values in header["aliases"].items()}
    sources, targets, weights = untagged(header["edges"])
    network = Network(len(names), sources, targets, weights, header["directed"])
    attributes = {
        name: Attribute(codes, np.array(values, object) if isinstance(values, tuple) else values)
        for name, codes, values in untagged(header["attributes"])
    }
    source: Source = checked_source(Source(network, names, header["unit"], aliases, header["notes"], attributes))
    options: Options = Options(**untagged(header["options"]) | {"weight": nodes.decode(header["options"]["weight"])})
    return build(source, options, **checked_contents(untagged(header["contents"])))
