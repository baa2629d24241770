"""Add the package's own functions to `networkx.community`."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

# networkx has no public way to add an algorithm, or to ask whether a name is taken; a taken one is an error.
from networkx.utils.backends import _registered_algorithms

from _nx_multiscale.info import NEW_FUNCTIONS, TAKES_NO_GRAPH

from .interface import backend
from .serving import Function, Service


def register(namespace: Mapping[str, Any]) -> None:
    """Publish the functions of `namespace` that `NEW_FUNCTIONS` names. It is safe to call again."""
    for name in NEW_FUNCTIONS:
        function = namespace[name]
        if name not in TAKES_NO_GRAPH:
            backend.add(Service(function))
        if not _belongs_to_others(name):
            setattr(nx.community, name, function if name in TAKES_NO_GRAPH else _dispatchable(function))


def _belongs_to_others(name: str) -> bool:
    present = getattr(nx.community, name, None) or _registered_algorithms.get(name)
    return present is not None and not present.__module__.startswith("nx_multiscale.")


def _dispatchable(function: Function) -> Function:
    _registered_algorithms.pop(function.__name__, None)  # an earlier import of this package may have taken it
    dispatchable = nx._dispatchable(function, preserve_all_attrs=True)
    dispatchable.__module__ = __name__
    return dispatchable


def __getattr__(name: str) -> Function:
    """Let pickle find the dispatchable functions, also in a process that has yet to import the package."""
    if name in NEW_FUNCTIONS:
        return getattr(nx.community, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
