"""A file's bytes and text, with the caller's options and all that the reader has to say."""

import bz2
import gzip
import io
import lzma
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import chardet

from _nx_multiscale.choices import FileFormat

from .errors import GraphFileError

Column = str | int  # a name, or a place counted from 1

MAX_BYTES = 1 << 30
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@dataclass(frozen=True)
class ReadOptions:
    """The caller's answers to what a file may leave open; see `read_graph`."""

    directed: bool | None = None
    weight: Column | None = "auto"
    columns: Sequence[Column] | None = None
    two_mode: bool | None = None
    part: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    comments: bool | None = None
    encoding: str | None = None
    format: FileFormat | None = None
    skip_missing: bool | None = None


@dataclass
class Content:
    options: ReadOptions
    name: str = ""
    data: bytes = b""
    notes: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)  # which are warned of
    parts: list[str] = field(default_factory=list)  # that were read

    def load(self, stream: IO[bytes], name: str) -> None:
        """Take a file's bytes, unpacked if its name says that they are packed."""
        if opener := _OPENERS.get(Path(name).suffix.lower()):
            stream, name = opener(stream), Path(name).stem
        data = io.BytesIO()
        while piece := stream.read(1 << 22):  # a larger request would reserve its whole size
            check_size(data.tell() + data.write(piece))
        self.name, self.data = name, data.getvalue()

    @cached_property
    def encoding(self) -> str:
        declared = re.match(rb"""\s*<\?xml[^>]*encoding=["'](?!utf)([-\w]+)""", self.data, re.IGNORECASE)
        name = self.options.encoding or (declared and declared[1].decode())
        name = name or chardet.detect(self.data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
        if not name and b"\0" in self.data:
            raise GraphFileError("the file is not text, nor in a format that is read; save the edges as CSV")
        name = name or "utf-8"  # in a short text, one control character looks binary
        if not re.match(r"(?i)utf.?8|(us-)?ascii", name):
            self.notes.append(f"text read as {name}")
        return name

    @cached_property
    def text(self) -> str:
        """With every line ending in a line feed."""
        try:
            return io.TextIOWrapper(io.BytesIO(self.data), self.encoding).read().removeprefix("\ufeff")
        except LookupError:
            raise GraphFileError(f"{self.encoding!r} is no known encoding", None, "encoding", ["utf-8"]) from None
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise GraphFileError(f"the text is not {self.encoding}", line, "encoding", ["NAME"]) from None

    def choose[Part](self, parts: Mapping[str, Part], kind: str, *signs: Callable[[str], object]) -> Part:
        """The only part, the one that the caller named, or the only one left by the signs of a graph, in turn."""
        names, wanted = list(parts), self.options.part
        if len(names) == 1:
            self.parts += names
            return parts[names[0]]
        for sign in signs:
            names = list(filter(sign, names)) or names
        if wanted is not None:
            names = [name for name in parts if name.casefold() == str(wanted).casefold()] or list(parts)
        if len(names) != 1:
            cause = f"the file holds {len(parts) or 'no'} {kind}s" + f", and none is {wanted!r}" * (wanted is not None)
            raise GraphFileError(cause, None, "part", names[:20])
        self.parts += names
        others = listed([name for name in parts if name != names[0]])
        (self.assumptions if wanted is None else self.notes).append(f"{kind} {names[0]!r} read, and not {others}")
        return parts[names[0]]


def check_size(n_bytes: int) -> None:
    if n_bytes > MAX_BYTES:
        raise GraphFileError(f"the file holds more than the limit of {MAX_BYTES:,} bytes")


def listed(values: Sequence[object]) -> str:
    return ", ".join(map(repr, values[:8])) + ", ..." * (len(values) > 8)
