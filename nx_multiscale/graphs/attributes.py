"""What is known of the nodes besides their links."""

from __future__ import annotations

import datetime
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from numbers import Number
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..plumbing.columns import OWN_OUTPUT
from .labels import Ints

if TYPE_CHECKING:
    import pandas as pd

_PLAIN = str, Number, np.bool_, np.datetime64, datetime.date, datetime.time, datetime.timedelta, Enum
_NUMERIC = int, float, np.integer, np.floating, np.bool_


@dataclass(frozen=True, eq=False)
class Attribute:
    """One value, or none, for each node."""

    codes: Ints  # places in `values`, and −1 for none
    values: NDArray[Any]  # distinct and sorted: all numbers, all booleans, or all text

    @classmethod
    def of(cls, given: Iterable[Any]) -> Attribute:
        """Lists, arrays and other compound values count as none, and so do NaN and empty text."""
        given = list(given)
        kinds = set(map(type, given))
        if not kinds <= {int, bool}:
            kinds = {kind for kind in kinds if issubclass(kind, _PLAIN)}
            given = [one if type(one) in kinds and one == one and one != "" else None for one in given]
        is_known, known = np.array([one is not None for one in given], bool), [one for one in given if one is not None]
        codes = np.full(len(given), -1, np.int32)
        if (
            all(issubclass(kind, _NUMERIC) for kind in set(map(type, known)))
            and (numbers := np.array(known)).dtype.kind in "biuf"
        ):
            values, codes[is_known] = np.unique(numbers, return_inverse=True)
            return cls(codes, values)
        texts = list(map(as_unicode, known))
        place = {text: place for place, text in enumerate(sorted(set(texts)))}
        codes[is_known] = list(map(place.__getitem__, texts))
        return cls(codes, np.array(list(place), dtype=object))

    @property
    def is_text(self) -> bool:
        return self.values.dtype == object

    @property
    def n_known(self) -> int:
        return int(np.count_nonzero(self.codes >= 0))

    @cached_property
    def is_whole(self) -> bool:
        """Whether the values are whole numbers, which a table with gaps holds as floats."""
        return self.values.dtype.kind in "iu" or (
            self.values.dtype.kind == "f"
            and bool(((abs(self.values) < 2**53) & (self.values.round() == self.values)).all())
        )

    @cached_property
    def texts(self) -> list[str]:
        """`values` as people write them."""
        if self.values.dtype.kind != "f":
            return list(map(str, self.values.tolist()))
        return [f"{value:.0f}" if self.is_whole else f"{value:.10g}" for value in self.values.tolist()]

    def listed(self) -> list[Any]:
        """Each node's value, or None."""
        return list(map([*self.values.tolist(), None].__getitem__, self.codes.tolist()))


def as_unicode(value: object) -> str:
    """A name from a file system may hold bytes that are no characters, which pandas refuses."""
    return str(value).encode("utf-8", "backslashreplace").decode()


def attributes_of(columns: Mapping[Hashable, Iterable[Any]] | Mapping[str, Any]) -> dict[str, Attribute]:
    """The columns that say anything about the nodes. An earlier result would name each community after itself."""
    found = {str(name): Attribute.of(values) for name, values in columns.items() if not OWN_OUTPUT.fullmatch(str(name))}
    return {name: attribute for name, attribute in found.items() if len(attribute.values)}


def columns_of(frame: pd.DataFrame) -> dict[str, list[Any]]:
    """A DataFrame's columns as plain values, with None for gaps."""
    import pandas as pd

    def plain(column: pd.Series) -> list[Any]:
        kind = column.cat.categories.dtype if isinstance(column.dtype, pd.CategoricalDtype) else column.dtype
        is_text = kind.kind in "mM" or isinstance(kind, pd.IntervalDtype | pd.PeriodDtype)
        return (column.astype(str) if is_text else column).astype(object).where(column.notna(), None).tolist()

    return {str(name): plain(column) for name, column in frame.items()}
