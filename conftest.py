"""For the examples in the docs; the tests have their own fixtures."""

from importlib.util import find_spec

import pytest


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".md" and "import scanpy" in item.path.read_text("utf-8") and not find_spec("scanpy"):
            item.add_marker(pytest.mark.skip(reason="scanpy is not installed"))
