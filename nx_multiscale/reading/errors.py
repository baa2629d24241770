"""What the reader says about a file that it cannot read, or reads on an assumption."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..plumbing.messages import Keyword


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

    def __str__(self) -> str:
        return self.spelled(lambda keyword: f"{keyword.name}={keyword.value!r}")

    def spelled(self, spell: Callable[[Keyword], str]) -> str:
        """The message, with the options in a spelling of your own, such as a program's flags.

        Parameters
        ----------
        spell : callable
            It gets each suggestion as a pair of an option's name and a value, and returns the text for it.

        Returns
        -------
        str
            One line.

        Examples
        --------
        >>> import nx_multiscale as nxm
        >>> error = nxm.GraphFileError("the first row may be a header", 1, "header", [True, False])
        >>> error.path = "ties.csv"
        >>> error.spelled(lambda keyword: f"/{keyword.name}:{keyword.value}")
        'ties.csv, line 1: the first row may be a header. Pass /header:True or /header:False.'
        """
        place = f"{self.path}, line {self.line}" if self.line else self.path
        remedy = " or ".join(spell(Keyword(str(self.option), value)) for value in self.choices)
        return " ".join(f"{place}: {self.cause}.{f' Pass {remedy}.' if remedy else ''}".splitlines())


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
