"""An error as one line, with the options that it names spelled as flags."""

from __future__ import annotations

import shlex

import nx_multiscale as nxm

from ..plumbing.messages import Keyword, Message

_FLAGS = {"n_communities": "communities", "n_jobs": "jobs"}  # the rest are the keywords, with hyphens


def described(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    message = error.message if isinstance(error, nxm.GraphFileError) else next(iter(error.args), None)
    return " ".join(message.spelled(_as_flag, between=" ").splitlines()) if isinstance(message, Message) else str(error)


def _as_flag(keyword: Keyword) -> str:
    name, value = _FLAGS.get(keyword.name, keyword.name.replace("_", "-")), keyword.value
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{name}"
    values = () if value is ... else value if isinstance(value, tuple) else ["none" if value is None else value]
    return shlex.join([f"--{name}", *map(str, values)])
