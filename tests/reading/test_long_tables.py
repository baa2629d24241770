import numpy as np
import pytest

from nx_multiscale.reading import GraphFileError, read_file, separated, table

NUMBERS = np.random.default_rng(0).integers(900, size=(500, 3))
ROWS = "".join(f"{a} {b} {w / 16}\n" for a, b, w in NUMBERS)
STYLES = {
    "plain": lambda rows: rows,
    "csv": lambda rows: "Title\n\nto,from,weight\n" + rows.replace(" ", ","),
    "semicolons": lambda rows: "a;b;weight\n" + rows.replace(" ", ";").replace(".", ","),
    "names": lambda rows: "from,to,weight,\n" + "".join(f"n{row},\n" for row in rows.replace(" ", ",").splitlines()),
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
    '"a\nb" 7 1',
    '"a 7 1',
    "1 2 0.000000000000000000012",
    "1 2 nan",
    "1 2 3 # note",
    "1.10 1.1 1",
    "99999999999999999999 7 1",
    "   \n1 2 3",
    "TRUE 7 1",
    "7\u00a08 9 1",
]


def outcome(path):
    try:
        file = read_file(path)
    except GraphFileError as error:
        return str(error)
    return file.summary(), file.nodes, file.sources.tolist(), file.targets.tolist(), file.weights.tolist()


@pytest.mark.parametrize("style", STYLES)
def test_regular_rows_are_left_to_pandas(saved, monkeypatch, style):
    monkeypatch.setattr(table, "_columns", None)
    assert sum(read_file(saved(STYLES[style](ROWS)), directed=True).weights) == NUMBERS[:, 2].sum() / 16


@pytest.mark.parametrize("last_row", LAST_ROWS)
@pytest.mark.parametrize("style", STYLES)
def test_the_quick_way_changes_nothing(saved, monkeypatch, style, last_row):
    path = saved(STYLES[style](ROWS + last_row))
    quick = outcome(path)
    monkeypatch.setattr(separated, "_at_once", lambda *_: None)
    assert quick == outcome(path)
