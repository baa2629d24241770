import pytest

from nx_multiscale.plumbing.tables import load_table


def test_a_table_holds_what_each_module_sets():
    assert load_table({"real": "math", "complex": "cmath"}, "inf", float) == dict.fromkeys(["real", "complex"], 1e999)


@pytest.mark.parametrize("variable", ["QUALITY", "pi"])
def test_a_module_that_sets_nothing_or_the_wrong_thing_is_named(variable):
    with pytest.raises(ImportError, match=f"math must set {variable} to its int.*helper"):
        load_table({"math": "math"}, variable, int)
