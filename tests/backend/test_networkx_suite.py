"""networkx's own tests, run on the backend."""

import json
import os
import subprocess
import sys
from pathlib import Path

from _nx_multiscale.info import SERVED_FUNCTIONS

COMMUNITY_TESTS = "centrality", "label_propagation", "leiden", "louvain", "modularity_max", "quality"
MODULES = [f"networkx.algorithms.community.tests.test_{name}" for name in COMMUNITY_TESTS]
MODULES += ["networkx.algorithms.tests.test_cluster"]


def test_networkx_tests_pass_and_reach_every_function(tmp_path):
    record = tmp_path / "served.json"
    environment = os.environ | {
        "NETWORKX_TEST_BACKEND": "multiscale",
        "NETWORKX_FALLBACK_TO_NX": "True",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path]),
        "SERVED_CALLS": str(record),
    }
    options = ["-q", "-p", "served_calls", "-p", "no:cacheprovider", "-k", "not naive", "--pyargs", *MODULES]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr

    assert set(json.loads(record.read_text())) == set(SERVED_FUNCTIONS)
