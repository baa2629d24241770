"""Write a file whole or not at all."""

import errno
import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise now the OSError that would stop `replacing`."""
    target = Path(os.path.expanduser(path))
    with _naming(path):
        if target.is_dir():
            raise OSError(errno.EISDIR, "this is a folder; name a file in it")
        # A rename would pass over the file's own protection, as the superuser does.
        if target.exists() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "the file is write-protected; choose another name, or lift that")
        if not target.resolve().parent.is_dir() and not target.exists():
            raise OSError(errno.ENOENT, "the file must lie in a folder that exists")
        if target.is_file() or not target.exists():
            tempfile.TemporaryFile(dir=target.resolve().parent).close()


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` once it is complete."""
    check_writable(path)
    target = Path(os.path.expanduser(path))
    if target.exists() and not target.is_file():  # a device or pipe must not be replaced
        with _naming(path), open(target, "wb") as stream:
            yield stream
        return
    target = target.resolve()
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with _naming(path):
            with open(draft, "xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _naming(path: str | os.PathLike[str]) -> Iterator[None]:
    """An error names the caller's path, and not a draft's or none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from error
