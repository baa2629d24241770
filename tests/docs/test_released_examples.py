"""A program that follows the docs of a release keeps running. The changelog lists the answers that have changed."""

import doctest
import subprocess
from pathlib import Path

import pytest

RELEASE = "84d21f6"  # 0.1.0
PAGES = "files", "igraph", "networkx", "optimizers", "published", "qualities", "results", "tutorial"

# The table of scales has gained columns.
CHANGED = "print(scales)"


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in PAGES)])
def test_the_examples_still_run_and_give_their_output(page):
    command = ["git", "-C", Path(__file__).parent, "show", f"{RELEASE}:{page}"]
    if (shown := subprocess.run(command, capture_output=True, encoding="utf-8")).returncode:
        pytest.skip("the history of the repository is absent")
    examples = doctest.DocTestParser().get_doctest(shown.stdout, {}, page, None, 0)
    for example in examples.examples:
        if example.source.startswith(CHANGED):
            example.want = "...\n"
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert failed == 0 < attempted
