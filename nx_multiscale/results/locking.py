"""Keep what a result hands out from changing it."""

from typing import Any

import numpy as np
from scipy import sparse


def locked[Value](value: Value) -> Value:
    """The value itself, made read-only if it is an array."""
    array = value.data if isinstance(value, sparse.csr_array) else value
    if isinstance(array, np.ndarray):
        array.flags.writeable = False
    return value


class ReadOnlyArrays:
    """For a frozen dataclass, whose arrays could otherwise be changed in place."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            locked(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()
