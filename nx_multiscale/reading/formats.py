"""Tell a file's format from its content, and hand it to that format's reader."""

import io
import re
import zipfile
from collections.abc import Callable

from _nx_multiscale.choices import FileFormat

from .arrays import parquet_table, read_mat, read_matrix_market, read_numpy, read_parquet, read_workbook, workbook_table
from .content import Content, check_size
from .errors import GraphFileError, not_read
from .pajek import read_pajek
from .records import Records
from .separated import find_separator, read_separated, separated_table
from .table import Table
from .text_formats import read_adjacency_list, read_gml, read_json, read_networkx_list, read_sif
from .xml_formats import read_gexf, read_graphml

Reader = Callable[[Content], Records]

READERS: dict[FileFormat, Reader] = {
    "edges": lambda content: read_networkx_list(content) or read_separated(content),
    "matrix": read_separated,
    "gml": read_gml,
    "graphml": read_graphml,
    "gexf": read_gexf,
    "pajek": read_pajek,
    "mtx": read_matrix_market,
    "json": read_json,
    "sif": read_sif,
    "adjlist": read_adjacency_list,
}
_SIGNATURES: dict[bytes, Reader] = {
    rb"\xd0\xcf\x11\xe0": read_workbook,
    rb"PAR1\x15": read_parquet,
    rb"MATLAB 5\.0 MAT": read_mat,
    rb"\x93NUMPY": read_numpy,
}
_OPENINGS: dict[FileFormat, str] = {
    "mtx": r"%+MatrixMarket",
    "graphml": r"<(?s:.*?)(?<=[<:])graphml[\s>]",
    "gexf": r"<(?s:.*?)(?<=[<:])gexf[\s>]",
    "pajek": r"(?:[%#].*\s*)*+\*(?:network|vertices|partition|vector)\b",
    "gml": r'(?:#.*\s*|(?!graph\b)\w+[ \t]+(?:"[^"]*"|[\d.]+)\s*)*+graph\s*\[',
    "json": r'(?:(?://|#|```).*\s*)*+(?:\{\s*"|\[\s*[\[{])',
}
_IN_GEPHI = "open it in Gephi and export it as GraphML"
_BINARY_NOT_READ = {
    rb"MATLAB 7\.3": ("a MATLAB 7.3 file", "save it again in MATLAB with the option -v7"),
    rb"\x89HDF": ("an HDF5 file", "if it is AnnData, end its name in .h5ad; else read the matrix with h5py"),
    rb"X\n\0|RD[XA]\d\n": ("R data", "save the edges in R with write.csv"),
    rb"\x80[\x02-\x05]": ("a Python pickle", "load it yourself if you trust it, and pass the graph"),
    rb"ARROW1": ("a Feather table", "convert it with pandas.read_feather(path).to_parquet(...)"),
    rb"(?s:.{257})ustar|7z\xbc\xaf|Rar!\x1a": ("a tar, 7z or RAR archive", "unpack it"),
    rb"\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ": ("compressed", "unpack it, or end its name in .gz, .bz2 or .xz"),
}
_TEXT_NOT_READ = {
    r"(?:(?://|#).*\s*|/\*(?s:.*?)\*/\s*)*+(?:strict\s+)?(?:di)?graph\b.*\s*\{(?![\'}])": (
        "DOT",
        "convert it with Graphviz's gv2gml",
    ),
    r"dl[\s,]+(?:n[rcm]?\s*=|n\s+\d|format)": (
        "UCINET DL",
        "export it from UCINET as Pajek, or save one matrix or list from below DATA: as a file",
    ),
    r"(?:c\b.*\s*)*+p\s+[a-z]+\s+\d+\s+\d+\s*\n[acen]\s": (
        "DIMACS",
        "save the lines of its edges without their first letter",
    ),
    r"nodedef>": ("GDF", _IN_GEPHI),
    r"\*node data|\(tlp\b": ("VNA or TLP", _IN_GEPHI),
    r"<[?!]|<\w+[^>]*>\s*<": ("XML, but neither GraphML nor GEXF", "export it as one of those"),
}
_SIGNS_OF_A_GRAPH = (
    r"\.(?:gml|graphml|gexf|net|paj|mtx|sif|mat|npz)(?:\.[a-z2]+z2?)?$",
    r"^(?!.*(?:read_?me|licen[cs]e|\.(?:md|pdf|png|html?)$))",
    r"(?:edge|link|(?:^|/)out\.)[^/]*$",
)
_SIGNS_OF_NODES = _SIGNS_OF_A_GRAPH[1], r"(?:node|vert|label|attr|meta)[^/]*$"


def read_records(content: Content) -> Records:
    if reader := _binary_reader(content):
        return reader(content)
    return READERS[content.options.format or _text_format(content)](content)


def read_any_table(content: Content, comment: re.Pattern[str]) -> Table:
    """A table of nodes, in any format that holds one."""
    reader = _binary_reader(content, _SIGNS_OF_NODES)
    if reader is read_workbook:
        return workbook_table(content, _SIGNS_OF_NODES[-1])
    if reader is read_parquet:
        return parquet_table(content)
    if reader or _text_format(content) != "edges":
        raise GraphFileError("the file is no table; save the nodes as text, Excel or Parquet, with a row for each")
    return separated_table(content, find_separator(content.text, content.options.separator), comment)


def _binary_reader(content: Content, signs: tuple[str, ...] = _SIGNS_OF_A_GRAPH, unpack: bool = True) -> Reader | None:
    """None for text. A zip archive gives way to the graph in it, unless it is a workbook or NumPy's."""
    if content.data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        archive = zipfile.ZipFile(io.BytesIO(content.data))
        files = {one.filename: one for one in archive.infolist() if not re.search(r"/$|(^|/)\.[^./]", one.filename)}
        is_numpy = files and all(name.endswith(".npy") for name in files)
        if is_numpy or files.keys() & {"xl/workbook.xml", "xl/workbook.bin", "mimetype"}:
            check_size(sum(one.file_size for one in files.values()))
            return read_numpy if is_numpy else read_workbook
        if not unpack or content.name.lower().endswith((".gephi", ".cys")):
            raise not_read(
                "a project of Gephi or Cytoscape, or an archive within another", "export or unpack the graph"
            )
        member = content.choose(files, "file", *(re.compile(sign, re.IGNORECASE).search for sign in signs))
        content.load(archive.open(member), member.filename)
        return _binary_reader(content, unpack=False)
    for signature, refusal in _BINARY_NOT_READ.items():
        if re.match(signature, content.data):
            raise not_read(*refusal)
    return next((reader for signature, reader in _SIGNATURES.items() if re.match(signature, content.data)), None)


def _text_format(content: Content) -> FileFormat:
    opening, suffix = content.text[:100_000].lstrip(), content.name.lower().rpartition(".")[2]
    for format, pattern in _OPENINGS.items():
        if re.match(pattern, opening, re.IGNORECASE):
            return format
    for pattern, refusal in _TEXT_NOT_READ.items():
        if re.match(pattern, opening, re.IGNORECASE):
            raise not_read(*refusal)
    if suffix == "lgl":
        raise not_read("LGL", "read it with igraph.Graph.Read_Lgl(path), and pass that graph or save it as GraphML")
    return "sif" if suffix == "sif" else "adjlist" if suffix == "adjlist" else "edges"
