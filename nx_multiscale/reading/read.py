"""The two entrances: a file as arrays, or as a networkx graph."""

from __future__ import annotations

import csv
import os
import re
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import ParseError

import networkx as nx

from _nx_multiscale.choices import FILE_FORMATS, FileFormat

from .edge_list import read_edge_list, read_sif, spread_dictionaries
from .errors import GraphFileError, GraphFileWarning
from .graph_file import GraphFile, settle
from .graph_formats import read_gexf, read_gml, read_graphml, read_pajek
from .matrices import is_matrix, read_matrix, read_matrix_market
from .numbered_list import read_numbered_list
from .records import Column, ReadOptions, Records
from .table import read_table
from .text import read_text


def _read_separated_values(text: str, options: ReadOptions) -> Records:
    text, options = spread_dictionaries(text, options)
    if records := read_numbered_list(text, options):
        return records
    table = read_table(text, options)
    as_matrix = options.format == "matrix" if options.format else is_matrix(table, options)
    return (read_matrix if as_matrix else read_edge_list)(table, options)


_READERS: dict[FileFormat, Callable[[str, ReadOptions], Records]] = {
    "edges": _read_separated_values,
    "matrix": _read_separated_values,
    "gml": read_gml,
    "graphml": read_graphml,
    "gexf": read_gexf,
    "pajek": read_pajek,
    "mtx": read_matrix_market,
    "sif": read_sif,
}
_OPENINGS: dict[FileFormat, str] = {
    "mtx": r"%+MatrixMarket",
    "graphml": r"<(?s:.*?)(?<=<)graphml\b",
    "gexf": r"<(?s:.*?)(?<=<)gexf\b",
    "pajek": r"(?:%.*\s*)*+\*(?:network|vertices)\b",
    "gml": r'(?:#.*\s*|(?!graph\b)\w+[ \t]+(?:"[^"]*"|[\d.]+)\s*)*+graph\s*\[',
}
_FOREIGN = r'<[?!]|<\w+[^>]*>\s*<|\{\s*"|\[\s*[\[{]|(?:strict )?(?:di)?graph\b.*\s*\{|dl\s+n\s*=|nodedef>'


def read_graph(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    weight: Column | None = "auto",
    columns: Sequence[Column] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    comments: bool | None = None,
    encoding: str | None = None,
    format: FileFormat | None = None,
) -> nx.Graph:
    """Read an edge list, an adjacency matrix, GML, GraphML, GEXF, Pajek, Matrix Market or SIF.

    The path alone is usually enough. Where a file is ambiguous, the error names the option that settles it.

    Parameters
    ----------
    path : str or path-like
        The file, which is unpacked if its name ends in ``.gz``, ``.bz2`` or ``.xz``.
    directed : bool, optional
        By default, what the file declares. A list that declares nothing is directed if some pairs are
        listed both ways and yet it is not symmetric.
    weight : str, int or None, default "auto"
        The name or number (from 1) of the column, or the edge attribute, that holds the weights.
        None ignores weights.
    columns : pair of str or int, optional
        The names or numbers (from 1) of the columns that hold the source and the target.
    header : bool, optional
        Whether the first row of a table holds the names of its columns.
    separator : str, optional
        One character, ``"tab"``, or ``"space"`` for any run of spaces and tabs.
    decimal : {".", ","}, optional
        The decimal mark.
    comments : bool, optional
        Whether lines that start with ``#`` or ``%`` are comments.
    encoding : str, optional
        Needed for any but UTF-8, UTF-16, UTF-32 and Windows-1252.
    format : {"edges", "matrix", "gml", "graphml", "gexf", "pajek", "mtx", "sif"}, optional
        By default, what the content shows.

    Returns
    -------
    networkx.Graph or networkx.DiGraph
        Its nodes are strings, in the order of the file. Weights are in the edge attribute ``"weight"``,
        where repeated edges add up. ``G.graph["summary"]`` says what was read, and how.

    Raises
    ------
    GraphFileError
        A `ValueError`: the file is broken or ambiguous.
    OSError
        The file cannot be opened.

    Warns
    -----
    GraphFileWarning
        The reader assumed something, such as that a column without a name holds the weights.

    See Also
    --------
    read_file : The same as arrays, for large files.

    Examples
    --------
    >>> import pathlib, tempfile, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "ties.csv")
    ...     _ = path.write_text("From;To;Weight\\n007;Q;1,5\\nQ;M;2\\n")
    ...     G = nxm.read_graph(path)
    >>> list(G.edges(data="weight"))
    [('007', 'Q', 1.5), ('Q', 'M', 2.0)]
    """
    options = ReadOptions(weight, columns, header, separator, decimal, comments, format)
    file = read_file(path, directed=directed, encoding=encoding, **vars(options))
    if file.assumptions:
        warnings.warn(f"{os.fspath(path)}: {'; '.join(file.assumptions)}.", GraphFileWarning, stacklevel=2)
    graph = file.to_networkx()
    graph.graph["summary"] = file.summary()
    return graph


