"""Read a table with one edge in each row."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..graphs.labels import Ints
from ..plumbing.messages import counted
from .columns import Answer, Ends, Layout, choose_columns, layouts_of
from .content import Content, listed
from .ends import number_nodes
from .errors import GraphFileError, not_read
from .numbers import to_numbers
from .records import Records
from .table import Table
from .vocabulary import lists_nodes, named_ends, place_of, says_weight

_KONECT = re.compile(r"(sym|asym|bip)\s+\w+")
_SNAP = re.compile(r"^(un)?directed (?:graph|network)", re.IGNORECASE | re.MULTILINE)


def read_edge_list(table: Table, content: Content) -> Records:
    """The edges of a table, with what its header and comments say about them."""
    options, konect = content.options, _KONECT.fullmatch(table.preamble[0]) if table.preamble else None
    if konect:
        layouts = Answer([Layout(table, ["source", "target", "weight", *["time"] * table.width][: table.width], 0)])
    else:
        layouts = layouts_of(table, options)
        layouts.choices[:] = map(_with_cytoscape_ends, layouts.choices)
    if len(table.lines) == layouts.choices[0].start:
        raise GraphFileError("the file has a header but no edges", table.lines[0])
    if lists_nodes(table.head[0]) and not options.columns:
        raise GraphFileError("the table lists nodes; read the one that lists their edges", table.lines[0])
    if not (layouts.choices[-1].names or options.format or options.columns):
        _refuse_lists_of_neighbours(table)
    layout, ends, weight = choose_columns(layouts, options)
    _check_rows(layout, ends, weight)
    two_mode = bool(options.two_mode or (konect and konect[1] == "bip"))
    records, rows = number_nodes(layout, ends, content, two_mode, ["" if konect else layout.name(end) for end in ends])
    if weight is not None:
        _add_weights(records, layout, weight, rows, content)
    if konect:
        records.directed = konect[1] == "asym"
    elif snap := _SNAP.search("\n".join(table.preamble)):
        records.directed, records.said_directed = (False, False) if snap[1] else (None, True)
    unused = []
    for place in layout.others(*ends, weight):
        values = layout.table.values(place, layout.start)[rows]
        if {cell.lower() for cell in layout.sample(place)} <= {"directed", "undirected", "mutual"}:
            codes, kinds = pd.factorize(values)
            records.directed = np.array([kind.strip().lower() == "directed" for kind in kinds])[codes]
        else:
            unused.append(layout.key(place))
            records.edge_attributes[layout.name(place) or f"column {place + 1}"] = values
    if (layout.names or ends != (0, 1)) and not named_ends(layout.names):
        content.notes.append(f"nodes from columns {layout.key(ends[0])!r} and {layout.key(ends[1])!r}")
    if unused:
        (content.notes if layout.names else content.assumptions).append(f"columns not used: {listed(unused)}")
    return records


def _refuse_lists_of_neighbours(table: Table) -> None:
    """Their rows differ in length, and would pass for edges with further columns."""
    widths, first = {sum(map(bool, row)) for row in table.head}, table.head[0]
    if len(widths) > 1 and table.width > 2 and all(map(str.isdecimal, filter(None, first))) and all(first[:2]):
        n_cells = sum(int((column != "").sum()) for column in table.rest)
        if n_cells - int(first[0]) * (first[2] in ("10", "11", "010", "011")) in (2 * int(first[1]), 4 * int(first[1])):
            raise not_read(
                "a METIS graph", "convert it with NetworKit's graphio.convertGraph, from METIS to EdgeListSpaceOne"
            )
    if len(widths) > 2 and len(set(table.sample(0, 0))) == len(table.head):
        raise GraphFileError(
            "the rows differ in length, as in an adjacency list", table.lines[0], "format", ["adjlist", "edges"]
        )


def _with_cytoscape_ends(layout: Layout) -> Layout:
    """Cytoscape's edge tables have the ends only in a name such as ``a (interacts with) b``."""
    table, name, kind = layout.table, place_of(layout.names, "name"), place_of(layout.names, "interaction")
    if name is None or kind is None or named_ends(layout.names):
        return layout
    edges = zip(table.cells(name, 0, ""), table.cells(kind, 0, ""), strict=True)
    ends = np.array([edge.partition(f" ({how}) ")[::2] for edge, how in edges], dtype=object)
    head = [row + pair for row, pair in zip(table.head, ends.tolist(), strict=False)]
    return Layout(
        replace(table, head=head, rest=[*table.rest, *ends[1:].T]), [*layout.names, "source", "target"], layout.start
    )


def _check_rows(layout: Layout, ends: Ends, weight: int | None) -> None:
    """Refuse stray cells, which mean that a name or a number was split, and a second header."""
    table = layout.table
    for place in layout.others(*ends, weight):
        if place < max(ends) or (layout.name(place) if layout.names else table.separator != " "):
            continue
        if weight is None and not layout.names and layout.is_numeric(place):
            continue  # weights that the caller chose to ignore
        filled = table.cells(place, layout.start) != ""
        if not filled.all() or (layout.names and not layout.is_numeric(place)):
            cause = "the row has more cells than others; quote any name or number that holds the separator"
            raise GraphFileError(cause, table.lines[layout.start + int(filled.argmax())])
    sources, targets = (table.rest[end] for end in ends)
    if layout.start and sources.dtype == targets.dtype == object:
        for row in np.flatnonzero(sources == table.head[0][ends[0]]):
            if targets[row] == table.head[0][ends[1]]:
                raise GraphFileError("the header comes a second time; remove it", table.lines[int(row) + 1])


def _add_weights(records: Records, layout: Layout, place: int, rows: Ints | slice, content: Content) -> None:
    table, cells = layout.table, layout.table.cells(place, layout.start)[rows]
    if cells.dtype == object and (gaps := cells == "").any():
        cells = np.where(gaps, "1", cells)
        content.assumptions.append(f"{counted(int(gaps.sum()), 'missing weight')} taken to be 1")
    lines = np.asarray(table.lines)[layout.start :][rows]
    records.weights = to_numbers(cells, content.options.decimal, table.separator, lines)
    records.weight_origin = f"column {layout.key(place)!r}"
    if content.options.weight == "auto" and not says_weight(layout.name(place)):
        content.assumptions.append(f"{records.weight_origin} taken to be the weight")
