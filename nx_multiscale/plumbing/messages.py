"""Messages that name options, which read as keywords in Python and as flags in the command."""

import sys
import warnings
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, Self

_GO_BETWEENS = "nx_multiscale", "networkx", "sklearn"


class Keyword(NamedTuple):
    """An option in a message, alone or with a value."""

    name: str
    value: object = ...  # for none, as None is a value

    def __str__(self) -> str:
        if self.value is ...:
            return self.name
        return f'{self.name}="{self.value}"' if isinstance(self.value, str) else f"{self.name}={self.value!r}"


class Message(str):
    """The text of an error of any type. It keeps its keywords apart, so that the command can spell them its way."""

    parts: tuple[str | Keyword, ...]

    def __new__(cls, *parts: str | Keyword) -> Self:
        message = super().__new__(cls, "".join(map(str, parts)))
        message.parts = parts
        return message

    def spelled(self, spell: Callable[[Keyword], str], between: str = ", ") -> str:
        """`between` parts keywords that follow one another."""
        runs = groupby(self.parts, lambda part: isinstance(part, Keyword))
        return "".join(between.join(map(spell, run)) if keywords else "".join(map(str, run)) for keywords, run in runs)  # type: ignore[arg-type]


def invalid(name: str, requirement: str, value: object, advice: str = "") -> ValueError:
    """The error for an option whose value is not what it must be."""
    return ValueError(Message(Keyword(name), f" must be {requirement}, not {value!r}. {advice}".rstrip()))


def warn_caller(text: str, category: type[Warning]) -> None:
    """Warn at the caller's own line, however many calls of this package and of its hosts lie between."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "networkx").split(".")[0] in _GO_BETWEENS:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, category, level)


def counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("ity") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"
