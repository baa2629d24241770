"""A cache for functions of arrays, which cannot be hashed."""

import weakref
from collections.abc import Callable
from functools import wraps
from typing import Any, cast


def remembered[Function: Callable[..., Any]](function: Function) -> Function:
    """Keep each result for as long as those very arguments live. Nobody may change them, and it must not hold them."""
    known: dict[tuple[int, ...], tuple[Any, list[weakref.ref[Any]]]] = {}

    @wraps(function)
    def remembering(*arguments: Any) -> Any:
        if (key := tuple(map(id, arguments))) not in known:
            watchers = [weakref.ref(one, lambda _: known.pop(key, None)) for one in arguments if one is not None]
            known[key] = function(*arguments), watchers
        return known[key][0]

    return cast(Function, remembering)
