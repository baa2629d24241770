"""A quality with parameters, in the form in which callers pass it as `quality` and results store it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar

from ..graphs.source import Source
from .base import Quality

SPECS: dict[str, type[QualitySpec]] = {}


class QualitySpec(ABC):
    """The caller's parameters for a quality, before there is a graph.

    A subclass gives the name under which it is saved, as in ``class Damped(QualitySpec, saved_as="damped")``. If it
    is a dataclass of numbers, strings, tuples and arrays, `_on` is all that it has to supply. The methods
    start with "_" because the subclasses are public, and only the package calls them.
    """

    saved_as: ClassVar[str]
    signed: ClassVar[bool] = False  # whether the quality takes negative weights

    def __init_subclass__(cls, saved_as: str | None = None) -> None:
        if saved_as is None:
            if not hasattr(cls, "saved_as"):  # else it is saved as its parent
                raise TypeError(f'{cls.__name__} needs a name to be saved under: (QualitySpec, saved_as="...").')
        elif SPECS.get(saved_as, cls).__qualname__ != cls.__qualname__:
            raise TypeError(f"saved_as={saved_as!r} is taken by {SPECS[saved_as].__name__}; choose another name.")
        else:
            cls.saved_as, SPECS[saved_as] = saved_as, cls

    @abstractmethod
    def _on(self, source: Source) -> Quality:
        """The quality with these parameters on a graph."""

    def _saved(self, source: Source) -> Any:
        """The parameters as plain values."""
        for name, value in vars(self).items():
            if isinstance(value, Mapping):  # JSON would turn its keys into strings
                raise TypeError(f"Cannot save {name}, a mapping; {type(self).__name__} must define `_saved`.")
        return vars(self)

    @classmethod
    def _restored(cls, saved: Any) -> QualitySpec:
        """The reverse of `_saved`."""
        return cls(**saved)
