"""Read weights written with either decimal mark."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..graphs.labels import Floats, Ints
from .errors import GraphFileError

_NUMBER = re.compile(r"[-+−]?[.,]?\d[\d.,]*(?:[\s'\u2019]\d{3}[\d.,]*)*(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[, \xa0\u202f'\u2019](?<=\d.)(?<!\b0.)(?<!\d{4}.)(?=\d{3}(?!\d))")
_SWAP_MARKS = str.maketrans(",.", ".,")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def to_numbers(block: NDArray[Any], decimal: str | None, separator: str, lines: Sequence[int] | Ints) -> Floats:
    """The cells of the rows at these lines as finite numbers, read with the one decimal mark that suits them all."""
    if block.dtype != object:
        return block.astype(float)
    cells, width = block.ravel().tolist(), math.prod(block.shape[1:])
    joined = "\0".join(cells)
    # Where semicolons separate, 1.234 may come from a country that means 1234.
    marks = decimal or (".," if "," in joined or (separator == ";" and "." in joined) else ".")
    spellings = [_in_python_spelling(cells, joined, mark) for mark in marks]
    readings = [numbers for numbers in map(_finite_floats, spellings) if numbers is not None]
    if not readings:
        place = max(map(_first_fault, spellings))
        found = repr(cells[place]) if cells[place] else "missing"
        cause, line = f"the weight is {found}, but must be a finite number; correct it, or", int(lines[place // width])
        if block.ndim == 2:
            raise GraphFileError(f"{cause} leave its cell empty for no edge", line)
        raise GraphFileError(f"{cause} ignore weights", line, "weight", [None])
    if (differ := readings[0] != readings[-1]).any():
        place = int(differ.argmax())
        cause = f"{cells[place]!r} may mean {readings[0][place]:g} or {readings[1][place]:g}"
        raise GraphFileError(cause, int(lines[place // width]), "decimal", list(marks))
    return readings[0].reshape(block.shape)


def _in_python_spelling(cells: Sequence[str], joined: str, mark: str) -> Sequence[str]:
    plain = _THOUSANDS.sub("", joined.translate(_SWAP_MARKS) if mark == "," else joined).replace("−", "-")
    return cells if plain == joined else plain.split("\0")


def _finite_floats(cells: Sequence[str]) -> Floats | None:
    try:
        numbers = np.fromiter(map(float, cells), float, len(cells))
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def _first_fault(cells: Sequence[str]) -> int:
    low, high = 0, len(cells)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if _finite_floats(cells[low:middle]) is None else (middle, high)
    return low