def read_file(
    path: str | os.PathLike[str], *, directed: bool | None = None, encoding: str | None = None, **options: Any
) -> GraphFile:
    """Read a file into arrays, which is quicker and smaller than a networkx graph.

    Parameters
    ----------
    path : str or path-like
        The file.
    directed, encoding, **options
        The options of `read_graph`.

    Returns
    -------
    GraphFile
        Any function takes it as a graph. There are no warnings: its `summary` has the assumptions.

    Raises
    ------
    GraphFileError
        A `ValueError`: the file is broken or ambiguous.
    OSError
        The file cannot be opened.

    See Also
    --------
    read_graph : The same as a networkx graph.

    Examples
    --------
    >>> import pathlib, tempfile, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "ties.csv")).write_text("from,to\\na,b\\nb,c\\n")
    ...     file = nxm.read_file(path)
    >>> nxm.stability_communities(file, seed=0) == [{"a", "b", "c"}]
    True
    """
    file = Path(path).expanduser()
    try:
        checked = _checked(ReadOptions(**options))
        text = read_text(file, encoding)
        records = _parse(_READERS[checked.format or _format(text, file)], text, checked)
        if not records.nodes:
            raise GraphFileError("the file has no nodes")
        return settle(records, directed)
    except GraphFileError as error:
        error.path = os.fspath(path)
        raise


def _checked(options: ReadOptions) -> ReadOptions:
    for name, allowed in ("format", FILE_FORMATS), ("decimal", (".", ",")):
        if (value := getattr(options, name)) not in (None, *allowed):
            raise GraphFileError(f"{value!r} is not a known {name}", None, name, allowed)
    if options.columns is not None and (isinstance(options.columns, str) or len(options.columns) != 2):
        raise GraphFileError(f"{options.columns!r} is not a pair of columns", None, "columns", [(1, 2)])
    return replace(options, weight=None) if options.weight == "none" else options


def _format(text: str, path: Path) -> FileFormat:
    opening = text[:100_000].lstrip()
    for format, pattern in _OPENINGS.items():
        if re.match(pattern, opening, re.IGNORECASE):
            return format
    if re.match(_FOREIGN, opening, re.IGNORECASE):
        raise GraphFileError(f"the file is in none of the formats that can be read: {', '.join(FILE_FORMATS)}")
    return "sif" if ".sif" in map(str.lower, path.suffixes) else "edges"


def _parse(reader: Callable[[str, ReadOptions], Records], text: str, options: ReadOptions) -> Records:
    """Run a reader, and put the complaints of the libraries behind it into one form."""
    try:
        return reader(text, options)
    except GraphFileError:
        raise
    except (ValueError, KeyError, OverflowError, ParseError, csv.Error, nx.NetworkXError) as error:
        line = re.search(r"\bline (\d+)", str(error), re.IGNORECASE)
        cause = f"the file is cut off or malformed ({str(error).strip('. ')})"
        raise GraphFileError(cause, int(line[1]) if line else None) from error
