"""Read a table with one edge in each row."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pandas as pd

from ..graphs.labels import Ints
from .columns import Layout
from .errors import GraphFileError
from .records import ReadOptions, Records
from .table import Table
from .vocabulary import named_ends, place_of, says_weight

_KONECT = re.compile(r"\s*(sym|asym|bip)\s+\w+\s*")
_SNAP = re.compile(r"^\s*(un)?directed (?:graph|network)", re.IGNORECASE | re.MULTILINE)


def read_edge_list(table: Table, options: ReadOptions) -> Records:
    """The edges of a table, with what its header and comments say about them."""
    konect, layout = _konect_kind(table), layout_of(table, options)
    table = layout.table
    if len(table.lines) == layout.start:
        raise GraphFileError("the file has a header but no edges", table.line(0))
    ends = layout.ends(options)
    weight = layout.weight(ends, options)
    _check_rows(layout, ends, weight)
    records = Records(*_number_nodes(layout, ends, two_modes=konect == "bip"))
    records.assumptions += table.assumptions
    if stems := {name[:-2] for name in records.nodes if name.endswith(".0")}.intersection(records.nodes):
        records.assumptions.append(f"{min(stems)} and {min(stems)}.0 taken to be different nodes")
    if weight is not None:
        records.weights = table.numbers(table.columns[weight][layout.start :], layout.start)
        records.weight_origin = f"column {layout.key(weight)!r}"
        if options.weight == "auto" and not says_weight(str(layout.key(weight))):
            records.assumptions.append(f"{records.weight_origin} taken to be the weight")
    if konect:
        records.directed = konect == "asym"
    elif snap := _SNAP.search("\n".join(table.comments)):
        records.directed, records.said_directed = (False, False) if snap[1] else (None, True)
    unused = layout.others(*ends, weight)
    for place in unused:
        if {cell.lower() for cell in layout.sample(place)} <= {"directed", "undirected", "mutual"}:
            codes, kinds = pd.factorize(table.columns[place][layout.start :])
            records.directed = np.array([kind.strip().lower() == "directed" for kind in kinds])[codes]
            unused.remove(place)
            break
    if layout.start and not named_ends(layout.names):
        records.notes.append(f"nodes from columns {layout.key(ends[0])!r} and {layout.key(ends[1])!r}")
    if unused:
        listed = ", ".join(repr(layout.key(place)) for place in unused[:8]) + ", …" * (len(unused) > 8)
        (records.notes if layout.names else records.assumptions).append(f"columns not used: {listed}")
    return records


def layout_of(table: Table, options: ReadOptions) -> Layout:
    """The table's columns, under the names that its header or its format gives them."""
    if _konect_kind(table):
        return Layout(table, ["source", "target", "weight", *["time"] * len(table.columns)], 0)
    return _with_cytoscape_ends(Layout.of(table, options))


def spread_dictionaries(text: str, options: ReadOptions) -> tuple[str, ReadOptions]:
    """Put a column of weights in place of the ``{'weight': 2}`` that networkx writes after each edge."""
    if "}" not in text or not re.search(r"[\s,;]\{(?:'.*)?\}$", text[:10_000], re.MULTILINE):
        return text, options
    name = "weight" if options.weight == "auto" else options.weight
    entry = re.compile(rf"'{re.escape(str(name))}': (?:np\.\w+\()?([^,)}}]*)")
    if not entry.search(text):
        return re.sub(r"[ \t,;]\{.*", "", text), options
    text = re.sub(r"\{.*", lambda found: value[1] if (value := entry.search(found[0])) else "1", text)
    return text, replace(options, weight=3, header=False)


def read_sif(text: str, options: ReadOptions) -> Records:
    """Read Cytoscape's rows of a source, a kind of interaction and any number of targets."""
    rows = [line.strip().split("\t" if tabs else None) for tabs in ["\t" in text] for line in text.split("\n")]
    rows = [[cell.strip() for cell in row] for row in rows]
    for line, row in enumerate(rows, 1):
        if len(row) == 2:
            raise GraphFileError("the row has a source and an interaction, but no target", line)
    nodes = pd.Index(dict.fromkeys(name for row in rows for name in row[:1] + row[2:] if name))
    ends = nodes.get_indexer(pd.Index([name for row in rows for end in row[2:] if end for name in (row[0], end)]))
    return Records(nodes.tolist(), ends[0::2], ends[1::2])


def _konect_kind(table: Table) -> str | None:
    found = _KONECT.fullmatch(table.comments[0]) if table.comments else None
    return found[1] if found else None


def _with_cytoscape_ends(layout: Layout) -> Layout:
    """Cytoscape's edge tables have the ends only in a name such as ``a (interacts with) b``."""
    name, kind = place_of(layout.names, "name"), place_of(layout.names, "interaction")
    if name is None or kind is None or named_ends(layout.names):
        return layout
    columns = layout.table.columns
    parts = [edge.partition(f" ({how}) ") for edge, how in zip(columns[name], columns[kind], strict=True)]
    sources, _, targets = np.array(parts, dtype=object).T
    table = replace(layout.table, columns=[*columns, sources, targets])
    return Layout(table, [*layout.names, "source", "target"], layout.start)


def _check_rows(layout: Layout, ends: tuple[int, int], weight: int | None) -> None:
    """Refuse stray cells, which mean that a name or a number was split, and a second header."""
    table = layout.table
    for place in layout.others(*ends, weight):
        if place < max(ends) or (layout.names[place] if layout.names else table.separator != " "):
            continue
        if weight is None and not layout.names and layout.is_numeric(place):
            continue  # weights that the caller chose to ignore
        filled = table.columns[place][layout.start :] != ""
        if layout.names or not filled.all():
            cause = "the row has more cells than others; quote any name or number that holds the separator"
            raise GraphFileError(cause, table.line(layout.start + int(filled.argmax())))
    if layout.start:
        sources, targets = (table.columns[end] for end in ends)
        for row in np.flatnonzero(sources == sources[0])[1:]:
            if targets[row] == targets[0]:
                raise GraphFileError("the header comes a second time; remove it", table.line(row))


def _number_nodes(layout: Layout, ends: tuple[int, int], two_modes: bool) -> tuple[list[str], Ints, Ints]:
    """The names in order of first appearance, and each row's source and target among them."""
    cells = np.column_stack([layout.table.columns[end][layout.start :] for end in ends])
    if two_modes:  # each side is numbered from 1
        cells = np.array(["left ", "right "], dtype=object) + cells
    codes, typed = pd.factorize(cells.ravel())
    names = [unicodedata.normalize("NFC", name.strip()) for name in typed]
    if names != typed.tolist():
        merged, distinct = pd.factorize(np.array(names, dtype=object))
        codes, names = merged[codes], distinct.tolist()
    for number, name in enumerate(names):
        if not name or "\n" in name:
            row, end = divmod(int((codes == number).argmax()), 2)
            problem = "runs over several lines; check its quotation marks" if name else "is missing"
            cause = f"the {('source', 'target')[end]} {problem}"
            raise GraphFileError(cause, layout.table.line(layout.start + row))
    return names, codes[0::2], codes[1::2]
