"""What people and programs call their columns and attributes."""

import re
from collections.abc import Sequence
from itertools import pairwise

SPREADSHEET_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL)!|NAME\?)")
MISSING = frozenset(["NA", "N/A", "NaN", "nan", "NULL", "\\N", "-", "--", "---"])
_PADDING = r"(?:node|vertex|id|name|label)"
_SOURCE = re.compile(rf"{_PADDING}*(?:source|src|from|origin|sender|ego|citing|start{_PADDING}){_PADDING}*")
_TARGET = re.compile(
    rf"{_PADDING}*(?:target|tgt|trg|dst|to|dest|destination|receiver|recipient|alter|cited|end{_PADDING}){_PADDING}*"
)
_WEIGHT = re.compile(r"(?:edge)?weights?")
_LIKELY_WEIGHT = re.compile(r"w|wt|value|count|n|freq|frequency|strength|rating|sign|combinedscore|gewicht|poids|peso")
_RELATION = re.compile(r"(?:edge|link|rel)?type|kind|relation(?:ship)?|interaction|layer(?:id)?|level")
_BOOKKEEPING = re.compile(
    r"|(?:edge|link|su|row)?id|key|index|unnamed0|label|ts?|time(?:stamp|set|step)?|date(?:time)?|year|start|end"
)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _places(pattern: re.Pattern[str], names: Sequence[str]) -> list[int]:
    return [place for place, name in enumerate(names) if pattern.fullmatch(_plain(name))]


def named_ends(names: Sequence[str]) -> tuple[int, int] | None:
    """The places of the source and the target, if these names give both."""
    sources, targets = _places(_SOURCE, names), _places(_TARGET, names)
    return (sources[0], targets[0]) if sources and targets else None


def named_weights(names: Sequence[str]) -> list[int]:
    """The places of the names that say weight, or else of those that usually mean it."""
    return _places(_WEIGHT, names) or _places(_LIKELY_WEIGHT, names)


def says_weight(name: str) -> bool:
    return bool(_places(_WEIGHT, [name]))


def is_bookkeeping(name: str) -> bool:
    """Whether a column of this name holds neither nodes nor weights."""
    return bool(_places(_BOOKKEEPING, [name]))


def lists_nodes(names: Sequence[str]) -> bool:
    """Whether this is the header of the table of nodes that goes with Gephi's table of edges."""
    return list(map(_plain, names[:2])) == ["id", "label"] and not (named_ends(names) or twins(names))


def says_total(name: str) -> bool:
    return _plain(name) in ("total", "totals", "grandtotal", "sum", "all")


def says_effort(name: str) -> bool:
    """Whether a row or column of an ecologist's matrix says how much was seen, and not with whom."""
    return bool(re.fullmatch(r"abundance|num\w*of\w+sampled|frequencyofoccurrences?", _plain(name)))


def is_relation(name: str) -> bool:
    return bool(_places(_RELATION, [name]))


def is_id(name: str) -> bool:
    return bool(re.search(r"(?:(?<![a-zA-Z])(?i:id)|[a-z]I[dD])(?![a-zA-Z])", name))


def twins(names: Sequence[str]) -> tuple[int, int] | None:
    """The first neighbours whose names go together as gene1 and gene2 do, or protein_a and protein_b."""
    for place, (first, second) in enumerate(pairwise(map(_plain, names))):
        if first[:1].isalpha() and first[:-1] == second[:-1] and first[-1] + second[-1:] in ("12", "ab"):
            return place, place + 1
    return None


def place_of(names: Sequence[str], wanted: str) -> int | None:
    """The place of the name that the caller asked for, in any letter case."""
    exact = [place for place, name in enumerate(names) if name == wanted]
    alike = [place for place, name in enumerate(names) if name.casefold() == wanted.casefold()]
    return next(iter(exact + alike), None)
