"""What the reader says about a file that it cannot read, or reads on an assumption."""

from __future__ import annotations

from collections.abc import Sequence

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
        self, cause: str, line: int | None = None, option: str | None = None, choices: Sequence[object] = ()
    ) -> None:
        super().__init__(cause)
        self.path, self.cause, self.line, self.option, self.choices = "", cause, line, option, choices

    @property
    def message(self) -> Message:
        """The text as one line, in the form from which the command spells the options as flags."""
        place = f"{self.path}, line {self.line}" if self.line else self.path
        parts: list[str | Keyword] = [" ".join(f"{place}: {self.cause}.".splitlines())]
        for index, value in enumerate(self.choices):
            parts += [" or " if index else " Pass ", Keyword(str(self.option), value)]
        return Message(*parts, "." if self.choices else "")

    def __str__(self) -> str:
        # Values come from the file, and `repr` writes any of them so that it can be pasted.
        return self.message.spelled(lambda keyword: f"{keyword.name}={keyword.value!r}")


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
