"""The two entrances: a file as arrays, or as a networkx graph."""

import gc
import lzma
import os
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal
from xml.etree.ElementTree import ParseError

import networkx as nx

from _nx_multiscale.choices import FILE_FORMATS, FileFormat

from .content import Column, Content, ReadOptions, check_size
from .errors import GraphFileError, GraphFileWarning
from .formats import read_records
from .graph_file import GraphFile, settle
from .h5ad import read_h5ad

# What the libraries raise for a file that they cannot make sense of.
_DAMAGE = ValueError, TypeError, AttributeError, LookupError, OverflowError, RuntimeError, ParseError
_PACKING_DAMAGE = OSError, EOFError, zipfile.BadZipFile, zlib.error, lzma.LZMAError


def read_graph(
    path: str | os.PathLike[str],
    *,
    directed: bool | None = None,
    weight: Column | None = "auto",
    columns: Sequence[Column] | None = None,
    two_mode: bool | None = None,
    part: str | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: Literal[".", ","] | None = None,
    comments: bool | None = None,
    encoding: str | None = None,
    format: FileFormat | None = None,
    skip_missing: bool | None = None,
) -> nx.Graph:
    """Read a graph from an edge list, a matrix, or a file in one of the usual formats for graphs.

    Tables may be text, Excel or Parquet; matrices also Matrix Market, MATLAB or NumPy; graphs GML, GraphML, GEXF,
    Pajek, node-link JSON, SIF or adjacency lists. The path alone is usually enough. Where a file is ambiguous, the
    error names the options that settle it.

    Parameters
    ----------
    path : str or path-like
        The file, which is unpacked if it is a zip archive or its name ends in ``.gz``, ``.bz2`` or ``.xz``.
    directed : bool, optional
        By default, what the file declares. A list that declares nothing is directed if some pairs are
        listed both ways and yet it is not symmetric.
    weight : str, int or None, default "auto"
        The name or number (from 1) of the column, or the edge attribute, that holds the weights.
        None ignores weights.
    columns : pair of str or int, optional
        The names or numbers (from 1) of the columns that hold the source and the target.
    two_mode : bool, optional
        Whether the two ends, or a matrix's rows and columns, are different kinds of node. By default, only if the
        file says so or the matrix is rectangular.
    part : str, optional
        Which of several files in an archive, sheets, variables or networks to read.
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
    format : {"edges", "matrix", "gml", "graphml", "gexf", "pajek", "mtx", "json", "sif", "adjlist"}, optional
        By default, what the content shows.
    skip_missing : bool, optional
        Whether to skip the rows in which an end is empty, or is a mark such as ``NA``, ``NULL`` or ``-``.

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
    ImportError
        Excel or Parquet needs a package that is missing.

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
    options = ReadOptions(
        directed, weight, columns, two_mode, part, header, separator, decimal, comments, encoding, format, skip_missing
    )
    file = read_file(path, **vars(options))
    if file.assumptions:
        warnings.warn(f"{os.fspath(path)}: {'; '.join(file.assumptions)}.", GraphFileWarning, stacklevel=2)
    graph = file.to_networkx()
    graph.graph["summary"] = file.summary()
    return graph


def read_file(path: str | os.PathLike[str], **options: Any) -> GraphFile:
    """Read a file into arrays, which is quicker and smaller than a networkx graph.

    Parameters
    ----------
    path : str or path-like
        The file.
    **options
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
    ImportError
        Excel or Parquet needs a package that is missing.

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
    content = Content(ReadOptions(**options))
    is_anndata = Path(path).suffix.lower() == ".h5ad"  # of which only a small part is read
    with opened(path, content, load=not is_anndata) as file:
        return settle(read_h5ad(file, content) if is_anndata else read_records(content), content)


def _checked(options: ReadOptions) -> ReadOptions:
    for name, allowed in ("format", FILE_FORMATS), ("decimal", (".", ",")):
        if (value := getattr(options, name)) not in (None, *allowed):
            raise GraphFileError(f"{value!r} is not a known {name}", None, name, allowed)
    if options.columns is not None and (isinstance(options.columns, str) or len(options.columns) != 2):
        raise GraphFileError(f"{options.columns!r} is not a pair of columns", None, "columns", [(1, 2)])
    return replace(options, weight=None) if options.weight == "none" else options


@contextmanager
def opened(given: str | os.PathLike[str], content: Content, load: bool = True) -> Iterator[Path]:
    """Load a file, and put the complaints of all the libraries that then read it into one form."""
    path = Path(os.path.expanduser(given))
    try:
        content.options = _checked(content.options)
        check_size(path.stat().st_size * load)
        with path.open("rb") as stream, _collector_paused(), _as_damage():
            if load:
                content.load(stream, path.name)
            yield path
    except GraphFileError as error:
        error.path = os.fspath(given)
        raise


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except GraphFileError:
        raise
    except (*_DAMAGE, *_PACKING_DAMAGE) as error:
        line = re.search(r"\bline (\d+)", str(error), re.IGNORECASE)
        cause = f"the file is cut off or malformed ({str(error).strip('. ')})"
        raise GraphFileError(cause, int(line[1]) if line else None) from error


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A file's many small objects hold no cycles, and looking for some would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
