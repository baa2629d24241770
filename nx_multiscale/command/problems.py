"""An error as one line, with the options that it names spelled as flags."""

import shlex
from functools import partial

import nx_multiscale as nxm

from ..plumbing.messages import Keyword, Message

_FLAGS = {"n_communities": "communities", "n_jobs": "jobs", "pos": "positions"}  # the rest are the keywords


def described(error: Exception, prefix: str = "") -> str:
    """`prefix` starts the flags, as it does those of the table of nodes."""
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    message = error.message if isinstance(error, nxm.GraphFileError) else next(iter(error.args), None)
    return with_flags(message, prefix) if isinstance(message, Message) else str(error)


def with_flags(text: str, prefix: str = "") -> str:
    spelled = text.spelled(partial(_as_flag, prefix), between=" ") if isinstance(text, Message) else text
    return " ".join(spelled.splitlines())


def _as_flag(prefix: str, keyword: Keyword) -> str:
    name, value = prefix + _FLAGS.get(keyword.name, keyword.name.replace("_", "-")), keyword.value
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{name}"
    values = () if value is ... else value if isinstance(value, tuple) else ["none" if value is None else value]
    return shlex.join([f"--{name}", *map(str, values)])
