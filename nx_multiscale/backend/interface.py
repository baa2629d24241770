"""The object that networkx dispatches to."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

import networkx as nx

from _nx_multiscale.info import SERVED_FUNCTIONS

from . import clustering, communities, scores
from .pinned_tests import expect_failures
from .serving import Service


class Backend:
    """Has one attribute for each function that it serves."""

    on_start_tests = staticmethod(expect_failures)

    def __init__(self, services: Iterable[Service]) -> None:
        self._services: dict[str, Service] = {}
        for service in services:
            self.add(service)

    def add(self, service: Service) -> None:
        @wraps(service.function)
        def run(G: Any, *args: Any, **kwargs: Any) -> Any:
            _forget_conversion(G)
            return service.function(G, *args, **kwargs)

        self._services[run.__name__] = service
        setattr(self, run.__name__, run)

    def can_run(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why the call cannot be honoured."""
        service = self._services[name]
        if name in SERVED_FUNCTIONS and (unknown := service.unknown_argument(args, kwargs)):
            return unknown
        return service.objection(service.declines, args, kwargs) or True

    def should_run(self, name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
        """True, or why a call that does not name the backend is better left to networkx."""
        service = self._services[name]
        return service.objection(service.avoids, args, kwargs) or True

    @staticmethod
    def convert_from_nx(graph: nx.Graph, **_: Any) -> nx.Graph:
        """Each function reads the live graph, because a cached copy would miss `G[u][v]["weight"] = 5`."""
        return graph

    @staticmethod
    def convert_to_nx(result: Any, **_: Any) -> Any:
        return result


def _forget_conversion(graph: Any) -> None:
    """networkx caches even an unchanged graph, and would warn on the next call that it may be stale."""
    (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).pop("multiscale", None)


_DEFINED = vars(clustering) | vars(communities) | vars(scores)
backend = Backend(_DEFINED[name] for name in SERVED_FUNCTIONS)
