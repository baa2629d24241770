"""Turn the two columns of an edge list's ends into nodes."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd

from ..graphs.labels import Ints
from ..plumbing.messages import counted
from .columns import Ends, Layout
from .content import Content
from .errors import GraphFileError
from .records import Records
from .vocabulary import MISSING, SPREADSHEET_ERROR, named_ends, twins

_ENOUGH_TO_TELL = 10  # names


def number_nodes(
    layout: Layout, ends: Ends, content: Content, two_mode: bool, titles: list[str]
) -> tuple[Records, Ints | slice]:
    """The names in order of first appearance, with each row's ends among them; and the rows that are edges."""
    table = layout.table
    kinds = "i" if all(table.cells(end, layout.start).dtype.kind == "i" for end in ends) else ""
    codes, typed = pd.factorize(np.column_stack([table.cells(end, layout.start, kinds) for end in ends]).ravel())
    rows: Any = slice(None)
    if kinds:
        names = list(map(str, typed.tolist()))
    else:
        names = [unicodedata.normalize("NFC", name.strip()) for name in typed]
        rows = _rows_with_both_ends(names, codes, layout, content)
        if names != typed.tolist() or not isinstance(rows, slice):
            codes, distinct = pd.factorize(np.array(names, dtype=object)[codes.reshape(-1, 2)[rows].ravel()])
            names = distinct.tolist()
        _note_alike(names, content)
    if two_mode:
        codes, keys = pd.factorize(2 * codes + np.arange(len(codes)) % 2)
        records = Records([names[key] for key in (keys // 2).tolist()], codes[0::2], codes[1::2])
        records.set_modes((keys % 2).tolist(), titles if all(titles) and titles[0] != titles[1] else ("left", "right"))
        return records, rows
    is_open = content.options.two_mode is None and _may_be_two_kinds(titles) and all(map(str.isdecimal, names))
    if is_open and (both := np.isin(codes[0::2], codes[1::2])).any():
        pair = " and ".join(f"{title} {names[codes[2 * both.argmax()]]}" for title in titles)
        content.assumptions.append(f"{pair} taken to be one node, unless declared two-mode")
    return Records(names, codes[0::2], codes[1::2]), rows


def _rows_with_both_ends(names: list[str], codes: Ints, layout: Layout, content: Content) -> Ints | slice:
    def error(numbers: list[int], problem: str, *remedy: Any) -> GraphFileError:
        row, end = divmod(int(np.isin(codes, numbers).argmax()), 2)
        cause = f"the {('source', 'target')[end]} {problem.format(names[codes[2 * row + end]])}"
        return GraphFileError(cause, layout.table.lines[layout.start + row], *remedy)

    skip = content.options.skip_missing
    if broken := [number for number, name in enumerate(names) if "\n" in name]:
        raise error(broken, "runs over several lines; check its quotation marks")
    marks = [number for number, name in enumerate(names) if name in MISSING]
    gaps = [number for number, name in enumerate(names) if name[:1] in "#" and _is_blank(name)]
    if skip:
        rows = np.flatnonzero(~np.isin(codes, gaps + marks).reshape(-1, 2).any(axis=1))
        content.notes.append(f"{counted(len(codes) // 2 - len(rows), 'row')} without both ends skipped")
        return rows
    if gaps:
        is_gap = np.isin(codes, gaps)
        if not layout.table.separator and (is_gap[0::2] & ~is_gap[1::2]).sum() > 1:
            raise error(gaps, "is missing; fill in any merged cells")
        raise error(gaps, "is {}" if names[gaps[0]] else "is missing", "skip_missing", [True])
    if marks and skip is None and len(others := [name for name in names if name not in MISSING]) >= _ENOUGH_TO_TELL:
        uses = np.bincount(codes)
        is_hub = uses[marks].max() > 2 * np.delete(uses, marks).max()
        if is_hub or all(map(str.isdecimal, others)) or not all(names[mark].isalpha() for mark in marks):
            raise error(marks, "is {!r}, which may mean that there is none", "skip_missing", [True, False])
        content.assumptions.append(f"{names[marks[0]]} taken to be a node, and not a missing one")  # as Namibia is
    return slice(None)


def _is_blank(name: str) -> bool:
    return not name or bool(SPREADSHEET_ERROR.fullmatch(name))


def _note_alike(names: list[str], content: Content) -> None:
    spelled: dict[str, str] = {}
    for name in names:
        if (first := spelled.setdefault(name.casefold().removesuffix(".0").rstrip("."), name)) != name:
            content.assumptions.append(f"{first} and {name} taken to be different nodes")
            return


def _may_be_two_kinds(titles: list[str]) -> bool:
    """As user and item may, but not u and v, follower and followee, or init_node and term_node."""
    first, second = (title.lower().removesuffix("id") for title in titles)
    differ = first[:3] != second[:3] and first[-4:] != second[-4:] and not (named_ends(titles) or twins(titles))
    return differ and all(len(title) > 2 and not title.isdecimal() for title in titles)
