import numpy as np
import pytest

from nx_multiscale.reading import GraphFileError, read, read_file
from nx_multiscale.reading.numbered_list import read_numbered_list
from nx_multiscale.reading.records import ReadOptions

ROWS = "".join(f"{a} {b} {w / 16}\n" for a, b, w in np.random.default_rng(0).integers(900, size=(8000, 3)))
STYLES = {
    "plain": lambda rows: rows,
    "csv": lambda rows: "Title\n\nto,from,weight\n" + rows.replace(" ", ","),
    "semicolons": lambda rows: "a;b;weight\n" + rows.replace(" ", ";").replace(".", ","),
    "konect": lambda rows: "% asym posweighted\n" + rows.replace(" ", "\t"),
}
LAST_ROWS = [
    "",
    "007 7 1",
    "+7 7 1",
    "-0 0 1",
    "7.0 7 1",
    "a 7 1",
    "1 2",
    "1 2 inf",
    "1 2 3 4",
    "# end",
    '"07" 7 1',
]


def outcome(path):
    try:
        file = read_file(path)
    except GraphFileError as error:
        return str(error)
    return file.summary(), file.nodes, file.sources.tolist(), file.targets.tolist(), file.weights.tolist()


@pytest.mark.parametrize("style", STYLES)
def test_long_lists_take_the_quick_way(style):
    assert read_numbered_list(STYLES[style](ROWS), ReadOptions()) is not None


@pytest.mark.parametrize("last_row", LAST_ROWS)
@pytest.mark.parametrize("style", STYLES)
def test_the_quick_way_changes_nothing(saved, monkeypatch, style, last_row):
    path = saved(STYLES[style](ROWS + last_row))
    quick = outcome(path)
    monkeypatch.setattr(read, "read_numbered_list", lambda *_: None)
    assert quick == outcome(path)
