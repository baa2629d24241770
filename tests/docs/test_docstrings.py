"""What docs/api.md promises of every public name."""

import inspect
import re
from pathlib import Path
from typing import get_args

import pytest
from numpydoc.docscrape import NumpyDocString

import nx_multiscale as nxm
import nx_multiscale.plot
from _nx_multiscale.choices import OptimizerName, QualityName
from nx_multiscale.optimizers import OPTIMIZERS
from nx_multiscale.quality.catalog import QUALITIES

PUBLIC = {
    name: getattr(nxm, name)
    for name in (*nxm.__all__, *nx_multiscale.plot.__all__, "MultiscaleClustering")
    if name != "__version__"
}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}
FUNCTIONS = {name: value for name, value in PUBLIC.items() if name not in CLASSES} | {
    f"{name}.{method}": function
    for name, cls in CLASSES.items()
    for method, function in inspect.getmembers(cls, inspect.isroutine)
    if not method.startswith("_")
    and callable(function)
    and (getattr(function, "__module__", None) or "").startswith("nx_multiscale")
}


def described(sections):
    return [name.strip(" *") for entry in sections for name in entry.name.split(",")]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_has_its_parameters_its_result_and_an_example(name):
    doc, signature = NumpyDocString(inspect.getdoc(FUNCTIONS[name])), inspect.signature(FUNCTIONS[name])
    assert described(doc["Parameters"]) == [parameter for parameter in signature.parameters if parameter != "self"]
    assert all(entry.desc for entry in doc["Parameters"])
    assert doc["Returns"] or signature.return_annotation == "None"
    assert any(line.startswith(">>>") for line in doc["Examples"])


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_has_its_parameters_or_attributes_and_an_example(name):
    doc = NumpyDocString(inspect.cleandoc(CLASSES[name].__doc__))
    assert doc["Parameters"] or doc["Attributes"] or issubclass(CLASSES[name], Warning)
    assert any(line.startswith(">>>") for line in doc["Examples"])


def test_the_reference_lists_every_public_name():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    assert set(PUBLIC) <= set(re.findall(r"`(\w+)", page))


def test_every_name_in_the_types_exists():
    assert set(get_args(QualityName)) <= set(QUALITIES)
    assert set(get_args(OptimizerName)) <= {"auto", *OPTIMIZERS}
