"""What the reader says about a file that it cannot read, or reads on an assumption."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..plumbing.messages import Keyword, Message


class GraphFileError(ValueError):
    """A file is broken or ambiguous. The arguments are kept as attributes, and so is the file's `path`.

    Parameters
    ----------
    cause : str
        What is wrong.
    line : int, optional
        Where, counted from 1.
    option : str, optional
        The keyword of `read_graph` that settles the matter.
    choices : sequence, optional
        Values of `option` to choose from.
    remedies : sequence of dict, optional
        Each is all the options that one reading of the file needs, the likeliest first. By default, the choices.

    Examples
    --------
    >>> import pathlib, tempfile, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = (path := pathlib.Path(folder, "roads.csv")).write_text("from,to,km\\nOslo,Rome,2005\\n")
    ...     try:
    ...         nxm.read_graph(path)
    ...     except nxm.GraphFileError as error:
    ...         print(error.line, error.option, error.choices)
    2 weight ['km', None]
    """

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        option: str | None = None,
        choices: Sequence[object] = (),
        remedies: Sequence[Mapping[str, Any]] = (),
    ) -> None:
        super().__init__(cause)
        self.path, self.cause, self.line, self.option, self.choices = "", cause, line, option, choices
        self.remedies = remedies or [{str(option): choice} for choice in choices]

    @property
    def message(self) -> Message:
        """The text as one line, in the form from which the command spells the options as flags."""
        place = f"{self.path}, line {self.line}" if self.line else self.path
        parts: list[str | Keyword] = [" ".join(f"{place}: {self.cause}.".splitlines())]
        for index, remedy in enumerate(self.remedies):
            parts += [" or " if index else " Pass ", *map(Keyword._make, remedy.items())]
        return Message(*parts, "." if self.remedies else "")

    def __str__(self) -> str:
        # Values come from the file, and `repr` writes any of them so that it can be pasted.
        return self.message.spelled(lambda keyword: f"{keyword.name}={keyword.value!r}")


def not_read(kind: str, remedy: str) -> GraphFileError:
    return GraphFileError(f"the file is {kind}, which is not read; {remedy}")


class GraphFileWarning(UserWarning):
    """A file was read on an assumption that is worth checking, such as that a column without a name holds weights.

    Examples
    --------
    >>> import pathlib, tempfile, warnings, nx_multiscale as nxm
    >>> with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(record=True, action="always") as caught:
    ...     _ = (path := pathlib.Path(folder, "ties.txt")).write_text("a b 2\\nb c 5\\n")
    ...     G = nxm.read_graph(path)
    >>> caught[0].category is nxm.GraphFileWarning
    True
    """
