"""Node names as JSON values that come back equal."""

from collections.abc import Hashable
from typing import Any

import numpy as np


def encode(node: Hashable) -> Any:
    if isinstance(node, np.number | np.bool_ | np.str_) and not isinstance(node, np.timedelta64):
        node = node.item()
    if node is None or (isinstance(node, str | int | float) and node == node):  # NaN never equals itself
        return node
    if isinstance(node, tuple):
        return [encode(part) for part in node]
    if isinstance(node, frozenset):
        return {"set": [encode(part) for part in node]}
    if isinstance(node, bytes):
        return {"bytes": node.hex()}
    raise TypeError(
        f"Cannot save {node!r}: node names must be strings, numbers, bytes, or tuples or frozensets of those. "
        "Rename the nodes first, for instance with nx.relabel_nodes(G, str). Nothing was written."
    )


def decode(value: Any) -> Hashable:
    if isinstance(value, list):
        return tuple(map(decode, value))
    if isinstance(value, dict):
        return frozenset(map(decode, value["set"])) if "set" in value else bytes.fromhex(value["bytes"])
    return value
